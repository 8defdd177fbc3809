"""A training's report in plain words, with what it cannot show."""

from dataclasses import dataclass
from typing import Any

from arche_site.formatting import counted
from review.scorers.models import Training

PRECISION = 0.98
FEW_AMONG_MATCHES = 30
MARGIN = 1.96  # standard errors, for a 95% interval
LEANING = 2.0
MOSTLY_SAME = 0.9

Data = dict[str, Any]


def share(value: float) -> str:
    """An estimate is never shown as certain."""
    return f"{min(value, 0.999):.1%}"


@dataclass(frozen=True)
class Portrait:
    """One scorer at its thresholds."""

    mark: str
    name: str
    data: Data

    @property
    def point(self) -> Data:
        rows: list[Data] = self.data["by_match_at"]
        return next(row for row in rows if row["match_at"] == self.data["match_at"])


@dataclass(frozen=True)
class Outcome:
    training: Training
    new: Portrait
    old: Portrait

    @classmethod
    def of(cls, training: Training, is_against_present: bool) -> Outcome:
        report = training.report
        old = Portrait("old", "In use" if is_against_present else "In use then", report["in_use"])
        return cls(training, Portrait("new", "Proposed", report["proposed"]), old)

    @property
    def both(self) -> list[Portrait]:
        return [self.new, self.old]

    @property
    def changes_nothing(self) -> bool:
        same_scorer = self.training.scorer_id == self.training.against_id
        return same_scorer and self.new.data["match_at"] == self.old.data["match_at"]

    @property
    def title(self) -> str:
        training = self.training
        if training.scorer_id is None:
            return "No scorer beats the unlabelled weights"
        if training.is_better:
            return "A better scorer"
        return "Worse than the scorer in use" if training.report["is_worse"] else "No clear gain on the scorer in use"

    @property
    def summary(self) -> str:
        new, old = self.new.point, self.old.point
        precision = f" at a validated precision of {share(new['precision'])}" if new["error"] < 1 else ""
        if self.changes_nothing:
            return f"There is nothing to change. A run would match {counted(new['matches'], 'pair')}{precision}."
        subject = "it" if self.training.scorer_id else "they"
        is_moved = new["match_at"] != old["match_at"]
        subject = f"With matches from {new['match_at']:g}, {subject}" if is_moved else subject.capitalize()
        matches, queue = _matches(new["matches"] - old["matches"]), _queue(old["queue"], new["queue"])
        return f"{subject} would match {matches}{precision}, and {queue}."

    @property
    def grounds(self) -> str:
        """Why it counts as better, which fewer matches would not show."""
        if not self.training.is_better:
            return ""
        gain = 1 - self.new.data["loss"] / self.old.data["loss"]
        return f"On verdicts that it had not seen, its probabilities were {gain:.0%} less wrong, by log loss."

    @property
    def shortfall(self) -> str:
        if self.new.point["precision"] >= PRECISION:
            return ""
        rows = [row for row in self.new.data["by_match_at"] if row["error"] < 1 and row["precision"] >= PRECISION]
        if not rows:
            return "A precision of 98% is out of reach: no threshold gives it on these lists."
        more = counted(rows[0]["queue"] - self.new.point["queue"], "case")
        return f"That is short of 98%. To get there, match from {rows[0]['match_at']:g}; the queue grows by {more}."

    @property
    def rests_on_little(self) -> bool:
        return bool(self.new.data["verdicts_among_matches"] < FEW_AMONG_MATCHES)

    @property
    def is_one_sided(self) -> bool:
        """True pairs were far likelier to get a verdict than false ones, and no audit makes up for it."""
        report = self.training.report
        leans = report["lean"] >= LEANING or report["same"] >= MOSTLY_SAME * report["answers"]
        return bool(leans and report["audited"] < FEW_AMONG_MATCHES)


def _matches(more: int) -> str:
    if not more:
        return "as many pairs"
    return f"{abs(more):,} {'more' if more > 0 else 'fewer'} pair{'s' * (abs(more) != 1)}"


def _queue(before: int, after: int) -> str:
    if before == after:
        return f"leave the queue at {after:,}"
    return f"{'shorten' if after < before else 'lengthen'} the queue from {before:,} to {after:,}"


def kinds(training: Training) -> list[Data]:
    """Each kind's loss, beside that of the unlabelled weights, which come first."""
    trials = training.report["trials"]
    unlabelled, worst = trials[0]["loss"] or 1, max(trial["loss"] for trial in trials) or 1
    return [
        trial
        | {"change": 100 * (trial["loss"] / unlabelled - 1), "width": 100 * trial["loss"] / worst}
        | {"is_chosen": trial["kind"] == training.report["proposed"]["kind"]}
        for trial in trials
    ]
