"""Whole-column building blocks that the stages share."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Mask = NDArray[np.bool_]
type Pairs = tuple[Ints, Ints]
type Evidence = dict[str, Floats]
"""Each term's value for each pair. NaN is missing."""

FEW = 1_000  # texts, below which plain Python is quicker than setting up a query
PART = 5_000


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(os.environ.get("ARCHE_THREADS") or min(cores, 8))


def padded(values: NDArray[Any], missing: float = -1) -> NDArray[Any]:
    """With one more at the end, which is what the code of a missing value, -1, looks up."""
    return np.concatenate((values, [missing]))


def in_threads[T, U](work: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """`work` applied to each item, in order. Work that has not begun is dropped if the caller stops."""
    pool = ThreadPoolExecutor(thread_count())
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def in_parts(work: Callable[[pl.Series], pl.Series], texts: pl.Series) -> pl.Series:
    """For work that treats each text by itself, which polars would do on one core."""
    if len(texts) < 2 * PART:
        return work(texts)
    size = max(len(texts) // (2 * thread_count()) + 1, PART)
    return pl.concat(in_threads(work, (texts[start : start + size] for start in range(0, len(texts), size))))


def spans(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every position in every span, each with the number of its span."""
    owner = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return owner, np.arange(len(owner), dtype=np.int32) + (starts - (np.cumsum(sizes) - sizes)).astype(np.int32)[owner]


def cross(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """For groups of these sizes, every member of the first with every member of the second."""
    group, place = spans(np.zeros(len(first), np.int32), first * second)
    row, column = np.divmod(place, second[group])
    return group, row, column


@dataclass(frozen=True)
class Groups:
    """Consecutive runs of items, such as each name's words."""

    starts: Ints
    sizes: Ints

    @classmethod
    def of(cls, sorted_owners: Ints, count: int) -> Groups:
        sizes = np.bincount(sorted_owners, minlength=count).astype(np.int32)
        return cls((np.cumsum(sizes) - sizes).astype(np.int32), sizes)

    def items(self, groups: Ints) -> tuple[Ints, Ints]:
        """Each item of each of `groups`, with its place in `groups`."""
        return spans(self.starts[groups], self.sizes[groups])


def codes(texts: pl.Series) -> tuple[Ints, pl.Series]:
    """Each text's number among the sorted distinct texts, or -1 for null, and those texts."""
    if len(texts) < FEW:
        distinct = pl.Series(texts.name, sorted(set(texts.to_list()) - {None}), texts.dtype)
    else:
        distinct = texts.drop_nulls().unique().sort()
    return lookup(texts, distinct), distinct


def lookup(texts: pl.Series, distinct: pl.Series) -> Ints:
    """Each text's position in `distinct`, or -1."""
    if len(texts) + len(distinct) < FEW:
        places = {text: place for place, text in enumerate(distinct.to_list())}
        return np.array([places.get(text, -1) for text in texts.to_list()], np.int32)
    table = distinct.to_frame("text").with_row_index("code")
    found = texts.to_frame("text").join(table, on="text", how="left", maintain_order="left")
    return found["code"].cast(pl.Int32).fill_null(-1).to_numpy()


def among(texts: pl.Series, wanted: Collection[str]) -> Mask:
    if len(texts) < FEW:
        return np.array([text in wanted for text in texts.to_list()], bool)
    return texts.is_in(list(wanted)).fill_null(False).to_numpy()


def renamed(texts: pl.Series, names: Mapping[str, str]) -> pl.Series:
    if len(texts) < FEW:
        return pl.Series(texts.name, [names.get(text, text) for text in texts.to_list()], pl.String)
    return texts.replace(names)


def dense(keys: Ints) -> Ints:
    """The keys renumbered from 0, in their order."""
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)


def join_keys(high: Ints, low: Ints) -> Ints:
    """Two numbers, the second not negative, as one that sorts as they do."""
    return (high.astype(np.int64) << 32) | low


def split_keys(keys: Ints) -> Pairs:
    return (keys >> 32).astype(np.int32), (keys & 0xFFFFFFFF).astype(np.int32)


def find(sorted_keys: Ints, keys: Ints) -> Ints:
    """Each key's position in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    at = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[at] == keys, at, -1)


def repeats(keys: Ints) -> Ints:
    """How often each key occurs."""
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse]


def scramble(numbers: Ints) -> NDArray[np.uint64]:
    """A fixed hash (SplitMix64's finaliser), the same on every machine."""
    mixed = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


def bag_codes(owner: Ints, items: Ints, count: int) -> Ints:
    """A number for each owner, equal where the owners have the same items in any order; -1 for none."""
    sums = np.zeros(count, np.uint64)
    np.add.at(sums, owner, scramble(items))
    return np.where(sums == 0, -1, dense(sums))


def largest(owner: Ints, values: Floats, count: int, least: float = 0.0) -> Floats:
    """Each owner's largest value."""
    best = np.full(count, least, values.dtype)
    np.maximum.at(best, owner, values)
    return best


def total(owner: Ints, values: Floats | Mask, count: int) -> Floats:
    return np.bincount(owner, values, count).astype(np.float64, copy=False)


def earlier_equals(keys: Ints) -> Ints:
    """For each key, which is not negative, how often it has occurred before."""
    owner, order = split_keys(np.sort(join_keys(keys, np.arange(len(keys)))))
    counts = np.empty(len(keys), np.int32)
    counts[order] = np.arange(len(keys)) - Groups.of(owner, 0).starts[owner]
    return counts


def components(a: Ints, b: Ints, count: int) -> Ints:
    """Each node's lowest-numbered fellow in the graph with the edges a-b."""
    root = np.arange(count, dtype=np.int32)
    while (apart := root[a] != root[b]).any():
        a, b = root[a[apart]], root[b[apart]]
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while ((higher := root[root]) != root).any():
            root = higher
    return root


def pairs_within(group: Ints) -> Pairs:
    """Every two items of one group, the lower first."""
    order = np.argsort(group, kind="stable").astype(np.int32)
    groups = Groups.of(group, len(group))
    after = np.arange(1, len(order) + 1)
    first, second = spans(after, (groups.starts + groups.sizes)[group[order]] - after)
    return order[first], order[second]


def sigmoid(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(log_odds, -40, 40)))
