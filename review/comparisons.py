"""What the engine decided differently in two runs. Pairs are known by their subjects, so the lists may differ."""

import json
from typing import NamedTuple

from django.db import transaction

from matching import bulk
from matching.models import Decision, Status
from matching.work import Attempt
from review import overlay, scope, tasks, verdicts
from review.models import Comparison, Round, Shift
from review.summary import pins

KINDS = {
    "gained": "Newly matched",
    "lost": "No longer matched",
    "held": "Newly in review",
    "released": "No longer in review",
}
ABSENT, UNPAIRED = "absent", "unpaired"
DECISIONS = {
    Decision.MATCH.value: "Match",
    Decision.REVIEW.value: "Review",
    Decision.NO_MATCH.value: "No match",
    UNPAIRED: "No candidate",
    ABSENT: "Not in the lists",
}


class Outcome(NamedTuple):
    decision: str
    reason: str = ""
    probability: float | None = None

    @property
    def label(self) -> str:
        return DECISIONS[self.decision]

    @property
    def why(self) -> str:
        from review.sheet import reason_label

        return reason_label(self.reason)


class _Run:
    def __init__(self, round: Round) -> None:
        self.members = scope.members_of(round)
        subjects = {member.record: subject for subject, member in self.members.items()}
        self.ends: dict[tuple[int, int], tuple[int, int]] = {}
        self.outcomes: dict[tuple[int, int], Outcome] = {}
        for left, right, *outcome in round.run.pairs.values_list("left", "right", *Outcome._fields).iterator():
            key = overlay.key(subjects[left], subjects[right])
            self.ends[key], self.outcomes[key] = (left, right), Outcome._make(outcome)

    def outcome(self, key: tuple[int, int]) -> Outcome:
        return self.outcomes.get(key) or Outcome(UNPAIRED if self.members.keys() >= set(key) else ABSENT)


@transaction.atomic
def request(earlier: Round, later: Round) -> Comparison:
    """Runs never change, so each comparison is made once."""
    verdicts.lock_sources(later.reconciliation)
    comparison = Comparison.objects.filter(earlier=earlier, later=later).exclude(status=Status.FAILED).first()
    if comparison is None:
        comparison = Comparison.objects.create(earlier=earlier, later=later)
        tasks.enqueue(comparison)
    return comparison


def compare(comparison: Comparison, attempt: Attempt) -> None:
    bulk.delete(comparison.shifts.all())
    earlier, later = _Run(comparison.earlier), _Run(comparison.later)
    counts = dict.fromkeys([*KINDS, "kept"], 0)
    rows = []
    for key, ends in sorted((earlier.ends | later.ends).items(), key=lambda pair: pair[1]):
        outcomes = earlier.outcome(key), later.outcome(key)
        if kind := _kind(*(outcome.decision for outcome in outcomes)):
            if kind in KINDS:
                rows.append((comparison.pk, kind, counts[kind], *ends, json.dumps(outcomes)))
            counts[kind] += 1
    bulk.insert(Shift, ["comparison_id", "kind", "number", "left_id", "right_id", "outcomes"], rows, attempt)
    attempt.finish(counts=counts)


def _kind(before: str, after: str) -> str | None:
    if before == after:
        return "kept" if after == Decision.MATCH else None
    if Decision.MATCH in (before, after):
        return "gained" if after == Decision.MATCH else "lost"
    if Decision.REVIEW in (before, after):
        return "held" if after == Decision.REVIEW else "released"
    return None


def inputs(comparison: Comparison) -> list[tuple[str, str, str]]:
    """Each pin that differs, in words: in the earlier run, and in the later."""
    earlier, later = (
        {
            str(used.source): f"{used}, {used.size:,} records, uploaded {used.created_at:%d %b %Y, %H:%M} UTC"
            for used in run.lists
        }
        | dict(pins(run))
        for run in (comparison.earlier.run, comparison.later.run)
    )
    return [(label, earlier.get(label, ""), text) for label, text in later.items() if earlier.get(label) != text]
