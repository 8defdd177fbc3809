"""Refitting the starting weights to the lists at hand, without labels."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from matching.engine.arrays import Floats, Ints, sigmoid
from matching.engine.comparisons.base import Evidence
from matching.engine.rivals import rival_term
from matching.engine.weights import Model, Weights

ROUNDS = 4
PLAUSIBLE = -7.0  # log-odds below which a pair neither is a twin nor troubles one
FIRST_OVERLAP = 0.5
LEEWAY = 0.05  # even lists that overlap wholly leave this share of a record's chances to having no counterpart


@dataclass(frozen=True)
class Setting:
    """What weighing needs to know of the lists, beside the evidence."""

    sizes: tuple[int, int]
    single: bool
    one_to_one: bool
    curves: dict[str, str]  # the name of each term's curve

    @property
    def crowd(self) -> float:
        return float(np.log(np.maximum(self.sizes, 1)).mean())

    def overlap(self, twins: float) -> float:
        """The log of a record's odds of having a counterpart, if the lists hold this many true pairs."""
        twins, sizes = twins + 0.5, np.array(self.sizes) + 1.0
        if self.single:
            return float(np.log(min(2 * twins / sizes[0], 4)))
        free = np.maximum(1 - twins / sizes, LEEWAY) if self.one_to_one else np.ones(2)
        return float(np.log(twins) - np.log(sizes).mean() - np.log(free).sum())

    def rivals(self, a: Ints, b: Ints, score: Floats) -> Floats:
        return rival_term(a, b, score) if self.one_to_one else np.zeros(len(a))


def weights_for(model: Model, setting: Setting, twins: float | None = None) -> Weights:
    twins = FIRST_OVERLAP * min(setting.sizes) if twins is None else twins
    at_random = float(model.curves["narrows"].weigh(np.array([setting.crowd]))[0])
    prior = model.base + setting.single * model.within_one_list + model.overlap * setting.overlap(twins) - at_random
    return Weights(round(prior, 3), {term: model.curves[name] for term, name in setting.curves.items()})


@dataclass(frozen=True)
class Fit:
    weights: Weights
    twins: float  # how many true pairs the lists seem to hold
    tallies: dict[str, Floats]  # by term, how many of them lie near each value of its curve
    reconsidered: Evidence


def refit(
    model: Model,
    setting: Setting,
    a: Ints,
    b: Ints,
    evidence: Evidence,
    start: Floats,
    reconsider: Callable[[Ints, Ints, Floats], Evidence],
) -> Fit:
    """Expectation maximisation: find the likely twins, see what they are like, and weigh again.

    `start` has the pairs' scores under the starting weights. Half way, the comparisons get to see the likely twins.
    """
    weights = first = weights_for(model, setting)
    rows = np.flatnonzero(start > PLAUSIBLE)
    x, y, fixed = a[rows], b[rows], start[rows] - first.prior
    located = {term: curve.locate(evidence[term][rows]) for term, curve in first.curves.items() if curve.refit}
    for round_ in range(ROUNDS):
        score = fixed + weights.prior
        for term, where in located.items():
            score[where.rows] += where.read(np.subtract(weights.curves[term].weight, first.curves[term].weight))
        probability = sigmoid(score + setting.rivals(x, y, score))
        twins = round(float(probability.sum()), 2)
        tallies = {term: where.tally(probability) for term, where in located.items()}
        curves = first.curves | {term: first.curves[term].refitted(tally) for term, tally in tallies.items()}
        weights = Weights(weights_for(model, setting, twins).prior, curves)
        if round_ == ROUNDS // 2:
            everywhere = np.zeros(len(a))
            everywhere[rows] = probability
            reconsidered = reconsider(a, b, everywhere)
            fixed += sum(first.curves[term].weigh(values[rows]) for term, values in reconsidered.items())
    return Fit(weights, twins, tallies, reconsidered)
