"""What a similarity is worth in these lists, where no weights were fitted for it.

A record seldom has two counterparts, so its second-best neighbour shows how far a stranger can lead the rest. A lead
that best neighbours often have and second-best ones seldom do marks twins, however loose the wording.
"""

import numpy as np

from matching.engine.arrays import Floats, Ints, Pairs, earlier_equals, total
from matching.engine.lists import Lists
from matching.engine.weights import Curve

ENOUGH_RECORDS = 20  # in each list
RUNNER_UP = 0.75  # a pair's lead is its similarity less this share of its records' best with any other
BANDS = 8
PADDING = 3.0  # imagined strangers in each band
BY_CHANCE = 2.0  # even among strangers, so many more best neighbours than second-best ones lie in a high band


class Lift:
    """What to add to the `weight` that pairs like these neighbours have so far. It is never less than 0."""

    def __init__(self, lists: Lists, neighbours: Pairs, alike: Floats, weight: Floats) -> None:
        known = np.flatnonzero(~np.isnan(alike))
        known = known[np.argsort(-alike[known], kind="stable")]
        ends, pairs = np.stack(neighbours, axis=1)[known], np.repeat(known, 2)
        records, others = ends.ravel(), ends[:, ::-1].ravel()
        place = earlier_equals(records)
        self.top = np.zeros((3, lists.count))  # each record's three best similarities
        self.top[place[place < 3], records[place < 3]] = alike[pairs[place < 3]]
        self.curve = Curve([0, 1], [0, 0])
        best, second = place == 0, place == 1
        if lists.census or min(*lists.sizes, best.sum()) < ENOUGH_RECORDS:
            return
        leads = self._lead(records, others, alike[pairs])
        leads[second] += RUNNER_UP / 2 * (self.top[0] - self.top[2])[records[second]]  # as if the best were not there
        self.curve = _curve(leads[best], leads[second], weight[pairs[best]], float(np.log(lists.sizes).mean()))

    def _lead(self, a: Ints, b: Ints, alike: Floats) -> Floats:
        one, other = (np.where(alike >= self.top[0, end], self.top[1, end], self.top[0, end]) for end in (a, b))
        return alike - RUNNER_UP * (one + other) / 2

    def of(self, a: Ints, b: Ints, alike: Floats) -> Floats:
        return self.curve.weigh(self._lead(a, b, alike))


def _curve(best: Floats, second: Floats, weight: Floats, crowd: float) -> Curve:
    edges = np.unique(np.quantile(best, np.arange(BANDS) / BANDS, method="lower"))
    band, other = (np.searchsorted(edges, leads, side="right") - 1 for leads in (best, second))
    bests, seconds = np.bincount(band), np.bincount(other[other >= 0], minlength=len(edges)) + PADDING
    twins = np.maximum(bests - BY_CHANCE * seconds, 0)
    worth = crowd + np.log(np.maximum(twins / max(twins.sum(), 1) / (seconds / len(best)), 1e-3))
    at, so_far = (total(band, values, len(edges)) / bests for values in (best, weight))
    lifts = np.maximum(np.maximum.accumulate(worth) - so_far, 0) * np.maximum.accumulate(twins > 0)
    return Curve([float(edges[0]) - 1e-3, *at], [0, *lifts])
