"""Which pairs a verdict would teach most about."""

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints, scramble
from matching.engine.job import Context
from matching.engine.weights import Weights

PICKED = 300  # one by one; the rest follow, the most doubtful first
SAMPLED = 500
PROBABILITY_SCALE = 4.0


def _standardised(evidence: pl.DataFrame, context: Context) -> Floats:
    numbers = {term: evidence[term].cast(pl.Float64).to_numpy() for term in evidence.columns}
    weights = Weights.from_data(context["weights"])
    factors = np.column_stack([weights.sum(numbers, terms) for terms in context["factors"].values()])
    return (factors - factors.mean(axis=0)) / (factors.std(axis=0) + 0.5)


def _apart(x: Floats, y: Floats) -> Floats:
    return (x**2).sum(axis=1)[:, None] + (y**2).sum(axis=1) - 2 * x @ y.T


def teaching_order(evidence: pl.DataFrame, probability: Floats, context: Context) -> Ints:
    """Each pair's place, from 0. `evidence` has a column for each term, as a result's pairs have them.

    However few are answered, they are a likeness of all the doubt in the queue: next comes a pair of the sort that
    is most lacking so far (kernel herding).
    """
    if not len(probability):
        return np.zeros(0, np.intp)
    x = np.column_stack([_standardised(evidence, context), PROBABILITY_SCALE * probability])
    doubt, some = probability * (1 - probability) + 1e-6, np.argsort(scramble(np.arange(len(x))))[:SAMPLED]
    apart = _apart(x, x[some])
    width = max(float(np.median(apart[some])), 1e-6)
    wanted, had = np.exp(-apart / width) @ doubt[some] / doubt[some].sum(), np.zeros(len(x))
    places = np.full(len(x), -1)
    for place in range(min(PICKED, len(x))):
        lack = np.where(places < 0, wanted - had / (place + 1), -np.inf)
        places[best := int(lack.round(9).argmax())] = place
        had += np.exp(-_apart(x, x[[best]])[:, 0] / width)
    rest = np.flatnonzero(places < 0)
    places[rest[np.argsort(-doubt[rest], kind="stable")]] = PICKED + np.arange(len(rest))
    return places
