"""Pairs to evidence, through the comparisons that the pack declares."""

from functools import reduce

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask, dense, in_threads, join_keys
from matching.engine.comparisons import KINDS
from matching.engine.comparisons.base import Batch, Evidence, crowd_in
from matching.engine.scene import Scene

BATCH = 50_000
DECIMALS = 3


def select(evidence: Evidence, which: Ints | Mask | slice) -> Evidence:
    return {term: values[which] for term, values in evidence.items()}


def batches(count: int) -> list[slice]:
    return [slice(start, start + BATCH) for start in range(0, max(count, 1), BATCH)]


def _rounded(evidence: Evidence) -> Evidence:
    return {term: values.astype(np.float32).round(DECIMALS) for term, values in evidence.items()}


class Comparer:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        for spec in scene.pack.comparisons:
            KINDS[spec["kind"]].prepare(scene)
        spread = map if scene.lists.is_excerpt else in_threads
        self.comparisons = list(spread(lambda spec: KINDS[spec["kind"]](spec, scene), scene.pack.comparisons))
        self.curves = {term: curve for c in self.comparisons for term, curve in c.curves().items()}

    def compare(self, a: Ints, b: Ints) -> Evidence:
        batch = Batch(a, b, (a, b), np.full(len(a), crowd_in(self.scene.lists.sizes)))
        for comparison in self.comparisons:
            comparison.compare(batch)
        return _rounded(batch.evidence)

    def vouched(self, evidence: Evidence) -> Floats:
        """How far each pair may teach the run: as far as any comparison vouches for it, or wholly if none can."""
        shares = [share for c in self.comparisons if (share := c.vouches(evidence)) is not None]
        return np.maximum.reduce(shares) if shares else np.ones(len(next(iter(evidence.values()))))

    def likeness(self) -> Ints:
        """By record, a number that it shares with its duplicates in its own list."""
        keys = [key for c in self.comparisons if (key := c.likeness()) is not None]
        if not keys:
            return np.arange(self.scene.lists.count)
        return reduce(lambda one, other: join_keys(dense(one), dense(other)), keys)

    def reconsider(self, a: Ints, b: Ints, probability: Floats) -> Evidence:
        parts = in_threads(lambda comparison: _rounded(comparison.reconsider(a, b, probability)), self.comparisons)
        return {term: values for part in parts for term, values in part.items()}
