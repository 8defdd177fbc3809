"""The records that entries touch in the lists that use their lexicon, and what their words are worth."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from matching.engine.vocabulary.glossary import Glossary, glossary_of
from matching.engine.vocabulary.index import WordIndex
from matching.masking import Mask
from matching.models import Record, RecordList, Source, Status
from packs.changes import Change
from packs.lexicon import Entry
from packs.lexicon import Lexicon as Content
from packs.models import Lexicon
from review.lexicons.models import IndexedList
from review.lexicons.tasks import index_list
from review.models import Reconciliation

EXAMPLES = 6
RETRY_AFTER = timedelta(minutes=1)  # at once, a page that waits for a failing index would ask for it without end


@lru_cache(maxsize=16)
def _read(pk: int, created_at: datetime) -> WordIndex:
    """The time is there because SQLite may give an id out twice."""
    return WordIndex(bytes(IndexedList.objects.values_list("data", flat=True).get(pk=pk)))


def _newest_lists(lexicon: Lexicon) -> list[RecordList]:
    """Of the sources that are reconciled with this lexicon, or of all while none is."""
    using = Reconciliation.objects.filter(lexicon=lexicon)
    sources = Source.objects.filter(pack_name=lexicon.pack)
    if using.exists():
        sources = sources.filter(Q(pk__in=using.values("left_source")) | Q(pk__in=using.values("right_source")))
    return list(RecordList.objects.current().filter(source__in=sources).select_related("source").order_by("pk"))


@dataclass(frozen=True)
class Effect:
    """Of one change."""

    change: Change
    records: int | None  # None while the lists are being indexed
    before: float | None  # the token's distinctiveness; None for areas, which have none
    after: float | None


class Usage:
    """Making one asks a worker for the word indexes that are missing, or that failed a while ago."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.pack_name = lexicon.pack
        self.lists = _newest_lists(lexicon)
        stored = {
            row.record_list_id: row for row in IndexedList.objects.filter(record_list__in=self.lists).defer("data")
        }
        rows = [_retried(stored.get(record_list.pk) or _ask_for(record_list)) for record_list in self.lists]
        self.is_waiting = any(row.is_unfinished for row in rows)
        self.is_ready = all(row.status == Status.DONE for row in rows)
        self.indexes = [_read(row.pk, row.created_at) for row in rows] if self.is_ready else []

    @property
    def size(self) -> int:
        return sum(record_list.size for record_list in self.lists)

    def glossary(self, content: Content) -> Glossary:
        return glossary_of(self.pack_name, content)

    def effects(self, changes: list[Change], before: Content, after: Content) -> list[Effect]:
        old, new = self.glossary(before), self.glossary(after)
        worths = [glossary.worths(change.entry.token for change in changes) for glossary in (old, new)]
        return [
            Effect(
                change,
                self._count(change.entry, new if change.after else old),
                *((None, None) if change.entry.kind.about_areas else worth),
            )
            for change, *worth in zip(changes, *worths, strict=True)
        ]

    def _count(self, entry: Entry, glossary: Glossary) -> int | None:
        return sum(int(index.touched_by(entry, glossary).sum()) for index in self.indexes) if self.is_ready else None

    def examples(self, entry: Entry, content: Content) -> list[Record]:
        """A few of the records that the entry touches, from all over each list."""
        ids = []
        for record_list, index in zip(self.lists, self.indexes, strict=False):
            found = index.touched_by(entry, self.glossary(content)).nonzero()[0]
            ids.append((record_list.first_id + found[:: len(found) // EXAMPLES + 1]).tolist())
        in_turns = [some[n] for n in range(EXAMPLES) for some in ids if n < len(some)]
        records = list(Record.objects.filter(pk__in=in_turns[:EXAMPLES]).order_by("pk"))
        Mask().hide(records)
        return records

    def having(self, phrase: str) -> list[tuple[RecordList, int]]:
        pairs = zip(self.lists, self.indexes, strict=False)
        return [(record_list, int(index.having(phrase).sum())) for record_list, index in pairs]


@transaction.atomic
def _ask_for(record_list: RecordList) -> IndexedList:
    row, is_new = IndexedList.objects.get_or_create(record_list=record_list)
    if is_new:
        index_list.enqueue(row.pk)
    return row


def _retried(row: IndexedList) -> IndexedList:
    now = timezone.now()
    if row.status == Status.FAILED and row.finished_at and row.finished_at <= now - RETRY_AFTER:
        failed = IndexedList.objects.filter(pk=row.pk, status=Status.FAILED)
        with transaction.atomic():
            if failed.update(status=Status.QUEUED, attempt=0, failure="", heartbeat=now, finished_at=None):
                index_list.enqueue(row.pk)
        row.status = Status.QUEUED
    return row
