"""Drawing a sample, judging it blind, and reading the result."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from packs.errors import InputError
from review import audits, tasks, verdicts
from review.inputs import AuditForm
from review.lookup import complain, current_round, number, section
from review.models import Answer, Audit, Round

AUDITS_SHOWN = 20


def _audit(pk: int, audit_id: int) -> Audit:
    related = Audit.objects.select_related("round__reconciliation", "created_by")
    return get_object_or_404(related, pk=audit_id, round__reconciliation=pk)


def index(request: Request, pk: int) -> HttpResponse:
    round = current_round(pk)
    recent = Audit.objects.filter(round__reconciliation=pk).select_related("round", "created_by").order_by("-pk")
    shown = list(recent[:AUDITS_SHOWN])
    rows = list(zip(shown, audits.outcomes(shown), strict=True))
    return render(request, "audits/index.html", section(round, "audits", rows=rows, form=AuditForm()))


@require_POST
@requires(Role.ANALYST)
def new(request: Request, pk: int) -> HttpResponse:
    round, form = current_round(pk), AuditForm(request.POST)
    if not form.is_valid():
        complain(request, form)
        return redirect("audits", pk)
    with transaction.atomic():
        audit = round.audits.create(size=form.cleaned_data["size"], created_by=request.user)
        tasks.enqueue(audit)
    return redirect(audit)


def detail(request: Request, pk: int, audit_id: int) -> HttpResponse:
    round, audit = current_round(pk), _audit(pk, audit_id)
    [outcome] = audits.outcomes([audit])
    disputed = audit.items.exclude(is_match=True, answer=Answer.SAME).exclude(is_match=False, answer=Answer.DIFFERENT)
    items = (
        disputed.select_related("left", "right", "auditor").order_by("-is_match", "pk") if outcome.is_complete else []
    )
    return render(request, "audits/detail.html", section(round, "audits", audit=audit, outcome=outcome, items=items))


@requires(Role.ANALYST)
def judge(request: Request, pk: int, audit_id: int) -> HttpResponse:
    from review import sheet

    known_up_to = verdicts.latest_id()
    round, audit = current_round(pk), _audit(pk, audit_id)
    if request.method == "POST":
        _answer(request, round, audit)
        return redirect(request.path)
    item = audits.hand_out(request.user, audit)
    context = {"audit": audit, "outcome": audits.outcomes([audit])[0], "item": item, "known_up_to": known_up_to}
    if item:
        context |= {
            "views": sheet.blind_views(audit.round.run.pack, item.left, item.right),
            "map": sheet.map_of(round, [item.left, item.right]),
        }
    return render(request, "audits/judge.html", section(round, "audits", **context))


def _answer(request: Request, round: Round, audit: Audit) -> None:
    said, known_up_to = request.POST.get("answer", ""), number(request.POST.get("known_up_to"))
    if said not in audits.ANSWERS or known_up_to is None:
        raise BadRequest
    item = get_object_or_404(audit.items.select_related("left", "right"), pk=number(request.POST.get("item")))
    try:
        objection = audits.answer(request.user, round, item, said, known_up_to)
    except InputError as error:
        messages.error(request, f"Not saved. {error}")
    else:
        if objection:
            messages.error(request, f"It counts for the audit, but it is not saved as a verdict. {objection}")
        else:
            messages.success(request, f"Saved for “{item.left}”: {said}.")


@require_POST
@requires(Role.ANALYST)
def take_back(request: Request, pk: int, audit_id: int) -> HttpResponse:
    try:
        audits.take_back(request.user, _audit(pk, audit_id))
        messages.info(request, "Your last answer is undone.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("judge-audit", pk, audit_id)
