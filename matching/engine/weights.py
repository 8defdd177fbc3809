"""Evidence to log-odds. Each term has a curve, and the terms' weights add up."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from matching.engine.arrays import Evidence, Floats, Ints, total

MOST_GAIN = 1.0
TAUGHT = "taught."  # and a factor: the term that holds a learned scorer's correction to it
OVERALL = "overall"  # the factor for what a scorer learned that belongs to no one field
TRUST = 20  # twins' worth of belief in a curve's starting shares


@dataclass(frozen=True)
class Curve:
    """A value's weight: straight lines between the weights `at` some values, and level beyond them."""

    at: list[float]
    weight: list[float]
    missing: float = 0.0
    share: list[float] = field(default_factory=list)  # of true pairs, near each of those values
    refit: float = 0.0  # how closely the weights follow the shares that a run finds

    def weigh(self, values: Floats) -> Floats:
        return np.where(np.isnan(values), self.missing, np.interp(values, self.at, self.weight))

    def as_data(self) -> dict[str, Any]:
        return {"at": self.at, "weight": self.weight, "missing": self.missing}

    def locate(self, values: Floats) -> Located:
        rows = np.flatnonzero(~np.isnan(values)).astype(np.int32)
        place = np.interp(values[rows], self.at, np.arange(len(self.at)))
        below = np.minimum(place.astype(np.int8), len(self.at) - 2)
        return Located(rows, below, (place - below).astype(np.float32), len(self.at))

    def surprise(self, twins: Floats) -> Floats:
        """At each value, the log of how much more often these lists' twins have it than twins usually do."""
        usual = np.array(self.share)
        return np.log((twins + TRUST * usual) / (twins.sum() + TRUST) / usual)

    def refitted(self, twins: Floats) -> Curve:
        """What counts against a pair may come to count for nothing, but never for it."""
        start = np.array(self.weight)
        weight = np.minimum(start + self.refit * self.surprise(twins), np.where(start < 0, 0, start + MOST_GAIN))
        best_first = slice(None, None, 1 if start[0] > start[-1] else -1)
        weight[best_first] = np.maximum.accumulate(weight[best_first][::-1])[::-1]
        return replace(self, weight=weight.round(3).tolist())


@dataclass(frozen=True)
class Located:
    """Where on a curve the values that are not missing lie."""

    rows: Ints
    below: Ints
    beyond: Floats
    size: int

    def tally(self, probability: Floats) -> Floats:
        mass = probability[self.rows]
        upper = mass * self.beyond
        return total(self.below, mass - upper, self.size) + total(self.below + 1, upper, self.size)

    def read(self, heights: Floats) -> Floats:
        return heights[self.below] + np.diff(heights)[self.below] * self.beyond


@dataclass(frozen=True)
class Weights:
    """The weights of one run."""

    prior: float  # the log-odds of two records taken at random
    curves: dict[str, Curve]  # by term

    def score(self, evidence: Evidence) -> Floats:
        return self.prior + self.sum(evidence, self.curves)

    def sum(self, evidence: Evidence, terms: Collection[str]) -> Floats:
        found = np.zeros(len(next(iter(evidence.values()))))
        for term in terms:
            if term in evidence and term in self.curves:
                found += self.curves[term].weigh(evidence[term])
        return found

    def as_data(self) -> dict[str, Any]:
        curves = {term: curve.as_data() for term, curve in self.curves.items()}
        return {"prior": self.prior, "curves": curves}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Weights:
        curves = {term: Curve(**curve) for term, curve in data["curves"].items()}
        return cls(data["prior"], curves)


@dataclass(frozen=True)
class Model:
    """A pack's starting weights."""

    base: float
    within_one_list: float  # added to the base, since one list's neighbours look more alike than two lists'
    overlap: float  # how closely the prior follows the overlap that a run finds
    curves: dict[str, Curve]  # by the curve's name
    most_room: float = 1.0  # where a record may have several counterparts, the most that `Overlap.room` can be

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Model:
        return cls(**{**data, "curves": {name: Curve(**curve) for name, curve in data["curves"].items()}})

    def as_data(self) -> dict[str, Any]:
        return asdict(self)
