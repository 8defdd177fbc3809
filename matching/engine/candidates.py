"""The pairs worth comparing: the union of the channels, each pair with the channels that found it."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from matching.engine.arrays import Ints, Mask, Pairs, join_keys, split_keys


@dataclass(frozen=True)
class Candidates:
    """Sorted by a, then b."""

    a: Ints
    b: Ints
    found_by: Ints  # a bit for each of `channels`
    channels: list[str]

    def found_in(self, channel: str) -> Mask:
        bit = 1 << self.channels.index(channel) if channel in self.channels else 0
        return (self.found_by & bit) > 0

    def counts(self) -> dict[str, int]:
        return {name: int(self.found_in(name).sum()) for name in self.channels}

    def labels(self, at: Ints) -> pl.Series:
        masks, inverse = np.unique(self.found_by[at], return_inverse=True)
        texts = [",".join(name for bit, name in enumerate(self.channels) if mask >> bit & 1) for mask in masks]
        return pl.Series(texts, dtype=pl.String).gather(inverse)


def pair_keys(a: Ints, b: Ints) -> Ints:
    """One number for a pair of rows, whichever is named first."""
    return join_keys(np.minimum(a, b), np.maximum(a, b))


def unite(channels: dict[str, Pairs]) -> Candidates:
    keys = [pair_keys(a[a != b], b[a != b]) for a, b in channels.values()]
    distinct, inverse = np.unique(np.concatenate(keys), return_inverse=True)
    found_by: Ints = np.zeros(len(distinct), np.uint16 if len(keys) <= 16 else np.int64)
    for bit, at in enumerate(np.split(inverse, np.cumsum([len(part) for part in keys[:-1]]))):
        found_by[at] |= 1 << bit
    return Candidates(*split_keys(distinct), found_by, list(channels))
