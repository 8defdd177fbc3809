"""What Find says. Nothing here holds a question's personal data, but for `Answer.understood`."""

from dataclasses import asdict, dataclass, field
from typing import Any

from matching.engine.explain import Explanation
from matching.find.personal import Personal
from matching.receipts.canonical import Receipt


@dataclass(frozen=True)
class Candidate:
    key: int  # what the index was given for it: the primary key of a record or an entity
    id: str | None  # the list's own
    label: str
    values: dict[str, Any]  # by the pack's fields
    decision: str  # match, review or no_match
    reason: str  # a key of `reasons.REASONS`
    probability: float
    channels: list[str]  # keys of `retrieval.CHANNELS`
    evidence: dict[str, float | None]
    explanation: Explanation | None  # of the first few. The question is its left side.

    def as_data(self) -> dict[str, Any]:
        found = {name: value for name, value in vars(self).items() if name != "explanation"}
        return found | {"factors": [asdict(line) for line in self.explanation.lines] if self.explanation else None}


@dataclass(frozen=True)
class Retrieval:
    """How the candidates were found, which is all that a "no match" speaks of."""

    records: int
    k: int  # the candidates that were compared
    channels: dict[str, int]  # how many each proposed
    limits: dict[str, int]  # and the most that it could
    filters: dict[str, Any]  # `areas` within which one channel looked, and `hidden` fields that nothing read
    index: str  # SHA-256
    model: str  # SHA-256 of what made the vectors
    model_name: str


@dataclass(frozen=True)
class Answer:
    decision: str  # match, review or no_match
    reason: str  # a sentence or two
    settle: str  # for a review, what would settle it
    missing: list[str]  # for a review, the fields that the list has and the question lacks
    question: dict[str, Any]  # as it was understood, with personal data masked
    left_out: list[str]  # the parts of a free text that were not used
    notes: list[str]
    personal: list[Personal]
    candidates: list[Candidate]  # the best first
    retrieval: Retrieval
    receipt: Receipt  # of the first candidate
    understood: dict[str, Any] = field(repr=False)  # not masked: only for the asker, to correct

    @property
    def decision_id(self) -> str:
        return str(self.receipt["decision_id"])

    @property
    def match(self) -> Candidate | None:
        return self.candidates[0] if self.decision == "match" else None

    def as_data(self) -> dict[str, Any]:
        """Plain JSON."""
        plain = ("decision", "decision_id", "reason", "settle", "missing", "question", "left_out", "notes")
        return {name: getattr(self, name) for name in plain} | {
            "personal": [
                {"kind": each.kind, "label": each.label, "masked": each.masked, "laws": list(map(asdict, each.laws))}
                for each in self.personal
            ],
            "candidates": [candidate.as_data() for candidate in self.candidates],
            "retrieval": asdict(self.retrieval),
            "receipt": self.receipt,
        }
