"""The records that a case is compared with, and where each of those pairs stands."""

import math
from dataclasses import dataclass

from django.db.models import Q

from matching.engine.explain import Explanation, Line, Word
from matching.models import Decision, Pair, Record
from review import overlay, scope
from review.models import Answer, Case, Side, State, Verdict

MOST_CANDIDATES = 9  # one for each digit key
FILLED_UP_TO = 2  # with the best rejected candidates
WORTH_A_LOOK = 0.01  # the least probability of a rejected candidate that is shown beside a standing one
FULL_BAR = 8.0  # in log-odds


@dataclass(frozen=True)
class Factor:
    line: Line

    @property
    def direction(self) -> str:
        if abs(self.line.weight) < 0.05:
            return "neutral"
        return "for" if self.line.weight > 0 else "against"

    @property
    def length(self) -> int:
        """Of 50. By the square root, so that a small weight still shows beside a large one."""
        return round(50 * math.sqrt(min(abs(self.line.weight) / FULL_BAR, 1)))

    @property
    def start(self) -> int:
        return 50 if self.line.weight > 0 else 50 - self.length


def counts_against(factors: list[Factor], label: str) -> bool:
    return any(f.line.label == label and not f.line.missing and f.direction == "against" for f in factors)


@dataclass
class Candidate:
    record: Record
    pair: Pair | None  # None if a person linked records that this run did not compare
    link: overlay.Link | None  # None if it is rejected
    verdict: Verdict | None
    is_left: bool
    explanation: Explanation | None = None
    taken_by: Record | None = None
    rival: tuple[Record, float | None] | None = None  # the likeliest other record that it is held with

    @property
    def state(self) -> str:
        return self.link.decision if self.link else "rejected"

    @property
    def badge(self) -> str:
        if self.link and self.link.reason == overlay.UNSURE:
            return "Unsure"
        if not (self.pair or self.link or self.verdict):
            return "Looked up"
        if self.verdict and self.state != overlay.REVIEW:
            return self.verdict.get_answer_display()
        return {overlay.MATCH: "Match", overlay.REVIEW: "Review"}.get(self.state, "No match")

    @property
    def probability(self) -> float:
        return self.pair.probability if self.pair else 1

    @property
    def order(self) -> tuple[bool, bool, bool, bool, float]:
        is_pending = self.link is not None and self.link.reason in (overlay.UNSURE, overlay.CHANGED)
        return not is_pending, self.state != overlay.REVIEW, self.link is None, self.verdict is None, -self.probability

    @property
    def words(self) -> list[list[Word]]:
        """The words of the case's record, and then of this one, marked by how they agree."""
        both = [self.explanation.left_words, self.explanation.right_words] if self.explanation else []
        return both[::-1] if self.is_left else both

    @property
    def factors(self) -> list[Factor]:
        return [Factor(line) for line in self.explanation.lines] if self.explanation else []

    @property
    def reason(self) -> str:
        if self.link and self.link.reason in overlay.HOLDS:
            advice = "" if self.explanation else overlay.SETTLED_BY.get(self.link.reason, "")
            return f"{overlay.HOLDS[self.link.reason]}. {advice}".rstrip()
        if self.verdict:
            return f"{self.verdict.author} said that {self.verdict}."
        if not self.link and self.pair and self.pair.decision != Decision.NO_MATCH:
            return "A verdict on one of these records has settled this pair."
        return self.explanation.reason if self.explanation else "The run did not compare these two records."


def pairs_of(case: Case, run: int | None = None) -> list[Pair]:
    run = run or case.round_id
    # The run stands in both halves, or SQLite reads all its pairs.
    mine = Q(run=run, left=case.record_id) | Q(run=run, right=case.record_id)
    return list(Pair.objects.filter(mine).select_related("left", "right"))


def pairs_shown(case: Case) -> list[Pair]:
    verdicts = list(scope.verdicts_of(case.round).in_force().about([case.subject_id]))
    return [candidate.pair for candidate in candidates_of(case, verdicts)[:MOST_CANDIDATES] if candidate.pair]


def candidates_of(case: Case, verdicts: list[Verdict], picked: int | None = None) -> list[Candidate]:
    """Those worth a look, the best first. `verdicts` are in force; `picked` is a subject that was looked up."""
    ordered = sorted(_all(case, verdicts, picked), key=lambda candidate: candidate.order)
    first = [candidate for candidate in ordered if candidate.record.subject_id == picked]
    ordered = [candidate for candidate in ordered if candidate.record.subject_id != picked]
    standing = sum(1 for candidate in ordered if candidate.link)
    live = [candidate for candidate in ordered if candidate.link or candidate.verdict]
    rejected = [other for other in ordered[len(live) :] if not standing or other.probability >= WORTH_A_LOOK]
    return first + live + rejected[: max(FILLED_UP_TO - standing, 0)]


def _all(case: Case, verdicts: list[Verdict], picked: int | None) -> list[Candidate]:
    me = case.subject_id
    nearby = scope.around(case.round, [me]).links
    links = {link.other(me): link for link in nearby if me in (link.left, link.right)}
    held = [link for link in nearby if link.decision == overlay.REVIEW and me not in (link.left, link.right)]
    rivals = {end: link for link in reversed(held) for end in (link.left, link.right) if end in links}
    decided = [verdict for verdict in verdicts if verdict.answer != Answer.UNSURE and me in verdict.subjects]
    said = {v.other_id if v.subject_id == me else v.subject_id: v for v in decided if v.other_id}
    pairs = {(pair.right if pair.left_id == case.record_id else pair.left).subject_id: pair for pair in pairs_of(case)}
    wanted = {me, picked or me, *pairs, *said, *links}
    others = case.round.cases.filter(subject__in=[*wanted, *(link.other(end) for end, link in rivals.items())])
    by_subject = {other.subject_id: other for other in others.select_related("record", "counterpart")}
    candidates = []
    for subject, other in by_subject.items():
        if subject in wanted - {me} and other.side == case.other_side:
            pair = pairs.get(subject)
            is_left = pair.left_id == other.record_id if pair else other.side == Side.LEFT
            candidate = Candidate(other.record, pair, links.get(subject), said.get(subject), is_left)
            is_taken = other.state == State.MATCHED and other.counterpart_id != case.record_id
            if is_taken and candidate.state != overlay.MATCH:
                candidate.taken_by = other.counterpart
            if subject in rivals and case.round.run.one_to_one:
                candidate.rival = by_subject[rivals[subject].other(subject)].record, rivals[subject].probability
            candidates.append(candidate)
    return candidates
