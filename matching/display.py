"""Records as pages show them, by the pack's fields."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from matching.models import IDS_PER_LIST, Record, RecordList
from packs.pack import Pack

PAGE_SIZE = 50
RESTRICTED = "(restricted)"


def page_of(request: HttpRequest, total: int) -> tuple[Page[int], slice]:
    """For rows whose number is known, which spares counting them."""
    page = Paginator(range(total), PAGE_SIZE).get_page(request.GET.get("page"))
    return page, slice((page.number - 1) * PAGE_SIZE, page.end_index())


def page_showing(record: int) -> int:
    """The page of its list on which the record with this id stands."""
    return record % IDS_PER_LIST // PAGE_SIZE + 1


def page_of_list(request: HttpRequest, stored: RecordList, kind: str | None) -> tuple[Page[int], Iterable[Record]]:
    """All records, or those with a kind of problem. The empty kind stands for any."""
    if kind is None:
        page, window = page_of(request, stored.size)
        shown = stored.first_id + window.start, stored.first_id + window.stop - 1
        return page, Record.objects.filter(pk__range=shown).defer("cells").order_by("pk")
    records = stored.records().defer("cells")
    page, window = page_of(request, stored.problem_counts.get(kind, 0) if kind else stored.with_problems)
    return page, records.exclude(problem_kinds="").filter(problem_kinds__contains=kind)[window]


@dataclass(frozen=True)
class Problem:
    kind: str
    title: str
    outcome: str
    count: int


def problems(stored: RecordList) -> list[Problem]:
    from matching.intake.report import wording

    counts = stored.problem_counts
    return [Problem(kind, *words, counts[kind]) for kind, words in wording(stored.read_with).items() if kind in counts]


def new_fields(stored: RecordList) -> list[str]:
    """The labels of the fields that the source's pack has gained since the list was read."""
    known = {field.name for field in stored.read_with.fields}
    return [field.label for field in stored.source.pack.fields if field.name not in known]


@dataclass(frozen=True)
class Column:
    label: str
    fields: list[str]
    dropped: tuple[str, ...] = ()  # the fields that hold what the reader left out of this column

    def text(self, record: Record) -> str:
        if not record.hidden.isdisjoint(self.fields):
            return RESTRICTED
        if left_out := next(filter(None, map(record.values.get, self.dropped)), None):
            return f"{left_out} (unusable)"
        values = (record.values.get(name) for name in self.fields)
        return ", ".join(f"{value:.5f}" if isinstance(value, float) else value for value in values if value is not None)


def columns(pack: Pack, names: Collection[str]) -> list[Column]:
    """The named fields other than the label, in the pack's order, with all that makes a point as one."""
    point = [*pack.fields_of("latitude"), *pack.fields_of("longitude")]
    dropped = tuple(pack.fields_of("dropped_point"))
    return [
        Column("Point", point, dropped) if field.name in point else Column(field.label, [field.name])
        for field in pack.fields
        if field.name in names and field.name not in (pack.label, *point[1:], *dropped)
    ]


@dataclass(frozen=True)
class Listing:
    label: str
    columns: list[Column]
    rows: list[tuple[Record, list[str]]]

    @property
    def point_positions(self) -> list[int]:
        return [position for position, column in enumerate(self.columns) if len(column.fields) > 1]


def listing(pack: Pack, names: Collection[str], records: Iterable[Record]) -> Listing:
    shown = columns(pack, names)
    rows = [(record, [column.text(record) for column in shown]) for record in records]
    return Listing(pack.field(pack.label).label, shown, rows)


def summary(record: Record, pack: Pack) -> str:
    """What tells a record from its namesakes at a glance: its kind, and its areas from the narrowest."""
    names = [*pack.fields_of("category"), *reversed(pack.fields_of("area"))]
    return " · ".join(filter(None, map(record.values.get, names)))
