"""Which stored index serves a target, asking for a new one, and removing those that must not be used."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from matching.models import RecordList, Status
from review.find import memory
from review.find.models import StoredIndex
from review.find.targets import Target, Unknown, target_of, targets

RETRIED_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class Standing:
    usable: StoredIndex | None  # it lags behind the lexicon or the entities if there is a pending one
    pending: StoredIndex | None  # queued, being built, or failed


def request(target: Target, hides: bool) -> Standing:
    """An index that hides is another one only where something is restricted."""
    hides = hides and bool(target.restricted)
    rows = list(StoredIndex.objects.filter(target=target.key, terms=target.terms(hides)).order_by("-pk"))
    lists = [each.pk for each in target.lists]
    wanted = next((row for row in rows if row.state == target.state), None)
    if wanted and wanted.status == Status.DONE:
        return Standing(wanted, None)
    usable = next((row for row in rows if row.status == Status.DONE and set(row.lists) <= set(lists)), None)
    if wanted and wanted.finished_at and wanted.finished_at < timezone.now() - RETRIED_AFTER:
        wanted.delete()
        wanted = None
    # One at a time, or a morning's verdicts would queue an index each.
    return Standing(usable, wanted or next((row for row in rows if row.is_unfinished), None) or _queue(target, hides))


def _queue(target: Target, hides: bool) -> StoredIndex | None:
    from review.find.tasks import build_index

    key = {"target": target.key, "terms": target.terms(hides), "state": target.state}
    try:
        with transaction.atomic():
            lists = [each.pk for each in target.lists]
            row = StoredIndex.objects.create(**key, hides=hides, lists=lists, lexicon_version=target.lexicon_version)
            build_index.enqueue(row.pk)
    except IntegrityError:
        return StoredIndex.objects.filter(**key).first()
    return row


def remove(ids: Collection[int]) -> None:
    if ids:
        StoredIndex.objects.filter(pk__in=ids).delete()
        memory.forget(ids)


def remove_of(lists: Collection[int]) -> None:
    """Every index that holds a record of these lists, that of the entities included."""
    remove([pk for pk, held in StoredIndex.objects.values_list("pk", "lists") if set(held) & set(lists)])


def _is_sound(row: StoredIndex, stored: set[int]) -> bool:
    try:
        return set(row.lists) <= stored and row.terms == target_of(row.target).terms(row.hides)
    except Unknown:
        return False


def refresh() -> None:
    """Each current list has its indexes before anyone asks. The entities keep theirs once they were asked for."""
    rows = list(StoredIndex.objects.all())
    stored = set(RecordList.objects.filter(status=Status.DONE).values_list("pk", flat=True))
    remove([row.pk for row in rows if not _is_sound(row, stored)])
    asked = {(row.target, row.hides) for row in rows}
    for target in targets():
        for hides in {False, bool(target.restricted)}:
            if not target.sweep or (target.key, hides) in asked:
                request(target, hides)
