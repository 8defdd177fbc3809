"""A case as its page shows it: the record, its candidates, and the evidence in words."""

import math
from dataclasses import dataclass

from django.db.models import Q

from matching import display
from matching.engine.explain import Explanation, Line, Word, explain
from matching.engine.reasons import REASONS
from matching.models import Decision, Pair, Record, RecordList
from packs.models import parsed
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


@dataclass
class Candidate:
    record: Record
    pair: Pair | None  # None if a person linked records that this run did not compare
    link: overlay.Link | None  # None if it is rejected
    verdict: Verdict | None
    is_left: bool
    explanation: Explanation | None = None
    taken_by: Record | None = None

    @property
    def state(self) -> str:
        return self.link.decision if self.link else "rejected"

    @property
    def badge(self) -> str:
        if self.verdict and self.state != overlay.REVIEW:
            return self.verdict.get_answer_display()
        return {overlay.MATCH: "Match", overlay.REVIEW: "Review"}.get(self.state, "No match")

    @property
    def probability(self) -> float:
        return self.pair.probability if self.pair else 1

    @property
    def order(self) -> tuple[bool, bool, bool, float]:
        return self.state != overlay.REVIEW, self.link is None, self.verdict is None, -self.probability

    @property
    def words(self) -> list[list[Word]]:
        """The words of the case's record, and then of this one, marked by how they agree."""
        both = [self.explanation.left_words, self.explanation.right_words] if self.explanation else []
        return both[::-1] if self.is_left else both

    @property
    def factors(self) -> list[Factor]:
        return [Factor(line) for line in self.explanation.lines] if self.explanation else []

    def disagrees_in(self, label: str) -> bool:
        return any(f.line.label == label and not f.line.missing and f.direction != "for" for f in self.factors)

    @property
    def reason(self) -> str:
        if self.link and self.link.reason in overlay.HOLDS:
            return f"{overlay.HOLDS[self.link.reason]}."
        if self.verdict:
            return f"{self.verdict.author} said that {self.verdict}."
        if not self.link and self.pair and self.pair.decision != Decision.NO_MATCH:
            return "A verdict on one of these records has settled this pair."
        return self.explanation.reason if self.explanation else ""


@dataclass(frozen=True)
class Row:
    label: str
    own: str
    cells: list[tuple[str, bool]]  # each candidate's text, and whether it is marked as differing


@dataclass(frozen=True)
class Sheet:
    own_list: RecordList
    other_list: RecordList
    candidates: list[Candidate]
    left_out: int
    views: tuple[list[Row], list[Row]]  # by the pack's fields, and by the files' own columns
    alone: Verdict | None


def reason_label(reason: str) -> str:
    return (REASONS | overlay.HOLDS).get(reason, "")


def sheet(case: Case) -> Sheet:
    run = case.round.run
    own_list, other_list = case.lists
    verdicts = _verdicts(case)
    found = _worth_showing(_candidates(case, verdicts))
    shown = found[:MOST_CANDIDATES]
    lexicon = parsed(run.lexicon_version.text)
    for candidate in shown:
        if pair := candidate.pair:
            values = pair.left.values, pair.right.values
            candidate.explanation = explain(run.pack, lexicon, run.context, *values, pair.reason, pair.evidence)
    alone = max((verdict for verdict in verdicts if verdict.answer == Answer.NONE), key=lambda v: v.pk, default=None)
    views = _rows(case, shown), _originals(case, shown)
    return Sheet(own_list, other_list, shown, len(found) - len(shown), views, alone)


def pairs_of(case: Case) -> list[Pair]:
    # The run stands in both halves, or SQLite reads all its pairs.
    mine = Q(run=case.round_id, left=case.record_id) | Q(run=case.round_id, right=case.record_id)
    return list(Pair.objects.filter(mine).select_related("left", "right"))


def pairs_shown(case: Case) -> list[Pair]:
    shown = _worth_showing(_candidates(case, _verdicts(case)))[:MOST_CANDIDATES]
    return [candidate.pair for candidate in shown if candidate.pair]


def _verdicts(case: Case) -> list[Verdict]:
    return list(scope.verdicts_of(case.round).in_force().about([case.subject_id]).select_related("author"))


def _worth_showing(candidates: list[Candidate]) -> list[Candidate]:
    ordered = sorted(candidates, key=lambda candidate: candidate.order)
    standing = sum(1 for candidate in ordered if candidate.link)
    live = [candidate for candidate in ordered if candidate.link or candidate.verdict]
    rejected = [other for other in ordered[len(live) :] if not standing or other.probability >= WORTH_A_LOOK]
    return live + rejected[: max(FILLED_UP_TO - standing, 0)]


def _candidates(case: Case, verdicts: list[Verdict]) -> list[Candidate]:
    me = case.subject_id
    links = {overlay.key(link.left, link.right): link for link in scope.around(case.round, [me]).links()}
    said = {v.other_id if v.subject_id == me else v.subject_id: v for v in verdicts if v.other_id}
    pairs = {(pair.right if pair.left_id == case.record_id else pair.left).subject_id: pair for pair in pairs_of(case)}
    others = case.round.cases.filter(subject__in=[me, *pairs, *said]).select_related("record", "counterpart")
    candidates = []
    for other in others:
        if (subject := other.subject_id) != me:
            pair = pairs.get(subject)
            is_left = pair.left_id == other.record_id if pair else other.side == Side.LEFT
            candidate = Candidate(other.record, pair, links.get(overlay.key(me, subject)), said.get(subject), is_left)
            if (
                other.state == State.MATCHED
                and other.counterpart_id != case.record_id
                and candidate.state != overlay.MATCH
            ):
                candidate.taken_by = other.counterpart
            candidates.append(candidate)
    return candidates


def _rows(case: Case, candidates: list[Candidate]) -> list[Row]:
    rows = []
    for column in display.columns(case.round.run.pack, [name for listed in case.lists for name in listed.fields]):
        own = column.text(case.record)
        texts = [column.text(candidate.record) for candidate in candidates]
        # The engine's word counts, not the spelling: "Ikeja" and "Ikeja LGA" do not differ.
        cells = [
            (text, bool(text and own) and text != own and candidate.disagrees_in(column.label))
            for text, candidate in zip(texts, candidates, strict=True)
        ]
        if own or any(texts):
            rows.append(Row(column.label, own, cells))
    return rows


def _originals(case: Case, candidates: list[Candidate]) -> list[Row]:
    own_list, other_list = case.lists
    own = dict(zip(own_list.columns, case.record.cells, strict=True))
    others = [dict(zip(other_list.columns, candidate.record.cells, strict=True)) for candidate in candidates]
    return [
        Row(header, own.get(header) or "", [(cells.get(header) or "", False) for cells in others])
        for header in dict.fromkeys([*own_list.columns, *other_list.columns])
    ]
