"""Verdicts as answers to questions.

With two lists a question is a record: which of its candidates is it, if any? Within one list it is a pair.
"""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask, components, dense, scramble, sigmoid, total
from matching.engine.binding import bind
from matching.engine.job import Verdicts
from matching.engine.learning.sampling import lean
from matching.engine.rivals import freedom, rival_term
from matching.engine.study import Study

FOLDS = 5
MOST_ROWS = 20_000
MISTAKES = 0.005  # the chance that an answer is a slip
LIKELY = 0.85
LEANS = (0.0, 0.25, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class Lessons:
    """The candidates of the questions that were answered, a row each."""

    rows: Ints  # in the study
    question: Ints
    answer: Ints  # 1 same, -1 different, 0 not said
    start: Floats  # the unlabelled log-odds, with what rivals from outside the question take
    outside: Mask  # two columns: whether the rivals at a, and those at b, lie outside the question
    weight: Floats  # the same for all of a question's rows
    entity: Ints
    lean: Floats  # the log of how much likelier a yes than a no was to get a verdict
    folds: Ints  # two columns: the fold of the question's entity, and that of the candidate's, or -1
    room: float

    def only(self, kept: Mask) -> Lessons:
        columns = {f.name: getattr(self, f.name)[kept] for f in fields(self) if f.name not in ("room", "question")}
        return replace(self, question=dense(self.question[kept]), **columns)

    @cached_property
    def yes(self) -> Mask:
        """By question."""
        return np.bincount(self.question, self.answer > 0) > 0

    def _outcomes(self, log_odds: Floats, free: Mask, taken: Mask) -> tuple[Floats, Floats]:
        """The log of the summed odds of all outcomes that have the rows `taken` and any of those that are `free`,
        by question, and each row's probability within those outcomes."""
        room, count = max(self.room, 1e-9), len(self.yes)
        further = np.where(free, np.logaddexp(0, log_odds + np.log(room)), 0)
        furthers, any_taken = total(self.question, further, count), total(self.question, taken, count) > 0
        given = total(self.question, taken * (log_odds + np.log(room)), count) - np.log(room)
        summed = furthers + np.where(any_taken, given, np.log(np.exp(-furthers) - np.expm1(-furthers) / room))
        rest = np.where(any_taken, np.log(room), furthers - summed)[self.question]
        return summed, np.where(free, np.exp(log_odds - further + rest), taken)

    def loss(self, correction: Floats | float) -> tuple[float, Floats, Floats]:
        """How unlikely the answers are under the corrected weights, with its slope and its bend by row."""
        log_odds = np.clip(self.start + self.lean + correction, -30, 30)
        everything, expected = self._outcomes(log_odds, np.ones(len(log_odds), bool), np.zeros(len(log_odds), bool))
        allowed, found = self._outcomes(log_odds, self.answer == 0, self.answer > 0)
        # Half of the loss forgives an answer that seems impossible, as it may be a slip. The other half still
        # learns from such answers if they are many, which is when the unlabelled weights are badly wrong.
        strict = allowed - everything
        forgiving = np.logaddexp(strict, np.log(MISTAKES))
        slope = self.weight * ((1 + np.exp(strict - forgiving)) / 2)[self.question] * (expected - found)
        share = self.weight / np.bincount(self.question)[self.question]
        bend = np.maximum(self.weight * expected * (1 - expected), np.abs(slope) / 4)
        return float(-share @ (strict + forgiving)[self.question] / 2), slope, bend

    def as_sampled(self, probability: Floats) -> Floats:
        """The rows' probabilities, given that their questions got a verdict."""
        some, more = np.minimum(np.bincount(self.question, probability), 1)[self.question], np.exp(self.lean)
        return probability * more / (1 - some + some * more)


def unlabelled_log_odds(study: Study) -> Floats:
    """As if no verdict had been given."""
    pairs = study.pairs
    return pairs.score + rival_term(pairs.a, pairs.b, pairs.score, study.room)


def completed(verdicts: Verdicts, study: Study) -> Verdicts:
    """With an answer for every pair: same where the verdicts join the two, and otherwise different."""
    pairs, lists = study.pairs, study.lists
    same = bind(verdicts, lists, pairs.a, pairs.b, one_to_one=False) > 0
    if lists.single:
        entity = components(pairs.a[same], pairs.b[same], lists.count)
        same = entity[pairs.a] == entity[pairs.b]
    given = np.column_stack(lists.as_given(pairs.a, pairs.b))
    yes, no = (tuple(map(tuple, given[rows].tolist())) for rows in (same, ~same))
    return Verdicts(yes, no)


def _answers(study: Study, verdicts: Verdicts, asker: Ints, probability: Floats) -> Ints:
    """Whoever names a record's likely counterparts too, and not only its doubtful ones, names them all."""
    pairs, lists = study.pairs, study.lists
    answer = bind(verdicts, lists, pairs.a, pairs.b, one_to_one=False)
    if lists.single:
        return answer
    matched = np.isin(asker, asker[answer > 0])
    likely = matched & (probability >= LIKELY)
    if study.context["settings"]["one_to_one"] or 2 * (answer[likely] != 0).sum() > likely.sum():
        answer[matched & (answer == 0)] = -1
    return answer


def _folds(entities: Ints, yes: Mask, count: int) -> Ints:
    """By entity, or -1. Those with a yes are dealt out first, so that each fold has its share of both."""
    distinct, has_yes = np.unique(entities), np.bincount(entities, yes, count) > 0
    dealt = distinct[np.lexsort((scramble(distinct), has_yes[distinct]))]
    fold = np.full(count, -1, np.int8)
    fold[dealt] = np.arange(len(dealt)) % FOLDS
    return fold


def lessons_from(study: Study, verdicts: Verdicts) -> Lessons:
    pairs, lists = study.pairs, study.lists
    probability, ends = sigmoid(unlabelled_log_odds(study)), np.stack([pairs.a, pairs.b])
    own = np.full(len(pairs.a), int(lists.swapped))  # the end that asks: the left one, unless the right was answered
    if not lists.single:
        own[np.isin(ends[1 - int(lists.swapped)], lists.rows("right", np.array(verdicts.right_alone, np.int64)))] ^= 1
    every = np.arange(len(own))
    asker, candidate = ends[own, every], ends[1 - own, every]
    answer = _answers(study, verdicts, asker, probability)
    question = every if lists.single else asker
    outside = (own[:, None] != (0, 1)) | lists.single
    start = pairs.score + (np.log(freedom(pairs.a, pairs.b, pairs.score, study.room)).T * outside).sum(axis=1)

    entity = components(pairs.a[answer > 0], pairs.b[answer > 0], lists.count)
    size = np.bincount(entity)[entity]
    # The pairs of a large entity say much the same.
    weight = np.sqrt(np.minimum(1 / size[asker] + 1 / size[candidate], 1)) if lists.single else np.ones(len(own))
    at = np.flatnonzero(study.unasked)
    asked = dense(question[at])
    answered, yes = (np.bincount(asked, rows[at]) > 0 for rows in (answer != 0, answer > 0))
    leaning = lean(np.minimum(np.bincount(asked, probability[at]), 1), answered, yes)[asked]
    rows, leaning = at[answered[asked]], leaning[answered[asked]]
    fold = _folds(entity[asker[rows]], answer[rows] > 0, lists.count)
    folds = np.column_stack([fold[entity[asker[rows]]], fold[entity[candidate[rows]]]])
    columns = answer[rows], start[rows], outside[rows], weight[rows], entity[asker[rows]], leaning, folds
    lessons = _thinned(Lessons(rows, dense(question[rows]), *columns, study.room))
    if not lists.single:
        return lessons
    # Pairs are judged in clusters, so their rates say little. Take only as much of the lean as explains the answers.
    return min((replace(lessons, lean=share * lessons.lean) for share in LEANS), key=lambda each: each.loss(0.0)[0])


def _thinned(lessons: Lessons) -> Lessons:
    """Of very many questions, a fair sample."""
    if len(lessons.rows) <= MOST_ROWS:
        return lessons
    return lessons.only(scramble(lessons.question) % len(lessons.rows) < MOST_ROWS)
