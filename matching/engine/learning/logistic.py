"""Logistic regression on the columns, and on how far every two factors agree together."""

from itertools import combinations

import numpy as np

from matching.engine.arrays import Floats, sigmoid
from matching.engine.learning.features import Features
from matching.engine.learning.learner import Learner, Parameters, descend
from matching.engine.learning.lessons import Lessons
from matching.engine.weights import OVERALL

PENALTY = 6.0
MOST_INTERACTING = 12


class Logistic(Learner):
    label = "logistic regression"

    def __init__(self, features: Features) -> None:
        super().__init__(features)
        weights = [n for n, c in enumerate(features.columns) if c.reading == "weight" and c.factor != OVERALL]
        self.one, self.other = np.array([*combinations(weights[:MOST_INTERACTING], 2)], np.intp).reshape(-1, 2).T
        each = np.eye(self.count)
        halves = (each[self.owners[self.one]] + each[self.owners[self.other]]) / 2
        self.shares = np.vstack([each[self.owners], halves, each[-1]])

    def _design(self, matrix: Floats) -> Floats:
        """The harmonic mean is high only where both factors agree. Their plain mean is in the columns already."""
        agreement = sigmoid(2 * matrix)
        x, y = agreement[:, self.one], agreement[:, self.other]
        return np.column_stack([matrix, 4 * (2 * x * y / (x + y) - (x + y) / 2), np.ones(len(matrix))])

    def fit(self, matrix: Floats, lessons: Lessons) -> Parameters:
        design = self._design(matrix)

        def loss(slopes: Floats) -> tuple[float, Floats]:
            value, slope, _ = lessons.loss(design @ slopes)
            return value, slope @ design

        return {"slopes": descend(loss, np.zeros(design.shape[1]), PENALTY)}

    def contributions(self, parameters: Parameters, matrix: Floats) -> Floats:
        return self._design(matrix) @ (parameters["slopes"][:, None] * self.shares)
