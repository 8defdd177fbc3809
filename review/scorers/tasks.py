"""Starting a training: on request, or once enough verdicts have come."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.tasks import TaskResultStatus, task
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from arche_site.accounts.models import User
from matching.models import UNFINISHED, Run
from matching.work import LONG, perform, register
from packs.errors import InputError
from review import verdicts
from review.models import Reconciliation, Round
from review.scorers import lessons, pins
from review.scorers.models import Training, Version

PAUSE = timedelta(seconds=10)
AFTER_OTHER_WORK = -10
STAGES = {
    "loading": "Loading the lists",
    "weighing": "Weighing the pairs",
    "learning": "Learning and validating",
    "reporting": "Trying the thresholds",
}


@transaction.atomic
def start(reconciliation: Reconciliation, user: User | None, tried: Version | None = None) -> Training:
    verdicts.lock_sources(reconciliation)
    if reconciliation.trainings.filter(status__in=UNFINISHED).exists():
        raise InputError("A training is under way already.")
    training = reconciliation.trainings.create(
        created_by=user,
        known_up_to=verdicts.latest_id(),
        tried_id=tried.scorer_id if tried else None,
        tried_from_id=tried.reconciliation_id if tried else None,
    )
    train.enqueue(training.pk)
    return training


@task(queue_name=LONG, priority=AFTER_OTHER_WORK)
def train(pk: int) -> None:
    from review.scorers import learning

    if training := Training.objects.filter(pk=pk).first():
        perform(training, partial(learning.make, training))
        consider_soon(training.reconciliation_id)


def verdicts_applied(round: Round, **signal: object) -> None:
    consider_soon(round.reconciliation_id)


def consider_soon(reconciliation: int) -> None:
    """A worker counts the verdicts, so that none waits for that, and does so once for a burst of them."""
    waiting = DBTaskResult.objects.filter(status=TaskResultStatus.READY, task_path=consider.module_path)
    if not waiting.filter(args_kwargs__args__0=reconciliation).exists():
        consider.using(run_after=timezone.now() + PAUSE).enqueue(reconciliation)


@task(priority=AFTER_OTHER_WORK)
def consider(pk: int) -> None:
    reconciliation = Reconciliation.objects.exclude(current=None).filter(pk=pk).first()
    if reconciliation is None or not _is_due(reconciliation):
        return
    with transaction.atomic():
        verdicts.lock_sources(reconciliation)
        other_work = (Training.objects, Run.objects, reconciliation.batches)
        if any(work.filter(status__in=UNFINISHED).exists() for work in other_work):
            consider_soon(pk)
        else:
            start(reconciliation, None)


def _is_due(reconciliation: Reconciliation) -> bool:
    last = lessons.last_training(reconciliation)
    return lessons.still_needed(reconciliation, last) == 0 or bool(last and pins.staleness(last))


register(Training, train.enqueue)
