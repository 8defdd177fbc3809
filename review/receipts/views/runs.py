"""Replaying the current run, and signing its crosswalk."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.models import UNFINISHED, Work
from review.lookup import current_round, section
from review.receipts import tasks
from review.receipts.models import Replay, Signing


def _progress(request: Request, work: Work) -> HttpResponse:
    return (
        render(request, "review/progress.html", {"work": work}) if work.is_unfinished else HttpResponseClientRefresh()
    )


@require_POST
@requires(Role.ANALYST)
@transaction.atomic
def start_replay(request: Request, pk: int) -> HttpResponse:
    replays = current_round(pk).replays
    if (work := replays.filter(status__in=UNFINISHED).first()) is None:
        work = replays.create(created_by=request.user)
        tasks.replay.enqueue(work.pk)
    return redirect(work)


def replay(request: Request, pk: int) -> HttpResponse:
    work = get_object_or_404(Replay.objects.select_related("round", "created_by"), pk=pk)
    if request.htmx:
        return _progress(request, work)
    from matching.receipts.replays import Replayed

    context = {"work": work, "replayed": work.result and Replayed(**work.result)}
    return render(request, "receipts/replay.html", section(current_round(work.round.reconciliation_id), "", **context))


@require_POST
@requires(Role.ANALYST)
@transaction.atomic
def sign_crosswalk(request: Request, pk: int) -> HttpResponse:
    work = current_round(pk).reconciliation.signings.create(created_by=request.user)
    tasks.sign_crosswalk.enqueue(work.pk)
    return redirect(work)


@requires(Role.ANALYST)
def signing(request: Request, pk: int) -> HttpResponse:
    work = get_object_or_404(Signing.objects.select_related("signed__key").defer("signed__data"), pk=pk)
    if request.htmx:
        return _progress(request, work)
    return render(
        request, "receipts/signing.html", section(current_round(work.reconciliation_id), "exports", work=work)
    )
