"""The queue: one case a page, and the verdicts on it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import display
from matching.masking import Mask
from packs.errors import InputError
from review import answering, maps, scope, search, team, verdicts
from review.inputs import LONGEST_COMMENT, AnswerForm
from review.lookup import current_round, number
from review.models import Case, Origin, Round, Verdict
from review.selection import EVERYONE, Selection


def _page(request: Request, round: Round, selection: Selection) -> dict[str, Any]:
    own = Verdict.objects.in_force().filter(given_in=round.reconciliation_id, author=request.user, origin=Origin.SINGLE)
    return {
        "round": round,
        "reconciliation": round.reconciliation,
        "selection": selection,
        "remaining": selection.to_do(round).count() if selection.query else round.waiting,
        "last_verdict": own.order_by("pk").last(),
    }


def _find(round: Round, subject: int | None) -> Case | None:
    return round.cases.select_related("record").filter(subject_id=subject).first() if subject else None


def _to_case(pk: int, subject: int, selection: Selection, **more: object) -> HttpResponse:
    return redirect(reverse("case", args=[pk, subject]) + selection.query_with(**more))


def queue(request: Request, pk: int, after: int | None = None) -> HttpResponse:
    round, selection = current_round(pk), Selection.read(request.GET)
    if after is None:
        selection = team.opening(request.user, round, selection)
    if waiting := team.hand_out(request.user, round, selection, _find(round, after)):
        return _to_case(pk, waiting.subject_id, selection)
    context = {"everything": Selection(assignee=EVERYONE), "unsure": round.count("left", "unsure")}
    return render(request, "review/queue_empty.html", _page(request, round, selection) | context)


def prepare_next(request: Request, pk: int, after: int) -> HttpResponse:
    from review.sheet import prepare

    round = current_round(pk)
    if following := team.upcoming(request.user, round, Selection.read(request.GET), _find(round, after)):
        prepare(following)
    return HttpResponse(status=204)


def case(request: Request, pk: int, subject: int) -> HttpResponse:
    from review.sheet import sheet

    known_up_to = verdicts.latest_id()
    round, selection = current_round(pk), Selection.read(request.GET)
    found = _find(round, subject)
    if found is None:
        if verdicts.is_overtaken(round):
            return case(request, pk=pk, subject=subject)
        if change := round.changes.filter(earlier_subject=subject).first():
            return _to_case(pk, change.subject_id, selection)
        messages.info(request, "That record is not in the lists of the current run.")
        return redirect("queue", pk)
    picked = number(request.GET.get("candidate"))
    context = {
        "case": found,
        "sheet": sheet(found, picked, Mask.of(request.user)),
        "known_up_to": known_up_to,
        "claim": team.visit(request.user, found),
        "replace": picked if "replace" in request.GET else None,
        "longest_comment": LONGEST_COMMENT,
    }
    return render(request, "review/case.html", _page(request, round, selection) | context)


def look_up(request: Request, pk: int, subject: int) -> HttpResponse:
    round, selection = current_round(pk), Selection.read(request.GET)
    found = get_object_or_404(round.cases, subject_id=subject)
    text = request.GET.get("q", "")
    rows = [
        {
            "case": other,
            "url": found.get_absolute_url() + selection.query_with(candidate=other.subject_id),
            "about": display.summary(other.record, round.run.pack),
            "distance": maps.distance(search.point_of(found), search.point_of(other)),
        }
        for other in search.counterparts(found, text)
    ]
    return render(request, "review/found.html", {"rows": rows, "text": text.strip(), "most": search.FOUND})


@require_POST
@requires(Role.ANALYST)
def give(request: Request, pk: int, subject: int) -> HttpResponse:
    form, selection = AnswerForm(request.POST), Selection.read(request.GET)
    if not form.is_valid():
        raise BadRequest
    answer, candidate, comment = (form.cleaned_data[name] for name in ("answer", "candidate", "comment"))
    round = current_round(pk)
    found = _find(round, subject)
    kept = f" Your comment was: “{comment}”" if comment else ""
    try:
        answering.require_same_lists(round, seen_run := form.cleaned_data["run"])
        if found is None:
            raise (verdicts.Overtaken if verdicts.is_overtaken(round) else InputError)(verdicts.NEWER_RUN)
        matter = answering.subject_matter(found, answer, candidate, seen_run)
        verdict = verdicts.draft(request.user, found, answer, *matter, comment=comment)
        verdicts.give(
            round, verdict, form.cleaned_data["known_up_to"], may_replace=form.cleaned_data["replace"] == candidate
        )
    except verdicts.Overtaken:
        return give(request, pk=pk, subject=subject)
    except verdicts.WouldReplace as error:
        messages.error(request, f"Not saved. {error} Say so again to replace that match.{kept}")
        return _to_case(pk, subject, selection, candidate=candidate, replace=1)
    except InputError as error:
        messages.error(request, f"Not saved. {error}{kept}")
        return _to_case(pk, subject, selection)
    messages.success(request, f"Saved: {verdict}.")
    if round.cases.filter(pk=found.pk, is_open=True).exists() or (selection.is_queue and not found.is_open):
        return _to_case(pk, subject, selection)
    following = team.hand_out(request.user, round, selection, found)
    return (
        _to_case(pk, following.subject_id, selection)
        if following
        else redirect(reverse("queue", args=[pk]) + selection.query)
    )


@require_POST
@requires(Role.ANALYST)
def undo(request: Request, pk: int, verdict_id: int) -> HttpResponse:
    round, selection = current_round(pk), Selection.read(request.GET)
    verdict = get_object_or_404(scope.verdicts_of(round), pk=verdict_id)
    try:
        verdicts.undo(request.user, verdict, round.reconciliation)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.info(request, f"Undone: {verdict}.")
    return _to_case(pk, verdict.subject_id, selection)
