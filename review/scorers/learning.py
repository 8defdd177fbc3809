"""The worker's side of a training."""

from django.db import transaction

from matching import runs
from matching.engine import pipeline
from matching.engine.job import STAGES
from matching.engine.learning.report import InUse, report
from matching.engine.learning.scorer import Scorer
from matching.engine.learning.training import LEAST_ENTITIES, examine, train
from matching.models import Run, Status
from matching.models import Scorer as StoredScorer
from matching.work import Attempt, Stopped
from review import verdicts
from review.models import Origin, Round
from review.rounds import verdicts_by_position
from review.scorers import lessons
from review.scorers.models import Training
from review.scorers.pins import pins_of
from review.tasks import next_run


def make(training: Training, attempt: Attempt) -> None:
    def tell(stage: str, share: float) -> None:
        attempt.report(stage, share)
        _give_way(training)

    tell("loading", 0)
    reconciliation, known_up_to = training.reconciliation, verdicts.latest_id()
    planned = Round(reconciliation=reconciliation, run=next_run(reconciliation))
    usable = lessons.given(reconciliation).filter(pk__lte=known_up_to)
    if training.tried_id:  # it would flatter the scorer to be tried on what it learned from
        usable = usable.filter(pk__gt=lessons.learned_up_to(training.tried_id, reconciliation))
    taught = verdicts_by_position(planned, usable)
    attempt.save(known_up_to=known_up_to, verdicts=sum(map(len, vars(taught).values())), pins=pins_of(planned.run))

    job = runs.job_of(planned.run, verdicts_by_position(planned))
    run = pipeline.Run(job, lambda stage, share: tell("weighing", (list(STAGES).index(stage) + share) / len(STAGES)))
    study = run.study()
    if training.tried:
        found = examine(study, taught, Scorer.from_data(training.tried.data))
    else:
        found = train(study, taught, tell=lambda share: tell("learning", share))
    tell("reporting", 0)
    told = report(run, found, _in_use(planned))
    told |= {"least_entities": LEAST_ENTITIES, "audited": usable.in_force().filter(origin=Origin.AUDIT).count()}

    with transaction.atomic():
        scorer = found.scorer and (training.tried or StoredScorer.objects.create(data=found.scorer.as_data()))
        is_better = told.get("is_better", False) and training.tried in (None, scorer)
        attempt.finish(scorer=scorer, against=planned.run.scorer, is_better=is_better, report=told)


def _in_use(planned: Round) -> InUse | None:
    stored, reconciliation = planned.run.scorer, planned.reconciliation
    if stored is None:
        return None
    seen = lessons.given(reconciliation).filter(pk__lte=lessons.learned_up_to(stored.pk, reconciliation))
    return InUse(Scorer.from_data(stored.data), verdicts_by_position(planned, seen))


def _give_way(training: Training) -> None:
    """One that nobody asked for leaves its worker to a run that waits, and is due again afterwards."""
    if training.created_by_id is None and Run.objects.filter(status=Status.QUEUED).exists():
        Training.objects.filter(pk=training.pk, status=Status.RUNNING, attempt=training.attempt).delete()
        raise Stopped
