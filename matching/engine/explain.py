"""One pair's numbers, put into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from matching.engine.comparisons import KINDS
from matching.engine.comparisons.base import Factor, Shown
from matching.engine.findings import findings
from matching.engine.habits import Habits
from matching.engine.holds import find_holds
from matching.engine.job import Context, Settings
from matching.engine.lists import Lists
from matching.engine.marking import Word, marked_words
from matching.engine.names import Names
from matching.engine.rarity import counts_of
from matching.engine.reasons import REASONS, SETTLED_BY
from matching.engine.rules import rules_of
from matching.engine.weights import Weights
from packs.lexicon import Lexicon
from packs.pack import Pack

__all__ = ["Explanation", "Line", "Word", "explain", "explain_pairs", "findings"]

HELD_BY = {"common_words": "shared", "unusable_point": "distance", "rival": "rival", "duplicate": "rival"}


@dataclass(frozen=True)
class Line:
    factor: str
    label: str
    sentence: str
    weight: float  # in log-odds: above 0 it speaks for the pair, below 0 against
    missing: bool = False
    holds: bool = False  # this factor is why the pair was held


@dataclass(frozen=True)
class Explanation:
    reason: str  # why the pair got its decision, as a sentence about these two records
    settle: str  # what would settle a review; empty for other decisions
    lines: list[Line]  # their weights add up to the log-odds of the pair's probability
    left_words: list[Word]
    right_words: list[Word]


def explain(
    pack: Pack,
    lexicon: Lexicon,
    context: Context,
    left: Mapping[str, Any],
    right: Mapping[str, Any],
    reason: str,
    evidence: Mapping[str, float | None],
) -> Explanation:
    """`left` and `right` are the records' fields; `reason` and `evidence` are the pair's, from the result."""
    shown = _show(pack, lexicon, context, {"left": left, "right": right}, evidence)
    numbers = {term: np.array([np.nan if value is None else value], np.float32) for term, value in evidence.items()}
    weights = Weights.from_data(context["weights"])
    holds = [hold for hold in find_holds(pack, Settings(**context["settings"]), context, numbers) if hold.applies[0]]
    named = [hold for hold in holds if hold.reason == reason]
    holding = {hold.conflicting[0] if hold.conflicting else HELD_BY[hold.reason] for hold in holds if named}

    def line(factor: Factor) -> Line:
        weight = float(weights.sum(numbers, context["factors"].get(factor.key, []))[0])
        return Line(factor.key, factor.label, factor.sentence, weight, factor.missing, factor.key in holding)

    lines = [line(factor) for spec in pack.comparisons for factor in KINDS[spec["kind"]].describe(spec, shown)]
    if rival := evidence.get("rival"):
        strength = (
            "fits one of these two as well or better" if rival < -0.6 else "has a slight claim on one of these two"
        )
        lines.append(
            Line("rival", "Rivals", f"Another record {strength}.", rival, holds=HELD_BY.get(reason) == "rival")
        )
    chance = "Two records taken at random from lists of this size and overlap."
    lines.append(Line("prior", "Starting odds", chance, weights.prior))

    sentence = f"{REASONS[reason]}."
    if named and named[0].conflicting:
        sentence += "".join(f" {line.sentence}" for line in lines if line.factor == named[0].conflicting[0])
    if reason == "too_far":
        sentence += f" The limit is {context['settings']['veto_km']:g} km."
    return Explanation(sentence, SETTLED_BY.get(reason, ""), lines, shown.words["left"], shown.words["right"])


def explain_pairs(
    pack: Pack,
    lexicon: Lexicon,
    context: Context,
    pairs: Sequence[tuple[Mapping[str, Any], Mapping[str, Any], str, Mapping[str, float | None]]],
) -> list[Explanation]:
    """Several pairs of one run, each as `explain` takes it: left, right, reason and evidence."""
    return [explain(pack, lexicon, context, *pair) for pair in pairs]


def _show(
    pack: Pack,
    lexicon: Lexicon,
    context: Context,
    records: dict[str, Mapping[str, Any]],
    evidence: Mapping[str, float | None],
) -> Shown:
    fields = [pack.label, *pack.fields_of("names")]
    frame = pl.DataFrame(
        {f: [record.get(f) for record in records.values()] for f in fields}, dict.fromkeys(fields, pl.String)
    )
    habits = Habits(**context["habits"])
    habits.prefixes = {side: habits.prefixes.get(side, habits.prefixes["left"]) for side in records}
    lists = Lists(frame, np.zeros(2, np.int32), {"left": slice(0, 1), "right": slice(1, 2)})
    names = Names(lists, pack, rules_of(lexicon), counts_of(pack), habits)
    rows = {"left": 0, "right": 1}
    words = marked_words(names, {side: record.get(pack.label) or "" for side, record in records.items()}, rows)
    return Shown(pack, context, records, evidence, names, rows, words)
