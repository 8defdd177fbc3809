"""Which of a pack's fields come from columns that are restricted."""

from collections.abc import Collection, Iterable

from matching.intake.targets import PATH, POINT, REVERSED_POINT, Mapping
from packs.pack import Pack

POINT_KINDS = ("latitude", "longitude", "dropped_point")


def restricted_columns(marked: Collection[str], headers: Iterable[str]) -> list[str]:
    """The headers that are marked, in whatever case the next export writes them."""
    folded = {header.casefold() for header in marked}
    return [header for header in headers if header.casefold() in folded]


def restricted_fields(marked: Collection[str], mapping: Mapping, pack: Pack) -> list[str]:
    """Those that are read, split or made from a marked column, in the pack's order. A point counts as a whole."""
    columns = restricted_columns(marked, mapping.values())
    found = {target for target, header in mapping.items() if header in columns}
    point = {field.name for field in pack.fields if field.kind in POINT_KINDS}
    if found & {POINT, REVERSED_POINT, *point}:
        found |= point
    if PATH in found:
        found |= {name for name in (pack.label, *pack.fields_of("area")) if name not in mapping}
    while made := {field.name for field in pack.fields if found.intersection(field.made_from)} - found:
        found |= made
    return [field.name for field in pack.fields if field.name in found]
