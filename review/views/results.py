"""Browsing what the runs and the verdicts give."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arche_site.accounts.access import Request
from matching import display
from matching.masking import Mask
from matching.models import Status
from review import areas, comparisons, scope, search, tallies, team
from review import dashboard as charts
from review.batches.drafts import without_areas
from review.lookup import current_round, number, section
from review.models import DRAFT, Comparison, Round, Shift, Side
from review.selection import EVERYONE, ORDERS, Selection
from review.summary import Account, accounts

BATCHES_SHOWN = 5


def _account(round: Round, side: str) -> Account:
    for account in accounts(round):
        if account.side == side:
            return account
    raise Http404


def browse(request: Request, pk: int, side: str, state: str) -> HttpResponse:
    from review.sheet import reason_label

    round = current_round(pk)
    account = _account(round, side)
    share = next((share for share in account.shares if share.state == state), None)
    if share is None:
        raise Http404
    selection = Selection.read(request.GET).but(side=side, state=state)
    listed, level = selection.listed(round), areas.level(round, side, selection.area)
    is_counted = level.area.path == selection.area and not selection.but(area="").is_filtered
    page, window = display.page_of(request, level.area.counts.get(state, 0) if is_counted else listed.count())
    pack, cases = round.run.pack, search.fetch(round, listed, display.PAGE_SIZE, window.start)
    Mask.of(request.user).hide(record for case in cases for record in (case.record, case.counterpart))
    rows = [
        {
            "case": case,
            "about": display.summary(case.record, pack),
            "about_counterpart": display.summary(case.counterpart, pack) if case.counterpart else "",
            "reason": reason_label(case.reason),
        }
        for case in cases
    ]
    context = {
        "accounts": accounts(round),
        "account": account,
        "share": share,
        "rows": rows,
        "page": page,
        "selection": selection,
        "walk": selection.but(assignee=selection.assignee or EVERYONE) if selection.is_queue else selection,
        "level": level,
        "reasons": charts.reasons(round, side, state),
        "analysts": team.analysts(),
        "orders": ORDERS,
    }
    return render(request, "review/browse.html", section(round, "records", **context))


def dashboard(request: Request, pk: int) -> HttpResponse:
    round, selection = current_round(pk), Selection.read(request.GET)
    account = _account(round, selection.side)
    level = areas.level(round, account.side, selection.area)
    page, window = display.page_of(request, level.size)
    # A list without points shows the map of the other.
    drawn = ((each, charts.unmatched(round, each.side)) for each in [account, *accounts(round)])
    mapped, unmatched = next((pair for pair in drawn if pair[1]), (account, None))
    context = {
        "accounts": accounts(round),
        "account": account,
        "level": level,
        "page": page,
        "bars": [charts.Bar.of(area) for area in [level.area, *level.parts[window]]],
        "holds": charts.reasons(round, Side.LEFT, tallies.OPEN),
        "columns": charts.probabilities(round, account.side),
        "unmatched": unmatched,
        "mapped": mapped,
    }
    return render(request, "review/dashboard.html", section(round, "dashboard", **context))


def log(request: Request, pk: int) -> HttpResponse:
    round = current_round(pk)
    history = scope.verdicts_of(round).as_history()
    before = number(request.GET.get("before"))
    found = list((history.filter(pk__lt=before) if before else history)[: display.PAGE_SIZE + 1])
    batches = (
        round.reconciliation.batches.exclude(status=DRAFT).defer("items", "objections").select_related("created_by")
    )
    context = {
        "history": found[: display.PAGE_SIZE],
        "older": found[-2].pk if len(found) > display.PAGE_SIZE else None,
        "before": before,
        "batches": without_areas(list(batches.order_by("-pk")[:BATCHES_SHOWN]), round, Mask.of(request.user)),
    }
    return render(request, "review/log.html", section(round, "verdicts", **context))


def compare(request: Request, pk: int) -> HttpResponse:
    numbers = [number(request.GET.get(name)) or 0 for name in ("one", "other")]
    finished = Round.objects.filter(reconciliation=pk, run__status=Status.DONE, number__in=numbers).order_by("number")
    if len(finished) != len(numbers):
        messages.error(request, "Choose two different runs that have finished.")
        return redirect("reconciliation", pk)
    if pruned := finished.exclude(run__pruning=None).first():
        messages.error(request, f"Run {pruned.number} is pruned: its pairs were deleted, so it cannot be compared.")
        return redirect("reconciliation", pk)
    return redirect(comparisons.request(*finished))


def comparison(request: Request, pk: int, comparison_id: int) -> HttpResponse:
    round = current_round(pk)
    both = Comparison.objects.select_related("earlier__run", "later__run").defer(
        "earlier__run__context", "later__run__context"
    )
    found = get_object_or_404(both, pk=comparison_id, later__reconciliation=pk)
    kinds = [(kind, label, found.counts.get(kind, 0)) for kind, label in comparisons.KINDS.items()]
    asked = request.GET.get("kind")
    kind = asked if asked in comparisons.KINDS else next((kind for kind, _, count in kinds if count), kinds[0][0])
    page, window = display.page_of(request, found.counts.get(kind, 0))
    shifts = Shift.objects.filter(comparison=found, kind=kind, number__gte=window.start, number__lt=window.stop)
    context = {
        "comparison": found,
        "inputs": comparisons.inputs(found),
        "kinds": kinds,
        "kind": kind,
        "page": page,
        "rows": [
            (shift, [comparisons.Outcome(*each) for each in shift.outcomes])
            for shift in shifts.select_related("left", "right").order_by("number")
        ],
    }
    return render(request, "review/runs_compared.html", section(round, "overview", **context))
