"""One pair's numbers, put into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from matching.engine.comparisons import KINDS
from matching.engine.comparisons.base import Evidence, Factor, Shown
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
from matching.engine.weights import OVERALL, TAUGHT, Weights
from packs.lexicon import Lexicon
from packs.pack import Pack

__all__ = ["Explanation", "Line", "Word", "explain", "explain_pairs", "findings"]

SLIGHT = -0.05  # a rival term above this gets no line of its own
WORTH_SAYING = 0.3
OVERALL_LABEL = "Learned overall"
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
    return explain_pairs(pack, lexicon, context, [(left, right, reason, evidence)])[0]


def explain_pairs(
    pack: Pack,
    lexicon: Lexicon,
    context: Context,
    pairs: Sequence[tuple[Mapping[str, Any], Mapping[str, Any], str, Mapping[str, float | None]]],
) -> list[Explanation]:
    """Several pairs of one run, each as `explain` takes it. The names are read once for all of them."""
    if not pairs:
        return []
    count, records = len(pairs), [pair[0] for pair in pairs] + [pair[1] for pair in pairs]
    fields = dict.fromkeys([pack.label, *pack.fields_of("names")], pl.String)
    frame = pl.DataFrame({field: [record.get(field) for record in records] for field in fields}, fields)
    lists = Lists(frame, np.arange(2 * count), {"left": slice(0, count), "right": slice(count, 2 * count)})
    habits = Habits(**context.get("habits", {"covered": False}))
    habits.prefixes = {"right": habits.prefixes.get("left", [])} | habits.prefixes
    names = Names(lists, pack, rules_of(lexicon), counts_of(pack), habits)
    words = marked_words(
        names, frame[pack.label].fill_null("").to_list(), [pair[3].get("rarest") or 0 for pair in pairs]
    )
    explanations = []
    for n, (_, _, reason, evidence) in enumerate(pairs):
        rows = {"left": n, "right": count + n}
        sides = {side: records[row] for side, row in rows.items()}
        shown = Shown(pack, context, sides, evidence, names, rows, {side: words[row] for side, row in rows.items()})
        explanations.append(explain_shown(shown, reason))
    return explanations


def explain_shown(shown: Shown, reason: str) -> Explanation:
    pack, context = shown.pack, shown.context
    numbers: Evidence = {term: np.array([value], np.float32) for term, value in shown.evidence.items()}
    weights = Weights.from_data(context["weights"])
    holds = [hold for hold in find_holds(pack, Settings(**context["settings"]), context, numbers) if hold.applies[0]]
    named = [hold for hold in holds if hold.reason == reason]
    factor_of = {term: factor for factor, terms in context["factors"].items() for term in terms}
    held_by = {id(h): factor_of.get(h.conflicting[0]) if h.conflicting else HELD_BY.get(h.reason) for h in holds}
    holding = set(held_by.values()) if named else set()

    def line(factor: Factor) -> Line:
        weight = float(weights.sum(numbers, context["factors"].get(factor.key, []))[0])
        taught = shown.evidence.get(TAUGHT + factor.key) or 0.0
        sentence = factor.sentence + f" Verdicts taught {taught:+.1f} of this weight." * (abs(taught) >= WORTH_SAYING)
        return Line(factor.key, factor.label, sentence, weight, factor.missing, factor.key in holding)

    lines = [line(factor) for spec in pack.comparisons for factor in KINDS[spec["kind"]].describe(spec, shown)]
    if scorer := context.get("scorer"):
        # A factor that neither record has gets no line, and may still have been taught something.
        unshown = context["factors"].keys() - {line.factor for line in lines}
        taught = float(weights.sum(numbers, [TAUGHT + factor for factor in sorted(unshown)])[0])
        sentence = f"What {scorer['verdicts']:,} answers taught about a pair that stands so among its rivals."
        lines.append(Line(OVERALL, OVERALL_LABEL, sentence, taught))
    rival, prior = shown.evidence.get("rival") or 0.0, weights.prior
    if rival < SLIGHT:
        leads = weights.score(numbers)[0] + rival > 1
        claim = "has a claim on one of these two, but a weaker one" if leads else "competes for one of these two"
        lines.append(Line("rival", "Rivals", f"Another record {claim}.", rival, holds=HELD_BY.get(reason) == "rival"))
    else:
        prior += rival
    lines.append(
        Line("prior", "Starting odds", "Where every candidate starts, by the size and overlap of these lists.", prior)
    )

    sentence = f"{REASONS[reason]}."
    if named and named[0].conflicting:
        sentence += "".join(f" {line.sentence}" for line in lines if line.factor == held_by[id(named[0])])
    if reason == "too_far":
        sentence += f" The limit is {context['settings']['veto_km']:g} km."
    settle = (SETTLED_BY | pack.advice).get(reason, "")
    return Explanation(sentence, settle, lines, shown.words["left"], shown.words["right"])
