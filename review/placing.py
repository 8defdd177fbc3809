"""What a case takes from its record once, for pages to filter, map and search by."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

import polars as pl

from matching import storage
from matching.intake.targets import point_fields
from packs.pack import Pack
from review import search
from review.areas import Node
from review.maps import Grid
from review.models import Area, Round

NOT_GIVEN = "(not given)"
LONGEST_NAME = 80
STRAY_SHARE = 0.002  # of the points on each side, which may lie off the dashboard's map

Path = tuple[str, ...]


class Place(NamedTuple):
    area: int
    latitude: float | None
    longitude: float | None
    square: int | None
    words: str


def left_out(round: Round) -> dict[str, list[str]]:
    """By side, the restricted fields that a case would take. Everyone shares the cases, so they take none."""
    pack = round.run.pack
    taken = {*_searched(pack), *pack.number_fields}
    found = {side: sorted(taken.intersection(listed.restricted_fields)) for side, listed in round.sides.items()}
    return {side: names for side, names in found.items() if names}


def _searched(pack: Pack) -> list[str]:
    return [pack.label, "id", *(name for kind in ("names", "code", "area") for name in pack.fields_of(kind))]


def place(round: Round, counterparts: Mapping[int, int]) -> tuple[dict[int, Place], list[Node]]:
    """By subject, with the tree of areas. Sets the round's `grid` and `left_out`, and stores nothing."""
    pack, round.left_out = round.run.pack, left_out(round)
    frames = {
        side: storage.load(record_list, pack).drop(round.left_out.get(side, ()), strict=False)
        for side, record_list in round.sides.items()
    }
    area_of, areas = _number_areas(_paths(round, frames, counterparts))
    records = pl.concat(frames.values(), how="diagonal")
    names = point_fields(pack) or ("latitude", "longitude")
    latitudes, longitudes = (records.get_column(name, default=pl.Series([None] * records.height)) for name in names)
    grid = _grid(latitudes, longitudes)
    round.grid = asdict(grid) if grid else None
    texts = records.select(
        pl.concat_str(
            [name for name in dict.fromkeys(_searched(pack)) if name in records], separator=" ", ignore_nulls=True
        )
    )
    return {
        subject: Place(area_of[subject], north, east, grid.square(north, east) if grid else None, search.words(text))
        for subject, north, east, text in zip(records["subject"], latitudes, longitudes, texts.to_series(), strict=True)
    }, areas


def _grid(latitudes: pl.Series, longitudes: pl.Series) -> Grid | None:
    if not (latitudes.count() and longitudes.count()):
        return None
    edges: list[Any] = [
        numbers.quantile(share, "nearest")
        for share in (STRAY_SHARE, 1 - STRAY_SHARE)
        for numbers in (latitudes, longitudes)
    ]
    return Grid.covering(*edges)


def _paths(
    round: Round, frames: dict[str, pl.DataFrame], counterparts: Mapping[int, int]
) -> dict[str, dict[int, Path]]:
    """In a list without areas, a record takes that of its best candidate, so that a team can still share the queue."""
    pack = round.run.pack
    paths: dict[str, dict[int, Path]] = {}
    for side, frame in frames.items():
        present = [name for name in pack.fields_of("area") if name in frame and frame[name].count()]
        if levels := [name for name in present if pack.field(name).identifying] or present:
            names = pl.col(levels).str.slice(0, LONGEST_NAME).str.replace_all("›", ">").fill_null(NOT_GIVEN)
            spelt_alike = frame.select(names).select(
                pl.col(n).first().over(pl.col(n).str.to_lowercase()) for n in levels
            )
            paths[side] = dict(zip(frame["subject"], spelt_alike.rows(), strict=True))
    known = next(iter(paths.values()), {})
    unknown = (NOT_GIVEN,) if known else ()
    return {
        side: paths.get(side) or {own: known.get(counterparts.get(own, 0), unknown) for own in frame["subject"]}
        for side, frame in frames.items()
    }


def _number_areas(paths: dict[str, dict[int, Path]]) -> tuple[dict[int, int], list[Node]]:
    nodes = sorted(
        {(side, node) for side in paths for path in set(paths[side].values()) for node in _lineage(path)},
        key=lambda node: (node[0], [(name == NOT_GIVEN, name.casefold(), name) for name in node[1]]),
    )
    number = {node: index for index, node in enumerate(nodes)}
    last = {(side, ancestor): number[side, path] for side, path in nodes for ancestor in _lineage(path)}
    rows = [
        Node(side, number[side, path], last[side, path], len(path), Area.SEPARATOR.join(path)) for side, path in nodes
    ]
    return {subject: number[side, path] for side in paths for subject, path in paths[side].items()}, rows


def _lineage(path: Path) -> Iterator[Path]:
    return (path[:depth] for depth in range(len(path) + 1))
