"""What another lexicon does to a job's decisions, found by running the job with each."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from matching.engine import pipeline
from matching.engine.arrays import components
from matching.engine.job import STAGES, Job, Result, Verdicts
from matching.engine.vocabulary.glossary import glossary_of
from matching.engine.vocabulary.shaping import Shaping, Values, shapings
from packs.changes import changes_between
from packs.entries import AREA_PAIRS
from packs.lexicon import Entry, Lexicon

SIDES = ["left", "right"]


@dataclass(frozen=True)
class Standing:
    decision: str
    reason: str | None  # None, like the probability, for a pair that the run did not keep
    probability: float | None


@dataclass(frozen=True)
class Move:
    left: int
    right: int
    before: Standing
    after: Standing
    keys: list[str]  # of the changed entries that shape this pair; none if only refitting or a rival moved it
    verdict: str = ""  # the one that the engine would now contradict


@dataclass(frozen=True)
class Outcome:
    job: Job
    result: Result

    def count(self, decision: str) -> int:
        return int((self.result.pairs["decision"] == decision).sum())


def outcome_of(job: Job, progress: Callable[[float], None] = lambda share: None) -> Outcome:
    stages = list(STAGES)
    return Outcome(job, pipeline.run(job, lambda stage, share: progress((stages.index(stage) + share) / len(stages))))


def records_of(job: Job, pairs: pl.DataFrame) -> list[tuple[Values, Values]]:
    right = job.left if job.right is None else job.right
    return list(zip(job.left[pairs["left"]].to_dicts(), right[pairs["right"]].to_dicts(), strict=True))


def moves_between(before: Outcome, after: Outcome) -> list[Move]:
    """The pairs whose decision differs."""
    return _moves(before, after, _side_by_side(before, after).filter(pl.col("decision") != pl.col("decision_after")))


def contradictions(job: Job, lexicon: Lexicon, progress: Callable[[float], None] = lambda share: None) -> list[Move]:
    """The verdicts that the engine, left to itself, goes against with `lexicon` and not with the job's own.

    Verdicts bind a run and so hide what it would have said. These runs are made without them.
    """
    if job.verdicts == Verdicts():
        return []
    blind = replace(job, verdicts=Verdicts())
    after = outcome_of(replace(blind, lexicon=lexicon), lambda share: progress(share / 2))
    if (now := _against(after, job.verdicts)).is_empty():
        return []
    before = outcome_of(blind, lambda share: progress(0.5 + share / 2))
    new = now.join(_against(before, job.verdicts), SIDES, "anti")
    return _moves(before, after, _side_by_side(before, after, new))


def _against(outcome: Outcome, verdicts: Verdicts) -> pl.DataFrame:
    """The pairs on which the decision is the opposite of a verdict. A review is the opposite of none."""
    pairs, single = outcome.result.pairs, outcome.job.right is None
    matches = pairs.filter(decision="match").select(SIDES)
    matched, asked = set(matches.rows()), set(pairs.filter(decision="review").select(SIDES).rows())
    ends = matches["left"].to_numpy(), matches["right"].to_numpy()
    entity = components(*ends, outcome.job.left.height) if single else None

    def joined(x: int, y: int) -> bool:
        return (x, y) in matched if entity is None else bool(entity[x] == entity[y])

    def in_review(x: int, y: int) -> bool:
        return (x, y) in asked or (single and (y, x) in asked)

    lefts, rights = set(verdicts.left_alone), set(verdicts.left_alone if single else verdicts.right_alone)
    rows = [(x, y, "same") for x, y in verdicts.same if not joined(x, y) and not in_review(x, y)]
    rows += [(x, y, "different") for x, y in verdicts.different if joined(x, y)]
    rows += [(x, y, "none") for x, y in sorted(matched) if x in lefts or y in rights]
    table = pl.DataFrame(rows, {"left": pl.Int64, "right": pl.Int64, "verdict": pl.String}, orient="row")
    return _keyed(table, single).unique(SIDES, keep="first")


def _keyed(pairs: pl.DataFrame, single: bool) -> pl.DataFrame:
    pairs = pairs.cast(dict.fromkeys(SIDES, pl.Int64))
    return pairs.with_columns(left=pl.min_horizontal(SIDES), right=pl.max_horizontal(SIDES)) if single else pairs


def _side_by_side(before: Outcome, after: Outcome, only: pl.DataFrame | None = None) -> pl.DataFrame:
    old, new = (
        _keyed(
            outcome.result.pairs.select(*SIDES, "decision", "reason", "probability", "evidence"),
            before.job.right is None,
        )
        for outcome in (before, after)
    )
    both = old.join(new, SIDES, "full", suffix="_after", coalesce=True)
    both = both.with_columns(verdict=pl.lit("")) if only is None else only.join(both, SIDES, "left")
    return both.with_columns(pl.col("decision", "decision_after").fill_null("no_match")).sort(SIDES)


def _moves(before: Outcome, after: Outcome, pairs: pl.DataFrame) -> list[Move]:
    changes = changes_between(before.job.lexicon, after.job.lexicon)
    changed = {c.key for c in changes if not (c.before and c.after and c.before.phrases == c.after.phrases)}
    records = records_of(before.job, pairs)
    shaped = [shapings(glossary_of(o.job.pack.name, o.job.lexicon), o.result.context, records) for o in (before, after)]
    return [
        Move(
            row["left"],
            row["right"],
            Standing(row["decision"], row["reason"], row["probability"]),
            Standing(row["decision_after"], row["reason_after"], row["probability_after"]),
            sorted(changed & _at_work(both, row["evidence"], row["evidence_after"])),
            row["verdict"],
        )
        for row, *both in zip(pairs.iter_rows(named=True), *shaped, strict=True)
    ]


def _at_work(both: list[Shaping], before: Values | None, after: Values | None) -> set[str]:
    """To list an alias that the run learns anyway changes nothing for a pair, and its evidence shows that."""

    def is_idle(factor: str, entry: Entry) -> bool:
        if entry.section not in AREA_PAIRS or before is None or after is None:
            return False
        return all(before.get(term) == after.get(term) for term in (factor, f"{factor}_beside_points"))

    return {e.key for shaping in both for factor, entries in shaping.items() for e in entries if not is_idle(factor, e)}
