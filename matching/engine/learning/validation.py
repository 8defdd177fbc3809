"""Trying scorers on verdicts that they did not learn from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask, dense, in_threads, sigmoid, total
from matching.engine.learning.anchors import in_doubt, lack_of_verdicts, with_anchors
from matching.engine.learning.calibration import Calibration
from matching.engine.learning.features import Features, readings
from matching.engine.learning.lessons import FOLDS, MISTAKES, Lessons, unlabelled_log_odds
from matching.engine.learning.scorer import LEARNERS, Scorer
from matching.engine.rivals import freedom, rival_term
from matching.engine.study import Study

TYPICAL = -5.0  # log-odds from which a pair shapes the columns' scales
MOST_ROUNDS = 3
SETTLED = 1.15
TRUSTS = (1.0, 0.5, 1.5)
SURE_BY = 1.65  # standard errors
LEAST_GAIN = 0.02  # of the loss
LEAST_LOSS = 2.0  # about that of three answers that were called even


@dataclass(frozen=True)
class Trial:
    lessons: Lessons
    log_odds: Floats  # of each of their rows, from a scorer that had not seen its entity
    trust: float = 1.0

    @property
    def answered(self) -> Mask:
        return self.lessons.answer != 0

    @cached_property
    def losses(self) -> Floats:
        """By entity: the log loss, allowing for slips."""
        lessons = self.lessons
        probability = lessons.as_sampled(sigmoid(self.log_odds))
        right = np.where(lessons.answer > 0, probability, 1 - probability)
        loss = -np.log((right + MISTAKES) / (1 + MISTAKES)) * lessons.weight * self.answered
        return total(dense(lessons.entity), loss, 0)

    @property
    def loss(self) -> float:
        return float(self.losses.sum())

    def reached(self, review_at: float) -> int:
        """How many confirmed pairs would be matched or in review."""
        return int((sigmoid(self.log_odds[self.lessons.answer > 0]) >= review_at).sum())

    def beats(self, other: Trial) -> bool:
        """By more than luck would."""
        gain = other.losses - self.losses
        luck = SURE_BY * gain.std() * np.sqrt(len(gain))
        return bool(gain.sum() > max(luck, LEAST_GAIN * other.loss, LEAST_LOSS))

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration.of(self.lessons, self.log_odds)

    def calibrated(self) -> Trial:
        """Each fold by the calibration of the others."""
        log_odds = self.log_odds.copy()
        for fold in range(FOLDS):
            held = self.lessons.folds[:, 0] == fold
            shift = Calibration.of(self.lessons.only(~held), self.log_odds[~held]).shift
            log_odds[held] += shift.weigh(log_odds[held])
        return replace(self, log_odds=log_odds)


class Bench:
    """The lessons, among the pairs that compete with theirs."""

    def __init__(self, study: Study, lessons: Lessons) -> None:
        self.study, self.lessons, self.read = study, lessons, readings(study)
        self.unlabelled = unlabelled_log_odds(study)
        near = np.zeros(len(study.at), bool)
        near[lessons.rows] = True
        for _ in range(2):
            near = study.pairs.touching(near) & study.unasked
        self.near = np.flatnonzero(near)
        self.own = np.searchsorted(self.near, lessons.rows)

    @cached_property
    def features(self) -> Features:
        typical = (self.unlabelled > TYPICAL) | (self.study.pairs.score > 0)
        typical[self.lessons.rows[self.lessons.answer > 0]] = True
        return Features.fitted(self.read, typical)

    @cached_property
    def matrix(self) -> Floats:
        return self.features.matrix(self.read, self.near)

    @cached_property
    def anchors(self) -> tuple[Floats, Floats, Floats]:
        """Their columns, log-odds and weights."""
        rows, each = in_doubt(self.unlabelled, self.study.unasked)
        matrix = self.features.matrix(self.read, rows)
        lack = lack_of_verdicts(matrix, np.isin(rows, self.lessons.rows)) * each
        return matrix[lack > 0], self.unlabelled[rows[lack > 0]], lack[lack > 0]

    def _after_rivals(self, correction: Floats, rows: Ints) -> Floats:
        pairs = self.study.pairs
        score = pairs.score[rows] + correction
        return score + rival_term(pairs.a[rows], pairs.b[rows], score, self.study.room)

    def log_odds(self, scorer: Scorer | None) -> Floats:
        """Of every pair, as if no verdict had been given."""
        if scorer is None:
            return self.unlabelled
        rows, found = np.flatnonzero(self.study.unasked), self.unlabelled.copy()
        found[rows] = self._after_rivals(scorer.contributions(self.read, rows).sum(axis=1), rows)
        return found + scorer.calibration.weigh(found) if scorer.calibration else found

    def as_it_is(self, scorer: Scorer | None) -> Trial:
        """For a scorer that learned from none of these lessons."""
        return Trial(self.lessons, self.log_odds(scorer)[self.lessons.rows])

    def fit(self, kind: str, rows: Mask) -> tuple[Scorer, Floats]:
        """With its corrections to the pairs that are near.

        A correction also changes what the rivals take. Where that matters, it learns again with the new rivals.
        """
        learner, pairs, near = LEARNERS[kind](self.features), self.study.pairs, self.near
        lessons, own = self.lessons.only(rows), self.own[rows]
        anchored, *anchors = self.anchors
        for _ in range(MOST_ROUNDS):
            parameters = learner.fit(np.vstack([self.matrix[own], anchored, anchored]), with_anchors(lessons, *anchors))
            correction = learner.contributions(parameters, self.matrix).sum(axis=1)
            free = freedom(pairs.a[near], pairs.b[near], pairs.score[near] + correction, self.study.room)
            start = pairs.score[near[own]] + (np.log(free.T[own]) * lessons.outside).sum(axis=1)
            again = replace(lessons, start=np.maximum(start, lessons.start))  # or the rounds would swing to and fro
            if again.loss(correction[own])[0] < SETTLED * lessons.loss(correction[own])[0] + LEAST_LOSS:
                break
            lessons = again
        return Scorer(kind, self.features, parameters), correction

    def cross_validate(self, kind: str, teaching: Mask) -> Trial:
        """Of the rows that are `teaching`, each fold's scorer learns from those that touch none of its entities."""
        folds = self.lessons.folds

        def held_out(fold: int) -> list[Floats]:
            rows = teaching & (folds != fold).all(axis=1)
            if not rows.any():
                return [self.unlabelled[self.lessons.rows]] * len(TRUSTS)
            correction = self.fit(kind, rows)[1]
            return [self._after_rivals(trust * correction, self.near)[self.own] for trust in TRUSTS]

        _ = self.matrix, self.anchors  # made once, before the threads ask for it
        found = np.array(list(in_threads(held_out, range(FOLDS))))[folds[:, 0], :, np.arange(len(folds))]
        trials = [Trial(self.lessons, found[:, n], trust) for n, trust in enumerate(TRUSTS)]
        return min(trials, key=lambda trial: trial.loss)
