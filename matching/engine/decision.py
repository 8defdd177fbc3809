"""Probabilities to decisions: two thresholds, then the holds, then what people have said."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask, earlier_equals, largest, sigmoid
from matching.engine.comparisons.base import Evidence
from matching.engine.holds import Hold, in_conflict
from matching.engine.job import Settings
from matching.engine.reasons import CIRCUMSTANCES, REASONS
from matching.engine.weights import Weights

DECISIONS = ("no_match", "review", "match")
NO_MATCH, REVIEW, MATCH = range(3)
REASON = {reason: number for number, reason in enumerate(REASONS)}
BIT = {name: 1 << number for number, name in enumerate(CIRCUMSTANCES)}
DECIMALS = 4
BEST_CHANCE = 0.5  # two records that have no better offer get a look from this share of the review threshold
BEST_FEW = 3
RUNNER_UP = -3.0  # log-odds from which a matched record keeps its best rejected candidate
RIVALRY = -0.5  # a rival term below this is worth naming as the reason


@dataclass
class Pairing:
    """Weighed pairs, sorted by a and then b."""

    a: Ints
    b: Ints
    evidence: Evidence
    score: Floats
    rival: Floats
    verdict: Ints  # 1 where a person said same, -1 where what people said rules the pair out, else 0

    @cached_property
    def probability(self) -> Floats:
        return np.where(self.verdict == 0, sigmoid(self.score + self.rival).round(DECIMALS), self.verdict > 0)

    def touching(self, which: Mask) -> Mask:
        """The pairs that share a record with any of `which`."""
        used = np.zeros(self.b.max(initial=0) + 1, bool)
        used[self.a[which]] = used[self.b[which]] = True
        return used[self.a] | used[self.b]


@dataclass
class Decided:
    decision: Ints
    reason: Ints
    circumstances: Ints  # a `BIT` for all that a pair's decision owes to other pairs and to people

    def note(self, which: Mask | Ints, circumstance: str) -> None:
        self.circumstances[which] |= BIT[circumstance]

    def put(self, which: Mask | Ints, decision: int, reason: str, because: str = "") -> None:
        self.decision[which], self.reason[which] = decision, REASON[reason]
        if because:
            self.note(which, because)


def without_conflicts(weights: Weights, evidence: Evidence, holds: list[Hold], score: Floats) -> Floats:
    """Each pair's score, were the terms that put it on hold not there."""
    score = score.copy()
    for term in dict.fromkeys(term for hold in holds for term in hold.conflicting if term in evidence):
        rows = np.flatnonzero(np.logical_or.reduce([hold.applies for hold in holds if term in hold.conflicting]))
        score[rows] -= weights.curves[term].weigh(evidence[term][rows]) - weights.curves[term].missing
    return score


def decide(pairs: Pairing, weights: Weights, holds: list[Hold], settings: Settings, one_to_one: bool) -> Decided:
    """docs/receipts.md states these steps for a single pair. A change to them needs a new format of receipt."""
    count, probability, review_at = len(pairs.a), pairs.probability, settings.review_at
    assert review_at is not None, "the settings must have been through `for_pack`"
    decided = Decided(np.zeros(count, np.int8), np.full(count, REASON["weak"], np.int8), np.zeros(count, np.int16))
    contested = (pairs.rival < RIVALRY) & (sigmoid(pairs.score) >= settings.match_at)
    decided.put(contested, NO_MATCH, "taken")
    favourites = best_for(pairs.a, probability), best_for(pairs.b, probability)
    best = best_for(pairs.a, pairs.score) & best_for(pairs.b, pairs.score)
    decided.note(best, "best_for_both")
    worth_a_look = probability >= review_at * np.where(best, BEST_CHANCE, 1)
    for records, favourite in zip((pairs.a, pairs.b), favourites, strict=True):
        # Among many equals no pair is likely, yet the record may well have its counterpart there.
        first_of_equals = favourite & contested & (np.bincount(records, probability)[records] >= 0.5)
        decided.note(first_of_equals, "first_of_equals")
        worth_a_look |= first_of_equals
    decided.put(worth_a_look, REVIEW, "uncertain")
    decided.put(worth_a_look & contested, REVIEW, "rival")
    decided.put(probability >= settings.match_at, MATCH, "evidence")

    conflict = in_conflict(holds, count)
    unheld = sigmoid(without_conflicts(weights, pairs.evidence, holds, pairs.score) + pairs.rival).round(DECIMALS)
    would_match = conflict & (unheld >= settings.match_at) & (pairs.verdict == 0)
    wanted = (decided.decision == MATCH) | would_match | (conflict & (decided.decision == REVIEW))
    lone_namesake = best & (decided.reason != REASON["rival"]) & namesakes(pairs.evidence, holds)
    for hold in reversed(holds):
        decided.put(hold.applies & (wanted | lone_namesake), REVIEW, hold.reason)

    if one_to_one:
        decided.put((decided.decision == MATCH) & pairs.touching(would_match), REVIEW, "rival", "claimed_twice")
        matched = np.flatnonzero(decided.decision == MATCH)
        for records in (pairs.a[matched], pairs.b[matched]):  # a low threshold must not link a record twice
            decided.put(matched[np.bincount(records)[records] > 1], REVIEW, "rival", "claimed_twice")
    decided.put(pairs.verdict > 0, MATCH, "verdict", "said_same")
    decided.put(pairs.verdict < 0, NO_MATCH, "weak", "ruled_out")
    decided.put((pairs.verdict < 0) & (unheld >= review_at), NO_MATCH, "verdict")  # what an undo would reopen
    if one_to_one:
        settled = pairs.touching(decided.decision == MATCH)
        decided.put((decided.decision == REVIEW) & settled, NO_MATCH, "taken", "matched_elsewhere")
    return decided


def namesakes(evidence: Evidence, holds: list[Hold]) -> Mask:
    """Identical names that nothing contradicts."""
    count = len(next(iter(evidence.values())))
    return ~in_conflict(holds, count) & (evidence.get("wording", np.zeros(count)) == 1)


def best_for(records: Ints, score: Floats) -> Mask:
    """Each record's best pair; of equals, the first."""
    best = np.flatnonzero(score == largest(records, score, records.max(initial=0) + 1, -np.inf)[records])
    found = np.zeros(len(records), bool)
    found[best[np.unique(records[best], return_index=True)[1]]] = True
    return found


def name_duplicates(pairs: Pairing, decided: Decided, twin_key: Ints) -> None:
    """Say so where a record's rivals are one record, entered twice. Duplicates have one `twin_key`."""
    at = np.flatnonzero(decided.reason == REASON["rival"])
    for record, other in ((pairs.a[at], pairs.b[at]), (pairs.b[at], pairs.a[at])):
        _, inverse, uses = np.unique(
            np.stack([record, twin_key[other]]), axis=1, return_inverse=True, return_counts=True
        )
        decided.put(at[uses[inverse] > 1], REVIEW, "duplicate", "entered_twice")


def worth_keeping(pairs: Pairing, decided: Decided) -> Mask:
    """Matches, reviews and verdicts, and the best few rejected candidates of each record that has no match."""
    kept = (decided.decision != NO_MATCH) | (decided.reason == REASON["verdict"])
    matched = np.zeros(pairs.b.max(initial=0) + 1, bool)
    matched[pairs.a[decided.decision == MATCH]] = matched[pairs.b[decided.decision == MATCH]] = True
    rejected = np.flatnonzero(~kept & ((pairs.score > RUNNER_UP) | ~(matched[pairs.a] & matched[pairs.b])))
    rejected = rejected[np.argsort(-pairs.score[rejected], kind="stable")]
    for records in (pairs.a[rejected], pairs.b[rejected]):
        kept[rejected] |= earlier_equals(records) < np.where(matched[records], 1, BEST_FEW)
    return kept
