"""The records in the engine's own order, which depends on their content alone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray

from matching.engine.arrays import Ints, Pairs
from matching.engine.census import Census
from packs.pack import Pack


@dataclass(frozen=True)
class Lists:
    """Both lists as one frame, the shorter first, so that swapping them changes nothing but their names.

    A record is known by its row here. A pair (a, b) has a from the first list and b from the second;
    when there is one list, it is both, and a < b.

    In an excerpt, the first list is one question and the second is a few records of a list that has a census.
    The question is taken to come from a list like that one.
    """

    records: pl.DataFrame
    positions: Ints  # each record's place in the list as it was given
    sides: dict[str, slice]  # the rows of "left" and of "right", the first list first
    census: Census | None = None  # to be read in an excerpt, and otherwise to be filled
    is_excerpt: bool = False

    @property
    def single(self) -> bool:
        return len(self.sides) == 1

    @property
    def count(self) -> int:
        return self.records.height

    @property
    def first(self) -> slice:
        return next(iter(self.sides.values()))

    @property
    def second(self) -> slice:
        return next(reversed(self.sides.values()))

    @property
    def sizes(self) -> tuple[int, int]:
        if self.census:
            return self.census.size, self.census.size
        return self.first.stop - self.first.start, self.second.stop - self.second.start

    @property
    def side(self) -> Ints:
        """For each record, 0 in the first list and 1 in the second."""
        return (np.arange(self.count) >= self.first.stop).astype(np.int32)

    @property
    def swapped(self) -> bool:
        return next(iter(self.sides)) == "right"

    def has(self, field: str) -> bool:
        return self.records[field].null_count() < self.count

    def both_have(self, field: str) -> bool:
        return all(self.side_has(rows, field) for rows in self.sides.values())

    def side_has(self, rows: slice, field: str) -> bool:
        return self.records[field][rows].null_count() < rows.stop - rows.start

    def counted[Numbers: NDArray[Any]](self, what: str, keys: Iterable[str], here: Numbers, above: int = 0) -> Numbers:
        """Each key's count in the whole lists, given its count `here`. A census keeps the counts `above` this."""
        if self.census is None:
            return here
        if self.is_excerpt:
            known = self.census.counts.get(what, {})
            return cast(Numbers, np.maximum(here, np.array([known.get(key, 0) for key in keys], here.dtype)))
        rising = sorted((n, key) for key, n in zip(keys, here.tolist(), strict=True) if n > above)
        self.census.counts[what] = {key: n for n, key in rising}  # of equal keys, the highest count stands
        return here

    def by_record(self, what: str, find: Callable[[], Ints], of_question: int) -> Ints:
        """A number for each record, which `find` can give only from the whole lists."""
        if self.census and self.is_excerpt:
            return np.insert(self.census.by_record[what][self.positions[self.second]], 0, of_question)
        found = find()
        if self.census:
            self.census.by_record[what] = found[self.second]
        return found

    def fact[T](self, what: str, find: Callable[[], T]) -> T:
        """Plain JSON, which `find` can give only from the whole lists."""
        if self.census is None:
            return find()
        if not self.is_excerpt:
            self.census.facts[what] = find()
        return cast(T, self.census.facts[what])

    def rows(self, side: str, positions: Ints) -> Ints:
        """The rows of the records at these positions of a given list."""
        rows = self.sides["left" if self.single else side]
        return rows.start + np.argsort(self.positions[rows])[positions]

    def as_given(self, a: Ints, b: Ints) -> Pairs:
        """Pairs of rows, as positions in the left and the right list."""
        return (self.positions[b], self.positions[a]) if self.swapped else (self.positions[a], self.positions[b])


def with_made_fields(records: pl.DataFrame, pack: Pack) -> pl.DataFrame:
    """Fill each field that the pack makes from others, such as a full name, wherever it is empty."""
    for field in pack.fields:
        if parts := [name for name in field.made_from if name in records]:
            made = pl.concat_str(parts, separator=" ", ignore_nulls=True).replace("", None)
            given = [pl.col(field.name).cast(pl.String)] if field.name in records else []
            records = records.with_columns(pl.coalesce(*given, made).alias(field.name))
    return records


def in_order(records: pl.DataFrame, pack: Pack) -> pl.DataFrame:
    types = {f.name: pl.Float64 if f.kind in ("latitude", "longitude") else pl.String for f in pack.fields}
    types["id"] = pl.String
    columns = [
        (pl.col(name) if name in records else pl.lit(None)).cast(kind).alias(name) for name, kind in types.items()
    ]
    filled = with_made_fields(records, pack).with_columns(columns).select(*types).with_row_index("position")
    keys = [name for name in dict.fromkeys([*pack.fields_of("area"), *types]) if filled[name].is_not_null().any()]
    return filled.sort(keys, maintain_order=True) if keys else filled


def _comes_first(left: pl.DataFrame, right: pl.DataFrame) -> bool:
    if left.height != right.height:
        return left.height < right.height
    for name in [name for name in left.columns if name != "position"]:
        if (differs := left[name].ne_missing(right[name])).any():
            row = differs.arg_true()[0]
            return repr(left[name][row]) < repr(right[name][row])
    return True


def order_lists(left: pl.DataFrame, right: pl.DataFrame | None, pack: Pack) -> Lists:
    frames = {"left": in_order(left, pack)}
    if right is not None:
        frames["right"] = in_order(right, pack)
        if not _comes_first(*frames.values()):
            frames = dict(reversed(frames.items()))
    ends = np.cumsum([frame.height for frame in frames.values()]).tolist()
    sides = {side: slice(end - frame.height, end) for (side, frame), end in zip(frames.items(), ends, strict=True)}
    records = pl.concat(frames.values()).rechunk()
    return Lists(records.drop("position"), records["position"].to_numpy(), sides)
