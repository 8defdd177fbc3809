"""Guess which column holds what."""

import polars as pl

from matching.intake.headers import vocabulary
from matching.intake.paths import looks_like_paths
from matching.intake.points import looks_like_points
from matching.intake.table import Table
from matching.intake.targets import ID, PATH, POINT, REVERSED_POINT, Mapping, mapping_targets, point_fields
from packs.pack import Pack

SAMPLE = 200
DISTINCT_ENOUGH = 0.9  # the share of rows that a code must tell apart to serve as their id
CATEGORY_REPEATS = 20  # rows for each value, from which a code is that of a type or an area


def guess_mapping(table: Table, pack: Pack) -> Mapping:
    """Each target in the pack's order takes the best column that is left."""
    known = vocabulary(pack)
    meanings = {
        header: {
            target: rank
            for title in reversed(table.titles.get(header, [header]))
            for target, rank in known.meanings(title).items()
        }
        for header in table.cells.columns
    }
    point = set(point_fields(pack) or ())
    codes = [field.name for field in pack.fields if field.kind == "code" and field.identifying]
    mapping: Mapping = {}
    for target, _, _ in mapping_targets(pack):
        if target in (POINT, REVERSED_POINT) and (point <= mapping.keys() or POINT in mapping):
            continue
        free = [header for header in meanings if target in meanings[header] and header not in mapping.values()]
        if target in codes:
            free = [header for header in free if not _is_category(table.cells[header])]
        free.sort(key=lambda header: (not table.cells[header].count(), meanings[header][target]))
        if header := next((header for header in free if _fits(target, table.cells[header])), None):
            mapping[target] = header

    if len(halves := point & mapping.keys()) == 1 and len(mapping[half := halves.pop()]) == 1:
        del mapping[half]  # an X without a Y is not a longitude
    label = mapping.get(pack.label)
    if label and PATH not in mapping and pack.fields_of("area") and _fits(PATH, table.cells[label]):
        mapping[PATH] = mapping.pop(pack.label)
    keys = (code for code in map(mapping.get, codes) if code and _tells_apart(table.cells[code]))
    if ID not in mapping and (key := next(keys, None)):
        mapping[ID] = key
    return mapping


def _fits(target: str, column: pl.Series) -> bool:
    """Headers such as "Location" and "Path" mean many things, so their cells must agree."""
    if target not in (POINT, REVERSED_POINT, PATH):
        return True
    filled = column.drop_nulls()
    sample = filled.gather_every(len(filled) // SAMPLE + 1)
    return looks_like_paths(sample.to_list()) if target == PATH else looks_like_points(sample)


def _is_category(column: pl.Series) -> bool:
    """A placeholder may fill most rows of a true code, so the commonest value is left out."""
    counts = column.drop_nulls().unique_counts().sort(descending=True)[1:]
    return counts.sum() > CATEGORY_REPEATS * len(counts)


def _tells_apart(column: pl.Series) -> bool:
    return column.drop_nulls().n_unique() >= DISTINCT_ENOUGH * len(column)
