"""Where no verdict falls, a scorer is held to the unlabelled weights.

Verdicts may all be on one sort of pair, such as those with the same first word. What they teach need not hold for
other sorts, and no validation on them would show it. So some pairs of the other sorts join the lessons, with the
unlabelled probability for an answer.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask, scramble, sigmoid
from matching.engine.learning.learner import descend
from matching.engine.learning.lessons import Lessons

IN_DOUBT = 5.0  # log-odds either way, beyond which a pair needs no holding
MOST = 4000
PENALTY = 2.0
FIRMNESS = 2.0  # anchors for each verdict that is lacking
WELL_COVERED = 0.7  # of the answered pairs' own chance of a verdict


def in_doubt(log_odds: Floats, possible: Mask) -> tuple[Ints, float]:
    """A sample of such pairs, and how many each stands for."""
    rows = np.flatnonzero(possible & (np.abs(log_odds) < IN_DOUBT))
    drawn = np.sort(rows[np.argsort(scramble(rows))[:MOST]])
    return drawn, len(rows) / max(len(drawn), 1)


def lack_of_verdicts(matrix: Floats, answered: Mask) -> Floats:
    """For each pair, by how much its sort's chance of a verdict falls short."""
    if not answered.any():
        return np.zeros(len(answered))
    design, usual = matrix - matrix.mean(axis=0), np.log((answered.sum() + 1) / ((~answered).sum() + 1))
    design = np.column_stack([design, np.ones(len(design))])

    def loss(slopes: Floats) -> tuple[float, Floats]:
        odds = usual + design @ slopes
        return float(np.logaddexp(0, np.where(answered, -odds, odds)).sum()), (sigmoid(odds) - answered) @ design

    even = np.zeros(design.shape[1])
    slopes = descend(loss, even, PENALTY)
    if loss(even)[0] - loss(slopes)[0] < len(slopes) / 2:  # no more than chance would give
        return np.zeros(len(answered))
    chance = sigmoid(usual + design @ slopes)
    return FIRMNESS * np.maximum(WELL_COVERED * chance[answered].mean() - chance, 0) * ~answered


def with_anchors(lessons: Lessons, log_odds: Floats, weight: Floats) -> Lessons:
    """For a learner, which reads no rows, entities or folds. The anchors come as yeses, then again as noes."""
    probability, count = sigmoid(log_odds), 2 * len(log_odds)
    more = {
        "question": len(lessons.yes) + np.arange(count),
        "answer": np.repeat([1, -1], len(log_odds)),
        "start": np.tile(log_odds, 2),
        "weight": np.append(weight * probability, weight * (1 - probability)),
        "lean": np.zeros(count),
    }
    joined: dict[str, Any] = {name: np.append(getattr(lessons, name), rows) for name, rows in more.items()}
    return replace(lessons, **joined)
