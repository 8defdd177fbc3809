"""The queue: one case a page, and the verdicts on it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.models import Pair
from packs.errors import InputError
from review import cases, scope, verdicts
from review.forms import VerdictForm
from review.models import Answer, Case, Round, Verdict
from review.views.lookup import current_round


def _page(request: Request, round: Round) -> dict[str, Any]:
    own = Verdict.objects.in_force().filter(given_in=round.reconciliation_id, author=request.user)
    return {"round": round, "reconciliation": round.reconciliation, "last_verdict": own.order_by("pk").last()}


def _find(round: Round, subject: int) -> Case | None:
    return round.cases.select_related("record").filter(subject_id=subject).first()


def _subject_matter(case: Case, answer: str, candidate: int | None) -> tuple[Case | None, list[Pair]]:
    """The other record of a verdict, if it has one, and the pairs that it rests on."""
    from review.sheet import pairs_of, pairs_shown

    if answer == Answer.NONE:
        return None, pairs_shown(case)
    if candidate and (other := _find(case.round, candidate)):
        for pair in pairs_of(case):
            if {pair.left_id, pair.right_id} == {case.record_id, other.record_id}:
                return other, [pair]
    raise InputError("That record is not one of the candidates.")


def queue(request: Request, pk: int, after: int = -1) -> HttpResponse:
    round = current_round(pk)
    if waiting := cases.next_open(round, after):
        return redirect(waiting)
    return render(request, "review/queue_empty.html", _page(request, round))


def case(request: Request, pk: int, subject: int) -> HttpResponse:
    from review.sheet import sheet

    known_up_to = verdicts.latest_id()
    round = current_round(pk)
    found = _find(round, subject)
    if found is None:
        messages.info(request, "That record is not in the lists of the current run, or it has changed.")
        return redirect("queue", pk)
    context = {"case": found, "sheet": sheet(found), "known_up_to": known_up_to}
    return render(request, "review/case.html", _page(request, round) | context)


@require_POST
@requires(Role.ANALYST)
def give(request: Request, pk: int, subject: int) -> HttpResponse:
    form = VerdictForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    answer = form.cleaned_data["answer"]
    round = current_round(pk)
    found = _find(round, subject)
    try:
        if found is None or round.pk != form.cleaned_data["run"]:
            raise InputError(verdicts.NEWER_RUN)
        other, pairs = _subject_matter(found, answer, form.cleaned_data["candidate"])
        verdict = verdicts.give(request.user, found, answer, other, pairs, form.cleaned_data["known_up_to"])
    except InputError as error:
        messages.error(request, f"Not saved. {error}")
        return redirect("case", pk, subject)
    messages.success(request, f"Saved: {verdict}.")
    is_settled = found.is_open and not round.cases.filter(pk=found.pk, is_open=True).exists()
    if not is_settled:
        return redirect(found)
    following = cases.next_open(round, found.rank)
    return redirect(following) if following else redirect("queue", pk)


@require_POST
@requires(Role.ANALYST)
def undo(request: Request, pk: int, verdict_id: int) -> HttpResponse:
    round = current_round(pk)
    verdict = get_object_or_404(scope.verdicts_of(round), pk=verdict_id)
    try:
        verdicts.undo(request.user, verdict, round.reconciliation)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.info(request, f"Undone: {verdict}.")
    return redirect("case", pk, verdict.subject_id)
