"""The Scorer tab."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import work
from matching.models import UNFINISHED, Scorer, Status
from packs.errors import InputError
from packs.pack import Pack
from review.lookup import complain, current_round, section
from review.scorers import charts, lessons, outcome, pins, tasks, versions
from review.scorers.forms import ThresholdsForm, TrialForm
from review.scorers.models import Training, Version
from review.tasks import start_run

TRAININGS_SHOWN = 8
OTHERS_OFFERED = 50


def page(request: Request, pk: int, training_id: int | None = None) -> HttpResponse:
    round = current_round(pk)
    reconciliation = round.reconciliation
    trainings = reconciliation.trainings.select_related("created_by", "tried_from").order_by("-pk")
    recent, done = list(trainings.defer("report")[:TRAININGS_SHOWN]), trainings.filter(status=Status.DONE)
    shown = done.first() if training_id is None else get_object_or_404(done, pk=training_id)
    history = list(reconciliation.scorer_versions.select_related("author"))
    active = history[0] if history else None
    pack = reconciliation.stored_pack.content
    needed = lessons.still_needed(reconciliation, lessons.last_training(reconciliation))
    if not needed:  # the verdicts may be from a release that did not train
        tasks.consider_soon(pk)
    context = {
        "active": active,
        "active_is_stale": active and active.scorer_id and active.training and pins.staleness(active.training),
        "is_running": reconciliation.rounds.filter(run__status__in=UNFINISHED).exists(),
        "thresholds": _thresholds(pack, versions.thresholds_of(reconciliation)),
        "history": [
            (version, _thresholds(pack, version.thresholds), versions.is_in_use(version, reconciliation))
            for version in history
        ],
        "recent": recent,
        "latest": recent[0] if recent else None,
        "steps": work.steps(recent[0], tasks.STAGES) if recent else [],
        "needed": needed,
        "others": versions.elsewhere(reconciliation)[:OTHERS_OFFERED],
    }
    context |= _findings(shown, active) if shown else {}
    return render(request, "scorers/page.html", section(round, "scorer", **context))


def _thresholds(pack: Pack, chosen: dict[str, Any]) -> object:
    from matching.engine.job import Settings

    return Settings(**chosen).for_pack(pack)


def _findings(training: Training, active: Version | None) -> dict[str, Any]:
    context = {
        "training": training,
        "stale": pins.staleness(training),
        "has_older_inputs": pins.has_older_inputs(training),
        "undone": lessons.undone_since(training),
        "is_active": active is not None and active.training_id == training.pk,
        "picked": active.thresholds if active and active.training_id == training.pk else {},
        "kinds": outcome.kinds(training) if "trials" in training.report else [],
    }
    if not training.offers_a_scorer:
        return context
    found = outcome.Outcome.of(training, training.against_id == training.reconciliation.scorer_id)
    return context | {
        "outcome": found,
        "curve": charts.precision_and_recall(found),
        "calibration": charts.calibration(found),
        "importance": charts.importance(found),
    }


def progress(request: Request, pk: int, training_id: int) -> HttpResponse:
    training = Training.objects.filter(pk=training_id, reconciliation=pk, status__in=UNFINISHED).first()
    if training is None:
        return HttpResponseClientRefresh()
    return render(request, "parts/steps.html", {"work": training, "steps": work.steps(training, tasks.STAGES)})


@require_POST
@requires(Role.ANALYST)
def train(request: Request, pk: int) -> HttpResponse:
    reconciliation = current_round(pk).reconciliation
    form = TrialForm(request.POST, reconciliation)
    try:
        if form.is_valid():
            tasks.start(reconciliation, request.user, form.cleaned_data["version"])
    except InputError as error:
        messages.error(request, str(error))
    complain(request, form)
    return redirect("scorer", pk)


@require_POST
@requires(Role.ANALYST)
def cancel(request: Request, pk: int, training_id: int) -> HttpResponse:
    training = Training.objects.filter(pk=training_id, reconciliation=current_round(pk).reconciliation).first()
    if not (training and work.cancel(training)):
        messages.info(request, "The training had already ended.")
    return redirect("scorer", pk)


@require_POST
@requires(Role.ANALYST)
def activate(request: Request, pk: int, training_id: int) -> HttpResponse:
    training = get_object_or_404(current_round(pk).reconciliation.trainings, pk=training_id)
    form = ThresholdsForm(request.POST)
    try:
        if form.is_valid():
            return _after_a_change(request, versions.activate(training, form.cleaned_data, request.user))
    except InputError as error:
        messages.error(request, str(error))
    complain(request, form)
    return redirect("scorer", pk)


@require_POST
@requires(Role.ANALYST)
def restore(request: Request, pk: int, number: int) -> HttpResponse:
    earlier = get_object_or_404(current_round(pk).reconciliation.scorer_versions, number=number)
    try:
        return _after_a_change(request, versions.restore(earlier, request.user))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("scorer", pk)


def _after_a_change(request: Request, version: Version) -> HttpResponse:
    messages.success(request, f"Version {version.number} is in use: {version.label.lower()}.")
    if "run" in request.POST:
        try:
            start_run(version.reconciliation, request.user)
            return redirect(version.reconciliation)
        except InputError as error:
            messages.error(request, f"No run was started. {error}")
    return redirect("scorer", version.reconciliation_id)


@requires(Role.ANALYST)
def download(request: Request, pk: int, number: int) -> HttpResponse:
    from matching.scorer_file import write_scorer

    version = current_round(pk).reconciliation.scorer_versions.filter(number=number)
    data = get_object_or_404(Scorer, pk__in=version.values("scorer")).data
    disposition = f'attachment; filename="scorer-{pk}-version-{number}.json"'
    return HttpResponse(write_scorer(data), "application/json", headers={"Content-Disposition": disposition})
