"""Starting a reconciliation, and following its runs."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import work
from matching.masking import Mask
from matching.models import UNFINISHED, RecordList, Run, Source, Status
from packs.errors import InputError
from packs.models import PackVersion
from review.forms import PackForm, ReconciliationForm, SettingsForm
from review.lookup import current_round
from review.models import Reconciliation, Round, Side
from review.summary import accounts, pins
from review.tallies import UNSURE
from review.tasks import KINDS, run_stages, start_run

RUNS_SHOWN = 8


def home(request: Request) -> HttpResponse:
    context = {
        "reconciliations": Reconciliation.objects.select_related("current__run").standing(),
        "running": set(Round.objects.filter(run__status__in=UNFINISHED).values_list("reconciliation", flat=True)),
        "has_lists": RecordList.objects.filter(status=Status.DONE).exists(),
    }
    return render(request, "review/home.html", context)


def _proposed_sources(left: str) -> dict[str, int]:
    """Whoever has just two sources of a kind most likely came to link them."""
    sources = list(Source.objects.filter(lists__status=Status.DONE).distinct())
    chosen = next((source for source in sources if str(source.pk) == left), None)
    if chosen is None:
        return {}
    kind = (chosen.pack_name, chosen.made_up)
    others = [source for source in sources if source != chosen and (source.pack_name, source.made_up) == kind]
    return {"left": chosen.pk} | ({"right": others[0].pk} if len(others) == 1 else {})


@requires(Role.ANALYST)
def new(request: Request) -> HttpResponse:
    form = ReconciliationForm(request.POST or None, initial=_proposed_sources(request.GET.get("left", "")))
    settings = SettingsForm(request.POST or None, packs=(source.pack for source in Source.objects.all()))
    if not (form.is_valid() and settings.is_valid()):
        return render(request, "review/new.html", {"form": form, "settings": settings})
    with transaction.atomic():
        reconciliation = form.save(settings.chosen())
        start_run(reconciliation, request.user)
    return redirect(reconciliation)


def _newer_pack(round: Round) -> PackVersion | None:
    newest = round.reconciliation.stored_pack.newest()
    return newest if newest.content != round.run.pack else None


def detail(request: Request, pk: int) -> HttpResponse:
    reconciliation = get_object_or_404(Reconciliation.objects.standing(), pk=pk)
    history = reconciliation.rounds.select_related("run__created_by", "run__pruning").defer(
        "run__verdicts", "run__context"
    )
    rounds = list(history.order_by("-number")[:RUNS_SHOWN])
    context = {
        "reconciliation": reconciliation,
        "tab": "overview",
        "rounds": rounds,
        "finished": list(
            history.filter(run__status=Status.DONE, run__pruning=None)
            .order_by("-number")
            .values_list("number", flat=True)
        ),
        "latest": rounds[0].run,
        "steps": work.steps(rounds[0].run, run_stages()),
    }
    if reconciliation.current_id:
        from matching.engine.explain import findings

        current = current_round(pk)
        context |= {
            "current": current,
            "round": current,
            "accounts": accounts(current),
            "set_aside": current.counts.get(f"{Side.LEFT} {UNSURE}", 0),
            "pins": pins(current.run),
            "newer_pack": _newer_pack(current),
            "findings": findings(current.run.pack, Mask.of(request.user).context(current.run)),
            "outdated": [used.source for used in current.run.lists if used != used.source.stored_lists().first()],
        }
    return render(request, "review/reconciliation.html", context)


@requires(Role.ANALYST)
def run_again(request: Request, pk: int) -> HttpResponse:
    reconciliation = get_object_or_404(Reconciliation.objects.standing(), pk=pk)
    settings = SettingsForm(request.POST or None, reconciliation.settings, [reconciliation.stored_pack.content])
    pack = PackForm(request.POST or None, reconciliation)
    if not (settings.is_valid() and pack.is_valid()):
        context = {"reconciliation": reconciliation, "settings": settings, "pack": pack}
        return render(request, "review/run_again.html", context)
    try:
        with transaction.atomic():
            reconciliation.settings = settings.chosen()
            reconciliation.chosen_pack = pack.chosen() or reconciliation.chosen_pack
            start_run(reconciliation, request.user)
            reconciliation.save(update_fields=["settings", "chosen_pack"])
    except InputError as error:
        messages.error(request, str(error))
    return redirect(reconciliation)


def progress(request: Request, pk: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    if not run.is_unfinished:
        return HttpResponseClientRefresh()
    return render(request, "parts/steps.html", {"work": run, "steps": work.steps(run, run_stages())})


def work_progress(request: Request, kind: str, pk: int) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    rows = KINDS[kind]._default_manager.filter(pk=pk, status__in=UNFINISHED)
    if (unfinished := rows.values("status", "progress").first()) is None:
        return HttpResponseClientRefresh()
    return render(request, "review/progress.html", {"work": unfinished})


@require_POST
@requires(Role.ANALYST)
def cancel(request: Request, pk: int) -> HttpResponse:
    round = get_object_or_404(Round, pk=pk)
    if not work.cancel(round.run):
        messages.info(request, "The run had already ended.")
    return redirect(round.reconciliation)
