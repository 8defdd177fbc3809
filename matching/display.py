"""Records as pages show them, by the pack's fields."""

from collections.abc import Collection
from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from matching.models import Record
from packs.pack import Pack

PAGE_SIZE = 50


def page_of(request: HttpRequest, total: int) -> tuple[Page[int], slice]:
    """For rows whose number is known, which spares counting them."""
    page = Paginator(range(total), PAGE_SIZE).get_page(request.GET.get("page"))
    return page, slice((page.number - 1) * PAGE_SIZE, page.end_index())


@dataclass(frozen=True)
class Column:
    label: str
    fields: list[str]

    def text(self, record: Record) -> str:
        values = (record.values.get(name) for name in self.fields)
        return ", ".join(f"{value:.5f}" if isinstance(value, float) else value for value in values if value is not None)


def columns(pack: Pack, names: Collection[str]) -> list[Column]:
    """The named fields other than the label, in the pack's order, with latitude and longitude as one."""
    point = [*pack.fields_of("latitude"), *pack.fields_of("longitude")]
    return [
        Column("Point", point) if field.name in point else Column(field.label, [field.name])
        for field in pack.fields
        if field.name in names and field.name not in (pack.label, *point[1:])
    ]


def summary(record: Record, pack: Pack) -> str:
    """What tells a record from its namesakes at a glance: its kind, and its areas from the narrowest."""
    names = [*pack.fields_of("category"), *reversed(pack.fields_of("area"))]
    return " · ".join(filter(None, map(record.values.get, names)))
