"""Which pairs a verdict would teach most about."""

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints
from matching.engine.job import Context
from matching.engine.weights import Weights

PICKED = 300  # one by one; the rest follow by what they would teach after those
FIRST_BELIEF = 6.0


def _standardised(evidence: pl.DataFrame, context: Context) -> Floats:
    numbers = {term: evidence[term].cast(pl.Float64).to_numpy() for term in evidence.columns}
    weights = Weights.from_data(context["weights"])
    factors = np.column_stack([weights.sum(numbers, terms) for terms in context["factors"].values()])
    return np.column_stack([(factors - factors.mean(axis=0)) / (factors.std(axis=0) + 0.5), np.ones(len(factors))])


def teaching_order(evidence: pl.DataFrame, probability: Floats, context: Context) -> Ints:
    """Each pair's place, from 0. `evidence` has a column for each term, as a result's pairs have them.

    Next comes the pair whose answer would most narrow the doubt about all of them, given the answers before it. So
    doubtful pairs of a common sort come early, and no sort comes many times in a row.
    """
    if not len(probability):
        return np.zeros(0, np.intp)
    x, doubt = _standardised(evidence, context), probability * (1 - probability)
    all_doubt, spread = (x.T * doubt) @ x, np.eye(x.shape[1]) / FIRST_BELIEF
    picked: list[int] = []
    while True:
        pull = x @ spread
        damping = 1 + doubt * (pull * x).sum(axis=1)
        gain = (doubt * ((pull @ all_doubt) * pull).sum(axis=1) / damping).round(12)
        gain[picked] = -1
        if len(picked) == min(PICKED, len(x)):
            rest = np.argsort(-gain, kind="stable")[: len(x) - len(picked)]
            return np.argsort(np.append(picked, rest))
        picked.append(best := int(gain.argmax()))
        spread -= np.outer(pull[best], pull[best]) * doubt[best] / damping[best]
