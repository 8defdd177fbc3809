"""Comparing two records field by field, for people to read."""

from collections.abc import Mapping
from typing import Any

from matching.display import Column, columns
from packs.pack import Pack
from review import maps, search

SAME_SPOT_KM = 0.1


def disagree(column: Column, one: Mapping[str, Any], other: Mapping[str, Any], pack: Pack) -> bool:
    """Both have the field, and differ by more than case, accents, punctuation or a few steps."""
    if len(column.fields) > 1:
        points = maps.point_in(one, pack), maps.point_in(other, pack)
        return bool(points[0] and points[1] and maps.kilometres(points[0], points[1]) > SAME_SPOT_KM)
    texts = one.get(column.fields[0]), other.get(column.fields[0])
    return bool(texts[0] and texts[1] and texts[0] != texts[1] and search.words(texts[0]) != search.words(texts[1]))


def all_columns(pack: Pack) -> list[Column]:
    return [Column(pack.field(pack.label).label, [pack.label]), *columns(pack, [field.name for field in pack.fields])]
