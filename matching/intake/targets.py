"""What a column can be mapped to: the id, a field of the pack, or several fields that share one cell."""

from packs.errors import InputError
from packs.pack import Pack

Mapping = dict[str, str]
"""From a target to the header of the column that holds it."""

ID = "id"
POINT = "point"
REVERSED_POINT = "reversed_point"
PATH = "path"


def point_fields(pack: Pack) -> tuple[str, str] | None:
    """The names of the latitude and the longitude, if the pack has a point."""
    return next(zip(pack.fields_of("latitude"), pack.fields_of("longitude"), strict=False), None)


def mapping_targets(pack: Pack) -> list[tuple[str, str, bool]]:
    """Each target, its label, and whether it is required. A hierarchy path can stand in for the pack's label."""
    fields = pack.given_fields
    targets = [(ID, "Id", False), *((field.name, field.label, field.required) for field in fields)]
    if point_fields(pack):
        targets += [(POINT, "Point in one cell", False), (REVERSED_POINT, "Point in one cell, longitude first", False)]
    if pack.fields_of("area"):
        targets.append((PATH, "Hierarchy as one path", False))
    return targets


def check_mapping(mapping: Mapping, headers: list[str], pack: Pack) -> None:
    targets = {target: label for target, label, _ in mapping_targets(pack)}
    for target, header in mapping.items():
        if target not in targets:
            raise InputError(f"There is no field {target!r}. The fields are: {', '.join(targets)}.")
        if header not in headers:
            raise InputError(f"The file has no column {header!r}. {_list(headers)}")
    for field in pack.fields:
        is_given = any(name in mapping for name in (field.name, *field.made_from))
        if field.required and not is_given and not (field.name == pack.label and PATH in mapping):
            raise InputError(f"No column is mapped to {field.label.lower()}, which is required. {_list(headers)}")


def _list(headers: list[str], shown: int = 30) -> str:
    more = f" and {len(headers) - shown:,} more" if len(headers) > shown else ""
    return f"The columns are: {', '.join(header[:60] for header in headers[:shown])}{more}."
