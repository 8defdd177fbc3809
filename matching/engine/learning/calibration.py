"""How often pairs are true at each log-odds, going by verdicts that their scorer had not seen."""

from dataclasses import dataclass

import numpy as np

from matching.engine.arrays import Floats, sigmoid
from matching.engine.learning.lessons import Lessons
from matching.engine.weights import Curve

KNOTS = np.array([-24, -14, *np.arange(-9, 10, 1.5), 14, 24])
INNER = slice(2, -2)
GRID = Curve(KNOTS.tolist(), KNOTS.tolist())
BELIEF = 15.0  # verdicts' worth of belief, at each knot, that the scorer means what it says
LEAST_SLOPE = 0.05  # so that pairs keep their order where verdicts cannot tell them apart


@dataclass(frozen=True)
class Calibration:
    true: Floats  # the share of pairs, at each knot
    verdicts: Floats  # how many speak for each knot

    @classmethod
    def of(cls, lessons: Lessons, log_odds: Floats) -> Calibration:
        """Isotonic regression, on how the answers differ from what was to be expected of a sample like this."""
        from scipy.optimize import isotonic_regression

        said, weight = sigmoid(KNOTS), lessons.weight * (lessons.answer != 0)
        near, expected = GRID.locate(log_odds), lessons.as_sampled(sigmoid(log_odds.clip(KNOTS[0], KNOTS[-1])))
        yes, no = (
            (near.tally(weight * found) + BELIEF * usual) / (near.tally(weight * foreseen) + BELIEF * usual) * usual
            for found, foreseen, usual in (
                (lessons.answer > 0, expected, said),
                (lessons.answer < 0, 1 - expected, 1 - said),
            )
        )
        # An answer that was far likelier to be given than its opposite says little about how often each is right.
        verdicts = near.tally(weight * np.exp(-np.maximum(lessons.lean * lessons.answer, 0)))
        return cls(isotonic_regression(yes / (yes + no), weights=verdicts + BELIEF).x, verdicts)

    @property
    def _log_odds(self) -> Floats:
        return np.log(self.true / np.maximum(1 - self.true, 1e-12))

    @property
    def shift(self) -> Curve:
        """What to add to log-odds."""
        change = (1 - LEAST_SLOPE) * (self._log_odds - KNOTS)
        return Curve(KNOTS[INNER].tolist(), change[INNER].round(3).tolist())

    def probability(self, log_odds: Floats) -> Floats:
        return sigmoid(np.interp(log_odds, KNOTS, self._log_odds))

    def error(self, log_odds: Floats) -> float:
        """The standard error of the share of these pairs that is true.

        Each knot counts by the pairs that lie near it, not by its verdicts, so it does not matter which got more.
        """
        shares = GRID.locate(log_odds).tally(np.ones(len(log_odds))) / len(log_odds)
        count = self.verdicts + BELIEF
        return float(np.sqrt(shares**2 @ ((self.true * (1 - self.true) + 0.25 / count) / count)))
