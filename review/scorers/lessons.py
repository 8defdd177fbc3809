"""The verdicts that a scorer may learn from, and when there are enough new ones."""

import math

from review.models import Answer, Origin, Reconciliation, Verdict, VerdictQuerySet
from review.scorers.models import Training

FIRST_AT = 25
GROWTH = 0.2
LEAST_NEW = 10


def given(reconciliation: Reconciliation) -> VerdictQuerySet:
    """With the undoings. Bulk verdicts echo the engine, so they teach nothing."""
    binding = Verdict.objects.between(reconciliation.left_source_id, reconciliation.right_source_id)
    return binding.exclude(origin=Origin.BULK).exclude(answer=Answer.UNSURE)


def last_training(reconciliation: Reconciliation) -> Training | None:
    """Whatever became of it, so that one that fails or is cancelled does not start again at once."""
    return reconciliation.trainings.filter(tried=None).defer("report").order_by("pk").last()


def still_needed(reconciliation: Reconciliation, last: Training | None) -> int:
    """How many more verdicts start a training."""
    if last is None:
        return FIRST_AT - given(reconciliation).in_force()[:FIRST_AT].count()
    step = max(FIRST_AT - last.verdicts, LEAST_NEW, math.ceil(GROWTH * last.verdicts))
    return step - given(reconciliation).filter(pk__gt=last.known_up_to)[:step].count()


def undone_since(training: Training) -> int:
    undoings = given(training.reconciliation).filter(pk__gt=training.known_up_to, replaces__lte=training.known_up_to)
    return undoings.exclude(replaces__answer=Answer.UNSURE).exclude(replaces__origin=Origin.BULK).count()


def learned_up_to(scorer: int, reconciliation: Reconciliation) -> int:
    """The newest verdict about these sources that the scorer may have learned from, here or elsewhere."""
    origin = Training.objects.filter(scorer=scorer, tried=None).select_related("reconciliation").defer("report").first()
    return origin.known_up_to if origin and {*origin.reconciliation.sources} == {*reconciliation.sources} else 0
