"""What the three kinds of scorer have in common."""

from collections.abc import Callable
from typing import Any

import numpy as np

from matching.engine.arrays import Floats
from matching.engine.learning.features import Features
from matching.engine.learning.lessons import Lessons

DECIMALS = 5
STEPS = 80

Parameters = dict[str, Any]
"""Arrays by name. Stored, they are nested lists."""


class Learner:
    label: str
    is_calibrated = False  # by isotonic regression, once it is trained

    def __init__(self, features: Features) -> None:
        self.features, self.owners, self.count = features, features.owners, len(features.factors)

    def fit(self, matrix: Floats, lessons: Lessons) -> Parameters:
        raise NotImplementedError

    def contributions(self, parameters: Parameters, matrix: Floats) -> Floats:
        """For each row, the log-odds that each factor adds to the unlabelled ones."""
        raise NotImplementedError


def descend(loss: Callable[[Floats], tuple[float, Floats]], start: Floats, penalty: float) -> Floats:
    """The numbers that make the loss least, each pulled towards 0.

    The pull stops growing with the number, so that many answers can move it far.
    """
    from scipy.optimize import minimize

    def penalised(numbers: Floats) -> tuple[float, Floats]:
        value, slope = loss(numbers)
        size = np.sqrt(1 + numbers**2)
        return value + penalty * float((size - 1).sum()), slope + penalty * numbers / size

    found = minimize(penalised, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS, "ftol": 1e-6})
    return np.round(found.x, DECIMALS)
