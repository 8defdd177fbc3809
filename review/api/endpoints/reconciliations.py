from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from pydantic import BaseModel

from arche_site.accounts.access import Request
from arche_site.accounts.models import Role
from matching import work
from matching.masking import Mask
from matching.models import Source, Status
from review import models, tasks
from review.api import schemas
from review.api.endpoints.packs import id_of, pack_given
from review.api.errors import conflicts, require_valid
from review.api.operations import Operations
from review.api.paging import USUAL, Cursor, Limit, Page, paged
from review.api.schemas import Given, Id, about, work_of
from review.forms import ReconciliationForm, SettingsForm

operation = Operations("Reconciliations and runs")


class Settings(Given):
    match_at: float | None = about("The probability that needs no person.", None, ge=0.01, le=1)
    review_at: float | None = about("Below it, a pair is no match.", None, ge=0.01, le=1)
    veto_km: float | None = about("Points further apart need a person.", None, ge=0.01)
    one_to_one: bool | None = about("Whether a record has one counterpart at most, when two lists are linked.", None)
    pack: str | None = about("The id of another pack of their kind than the sources were read with.", None)

    def checked(self, saved: dict[str, Any]) -> dict[str, Any]:
        """Those that are not given stay as `saved` has them, and null leaves one to the engine."""
        data = saved | self.model_dump(exclude_unset=True)
        form = SettingsForm(data | {"one_to_one": {True: "one", False: "many", None: ""}[data.get("one_to_one")]})
        require_valid(form)
        return form.chosen()


class NewReconciliation(Settings):
    left: Id = about("The source whose records are gone through. The shorter one is usually best.")
    right: Id | None = about("The source in which they are looked for. Without it, duplicates are found.", None)
    lexicon: Id | None = about("The standard one for the kind of list, unless given.", None)
    name: str | None = about("It is named after its sources, unless given.", None, max_length=250)


class Reconciliation(BaseModel):
    id: int
    name: str
    left: int = about("A source.")
    right: int = about("A source. The left one again, to find duplicates.")
    pack: str = about("That of its next run.")
    lexicon: int
    settings: dict[str, bool | float] = about("Those that a person chose.")
    current_run: int | None = about("The run that pairs, cases and exports come from. Null until one has finished.")
    latest_run: int | None = about("The one that was started last.")
    waiting: int = about("Cases in the queue.")
    counts: dict[str, int] = about("Records by side and state, as in `left_matched`, under the current verdicts.")
    created_at: datetime


class Run(schemas.Work):
    reconciliation: int
    number: int = about("Within its reconciliation.")
    left_list: int
    right_list: int | None
    lexicon: int
    lexicon_version: int
    settings: dict[str, Any]
    engine_version: str


class RunWithFindings(Run):
    findings: list[str] = about("What a finished run learned about these lists.")


def _reconciliations() -> QuerySet[models.Reconciliation]:
    return models.Reconciliation.objects.standing().select_related("current").prefetch_related("rounds")


def _reconciliation_of(found: models.Reconciliation) -> Reconciliation:
    current, sides = found.current, models.Side.values[: len(found.sources)]
    return Reconciliation(
        id=found.pk,
        name=found.name,
        left=found.left_source_id,
        right=found.right_source_id,
        pack=id_of(found.stored_pack),
        lexicon=found.lexicon_id,
        settings=found.settings,
        current_run=found.current_id,
        latest_run=max((round.pk for round in found.rounds.all()), default=None),
        waiting=current.waiting if current else 0,
        counts={f"{side}_{state}": current.count(side, state) for side in sides for state in models.State if current},
        created_at=found.created_at,
    )


def _rounds() -> QuerySet[models.Round]:
    rounds = models.Round.objects.filter(reconciliation__in=models.Reconciliation.objects.standing())
    large = ("verdicts", "context", "lexicon_version__text", "lexicon_version__base", "lexicon_version__inherited")
    return rounds.select_related("run__lexicon_version").defer(*(f"run__{name}" for name in large))


def _run_of(round: models.Round) -> Run:
    run = round.run
    return Run(
        **work_of(run),
        reconciliation=round.reconciliation_id,
        number=round.number,
        left_list=run.left_list_id,
        right_list=run.right_list_id,
        lexicon=run.lexicon_version.lexicon_id,
        lexicon_version=run.lexicon_version.number,
        settings=run.settings,
        engine_version=run.engine_version,
    )


@operation("GET /reconciliations")
def list_reconciliations(request: Request, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Reconciliation]:
    """All reconciliations, the oldest first."""
    found, following = paged(_reconciliations(), cursor, limit)
    return Page[Reconciliation](items=list(map(_reconciliation_of, found)), next_cursor=following)


@operation("POST /reconciliations", Role.ANALYST, response={201: Reconciliation})
def create_reconciliation(request: Request, body: NewReconciliation) -> Reconciliation:
    """Link two sources, or find the duplicates in one.

    Its first run starts at once, and is its `latest_run`.
    """
    pack = pack_given(body.pack, Source.objects.filter(pk=body.left).first()) if body.pack else None
    form = ReconciliationForm(body.model_dump() | {"pack": pack})
    require_valid(form)
    with transaction.atomic():
        reconciliation = form.save(body.checked({}))
        tasks.start_run(reconciliation, request.user)
    return get_reconciliation(request, reconciliation.pk)


@operation("GET /reconciliations/{id:reconciliation_id}")
def get_reconciliation(request: Request, reconciliation_id: int) -> Reconciliation:
    """A reconciliation, with its counts."""
    return _reconciliation_of(get_object_or_404(_reconciliations(), pk=reconciliation_id))


@operation("GET /reconciliations/{id:reconciliation_id}/runs")
def list_runs(request: Request, reconciliation_id: int, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Run]:
    """Its runs, the oldest first."""
    reconciliation = get_object_or_404(models.Reconciliation.objects.standing(), pk=reconciliation_id)
    found, following = paged(_rounds().filter(reconciliation=reconciliation), cursor, limit)
    return Page[Run](items=list(map(_run_of, found)), next_cursor=following)


@operation("POST /reconciliations/{id:reconciliation_id}/runs", Role.ANALYST, response={202: Run})
def start_run(request: Request, reconciliation_id: int, body: Settings) -> Run:
    """Run again, with the newest lists, lexicon and verdicts.

    A setting that is not given stays as it was, and null leaves it to the engine.
    """
    reconciliation = get_object_or_404(models.Reconciliation.objects.standing(), pk=reconciliation_id)
    reconciliation.settings = body.checked(reconciliation.settings)
    if body.pack:
        reconciliation.chosen_pack = pack_given(body.pack, reconciliation.left_source)
    with conflicts(), transaction.atomic():
        round = tasks.start_run(reconciliation, request.user)
        reconciliation.save(update_fields=["settings", "chosen_pack"])
    return _run_of(round)


@operation("GET /runs/{id:run_id}")
def get_run(request: Request, run_id: int) -> RunWithFindings:
    """A run's progress, and what it learned once it is done."""
    round, learned = get_object_or_404(_rounds(), pk=run_id), []
    if round.run.status == Status.DONE:
        from matching.engine.explain import findings

        learned = [sentence for _, sentence in findings(round.run.pack, Mask.of(request.user).context(round.run))]
    return RunWithFindings(**dict(_run_of(round)), findings=learned)


@operation("POST /runs/{id:run_id}/cancel", Role.ANALYST)
def cancel_run(request: Request, run_id: int) -> Run:
    """Stop a run. One that has ended stays as it is, which its status shows."""
    work.cancel(get_object_or_404(_rounds(), pk=run_id).run)
    return _run_of(get_object_or_404(_rounds(), pk=run_id))
