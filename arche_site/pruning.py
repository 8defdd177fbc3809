"""Deleting the pairs of old runs. A run keeps its pins and its counts, and verdicts keep what was seen."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arche_site.audit.log import record
from arche_site.models import Pruning
from matching import storage
from matching.models import UNFINISHED, RecordList, Status
from review import rounds, verdicts
from review.models import Comparison, Round

ABANDONED = [Status.FAILED, Status.CANCELLED]


def _in_use(round: Round) -> bool:
    comparisons = Comparison.objects.filter(Q(earlier=round) | Q(later=round), status__in=UNFINISHED)
    return (
        Round.objects.filter(pk=round.pk, current_of__isnull=False).exists()
        or round.audits.exclude(status__in=ABANDONED).exists()
        or round.replays.filter(status__in=UNFINISHED).exists()
        or comparisons.exists()
    )


def old_rounds(keep: int, age: timedelta) -> list[Round]:
    done = Round.objects.filter(run__status=Status.DONE)
    old = done.filter(run__pruning=None, run__finished_at__lte=timezone.now() - age)
    return [
        round
        for round in old.select_related("reconciliation").order_by("pk")
        if done.filter(reconciliation=round.reconciliation, number__gt=round.number).count() >= keep
        and not _in_use(round)
    ]


@transaction.atomic
def mark(round: Round) -> bool:
    """Before any pair goes, so that no page takes the rest of them for the whole."""
    verdicts.lock_sources(round.reconciliation)
    if _in_use(round):
        return False
    Pruning.objects.get_or_create(run_id=round.pk)
    record("Run pruned", f"{round} of {round.reconciliation}")
    return True


def sweep_up() -> None:
    """The rows of marked runs, and any that failed work could not discard because the disk was full.

    The lists of a deleted source are left to its erasure, which keeps the subjects that verdicts name.
    """
    for round in Round.objects.filter(Q(run__pruning__isnull=False) | Q(run__status__in=ABANDONED)):
        rounds.discard(round)
    for record_list in RecordList.objects.filter(status__in=ABANDONED, source__is_deleted=False):
        storage.discard(record_list)
