"""Which pairs a verdict would teach most about."""

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints, scramble
from matching.engine.job import Context
from matching.engine.weights import Weights

PICKED = 300  # one by one; the rest follow, the most doubtful first
AMONG = 20_000  # of a longer queue, a sample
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
    doubt, among = probability * (1 - probability) + 1e-6, np.sort(_sample(len(x), AMONG))
    picked = among[_herd(x[among], doubt[among])]
    rest = np.setdiff1d(np.arange(len(x)), picked)
    return np.argsort(np.append(picked, rest[np.argsort(-doubt[rest], kind="stable")]))


def _sample(count: int, most: int) -> Ints:
    return np.argsort(scramble(np.arange(count)))[:most]


def _herd(x: Floats, doubt: Floats) -> list[int]:
    some = _sample(len(x), SAMPLED)
    apart = _apart(x, x[some])
    width = max(float(np.median(apart[some])), 1e-6)
    wanted, had = np.exp(-apart / width) @ doubt[some] / doubt[some].sum(), np.zeros(len(x))
    picked: list[int] = []
    for place in range(min(PICKED, len(x))):
        picked.append(best := int((wanted - had / (place + 1)).round(9).argmax()))
        wanted[best] = -np.inf
        had += np.exp(-_apart(x, x[[best]])[:, 0] / width)
    return picked
