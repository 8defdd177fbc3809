"""A run's pairs once they are weighed: what a scorer learns from and corrects, and what is then decided."""

from dataclasses import dataclass

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask
from matching.engine.decision import Pairing
from matching.engine.holds import Hold
from matching.engine.job import Context
from matching.engine.lists import Lists
from matching.engine.rivals import rival_term
from matching.engine.weights import Weights

CERTAIN = 50.0


@dataclass(frozen=True)
class Study:
    lists: Lists
    pairs: Pairing
    at: Ints  # each pair's place among the candidates
    unasked: Mask  # the pairs that would be here had nobody given a verdict on them
    weights: Weights
    room: float
    holds: list[Hold]
    context: Context


def rivals_given(a: Ints, b: Ints, score: Floats, verdict: Ints, room: float) -> Floats:
    """The rival term when verdicts are certain: a confirmed pair is the strongest of rivals, a refused one is none."""
    return np.where(verdict == 0, rival_term(a, b, np.where(verdict == 0, score, CERTAIN * verdict), room).round(3), 0)
