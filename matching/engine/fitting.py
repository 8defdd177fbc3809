"""Refitting the starting weights to the lists at hand, without labels."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from matching.engine.arrays import Floats, Ints, sigmoid
from matching.engine.comparisons.base import Evidence, crowd_in
from matching.engine.rivals import rival_term
from matching.engine.weights import Model, Weights

ROUNDS = 4
PLAUSIBLE = -7.0  # log-odds below which a pair neither is a twin nor troubles one
FIRST_OVERLAP = 0.5
LEAST_OVERLAP = 0.03  # below it, fewer twins would mean lower odds and so fewer twins, until none were left
MOST_PARTNERS = 5
LEEWAY = 0.05  # even lists that overlap wholly leave this share of a record's chances to having no counterpart


@dataclass(frozen=True)
class Overlap:
    twins: float  # records of a list that have a counterpart
    partners: float = 1.0  # how many each of them has
    room: float = 0.0  # a record's odds of a further counterpart, as a share of its odds of the first


@dataclass(frozen=True)
class Setting:
    """What weighing needs to know of the lists, beside the evidence."""

    sizes: tuple[int, int]
    single: bool
    one_to_one: bool
    curves: dict[str, str]  # the name of each term's curve
    most_room: float = 1.0

    @property
    def crowd(self) -> float:
        return crowd_in(self.sizes)

    @property
    def first_guess(self) -> Overlap:
        return Overlap(FIRST_OVERLAP * min(self.sizes), room=0.0 if self.one_to_one else self.most_room)

    def prior_odds(self, overlap: Overlap) -> float:
        """The log of a record's odds of having a counterpart, before its rivals are heard."""
        shares = (max(overlap.twins, LEAST_OVERLAP * min(self.sizes)) + 0.5) / (np.array(self.sizes) + 1.0)
        free = np.maximum(1 - shares * (1 - overlap.room), LEEWAY)
        return float(np.log(shares * overlap.partners).mean() - np.log(free).sum())

    def measure(self, a: Ints, b: Ints, probability: Floats) -> tuple[Overlap, Floats]:
        """The overlap that these pairs show, and their probabilities with no record counted more than once."""
        if self.one_to_one or not len(a):
            return replace(self.first_guess, twins=round(float(probability.sum()), 2)), probability
        partners = np.bincount(np.append(a, b), np.append(probability, probability))
        paired, records = np.minimum(partners, 1).sum(), self.sizes[0] if self.single else sum(self.sizes)
        each = (np.minimum(partners, MOST_PARTNERS).sum() + 1.5) / (paired + 1)
        rate = (each - 1) * (1 + 1 / each)  # of the Poisson distribution that has this mean once its zeros are left out
        room = np.expm1(rate) * max(records - paired + 1, LEEWAY * records) / (paired + 1)
        found = Overlap(
            *(round(float(x), 4) for x in (paired / (1 if self.single else 2), each, min(room, self.most_room)))
        )
        return found, probability / np.maximum(np.maximum(partners[a], partners[b]), 1)


def weights_for(model: Model, setting: Setting, overlap: Overlap | None = None) -> Weights:
    overlap = overlap or setting.first_guess
    at_random = float(model.curves["narrows"].weigh(np.array([setting.crowd]))[0])
    prior = (
        model.base + setting.single * model.within_one_list + model.overlap * setting.prior_odds(overlap) - at_random
    )
    return Weights(round(prior, 3), {term: model.curves[name] for term, name in setting.curves.items()})


@dataclass(frozen=True)
class Fit:
    weights: Weights
    overlap: Overlap
    tallies: dict[str, Floats]  # by term, how many of them lie near each value of its curve
    reconsidered: Evidence


def refit(
    model: Model,
    setting: Setting,
    a: Ints,
    b: Ints,
    evidence: Evidence,
    start: Floats,
    vouched: Floats,
    reconsider: Callable[[Ints, Ints, Floats], Evidence],
) -> Fit:
    """Expectation maximisation: find the likely twins, see what they are like, and weigh again.

    `start` has the pairs' scores under the starting weights, and `vouched` how far each may teach the run.
    Half way, the comparisons get to see the likely twins.
    """
    weights = first = weights_for(model, setting)
    rows = np.flatnonzero(start > PLAUSIBLE)
    x, y, fixed = a[rows], b[rows], start[rows] - first.prior
    located = {term: curve.locate(evidence[term][rows]) for term, curve in first.curves.items() if curve.refit}
    vouched = vouched[rows]
    overlap = setting.first_guess
    for round_ in range(ROUNDS):
        score = fixed + weights.prior
        for term, where in located.items():
            score[where.rows] += where.read(np.subtract(weights.curves[term].weight, first.curves[term].weight))
        probability = sigmoid(score + rival_term(x, y, score, overlap.room))
        likely = probability * np.minimum(2 * probability, 1) ** 2 * vouched
        overlap, believed = setting.measure(x, y, likely)
        tallies = {term: where.tally(believed) for term, where in located.items()}
        if round_ == ROUNDS // 2:
            reconsidered = reconsider(x, y, believed)
            fixed += sum(first.curves[term].weigh(values) for term, values in reconsidered.items())
        curves = first.curves | {term: first.curves[term].refitted(tally) for term, tally in tallies.items()}
        weights = Weights(weights_for(model, setting, overlap).prior, curves)
    everywhere: Evidence = {term: np.full(len(a), np.nan, np.float32) for term in reconsidered}
    for term, values in reconsidered.items():
        everywhere[term][rows] = values
    return Fit(weights, overlap, tallies, everywhere)
