"""Notice that latitude and longitude have changed places, and put them back."""

import polars as pl

from matching.intake.points import read_points
from matching.intake.records import point_cells
from matching.intake.table import Table
from matching.intake.targets import POINT, REVERSED_POINT, Mapping, point_fields
from packs.pack import Pack

SAMPLE = 2_000
FEWEST_POINTS = 5
SQUARES_PER_DEGREE = 10


def swap_points(mapping: Mapping, pack: Pack) -> Mapping:
    """The mapping with latitude and longitude exchanged: the fix to offer."""
    pairs = [(POINT, REVERSED_POINT), point_fields(pack) or ("", "")]
    other = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
    return {other.get(target, target): header for target, header in mapping.items()}


def swapped_in_file(table: Table, mapping: Mapping, pack: Pack) -> bool:
    """Whether many more points are possible the other way round: by their range, or by their hemisphere letters."""
    sample = Table(table.cells.gather_every(table.cells.height // SAMPLE + 1), table.rows, table.options)
    cells = point_cells(sample, mapping, pack)
    if cells is None:
        return False
    usable, if_swapped = (read_points(*order)["latitude"].count() for order in (cells, cells[::-1]))
    return if_swapped > 1.25 * usable + bool(usable)  # one odd point among sound ones is a slip


def swapped_against(records: pl.DataFrame, other: pl.DataFrame, pack: Pack) -> bool:
    """Whether a list's points lie among another list's only when they are swapped.

    Near the equator both orders are possible, and only other points can tell. Either list may be the wrong one.
    """
    names = point_fields(pack)
    if not names or not all(name in frame.columns for name in names for frame in (records, other)):
        return False
    points = records.select(names).drop_nulls()
    points = points.gather_every(points.height // SAMPLE + 1)
    known = _squares(other, *names).drop_nulls().unique().implode()
    near, if_swapped = (int(_squares(points, *order).is_in(known).sum()) for order in (names, names[::-1]))
    return if_swapped >= max(FEWEST_POINTS, points.height / 4, 1.5 * near)


def footprint(records: pl.DataFrame, pack: Pack) -> pl.DataFrame | None:
    """As few of a list's points as `swapped_against` needs of the other list."""
    names = point_fields(pack)
    if not names or names[0] not in records.columns:
        return None
    points = records.select(names).drop_nulls()
    return points.filter(_squares(points, *names).is_first_distinct())


def _squares(points: pl.DataFrame, north: str, east: str) -> pl.Series:
    row, column = ((points[name] * SQUARES_PER_DEGREE).floor() for name in (north, east))
    return row * 360 * SQUARES_PER_DEGREE + column
