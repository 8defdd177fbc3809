"""Each level of area: whether it agrees, and how far that narrows the field."""

from collections.abc import Iterator

import numpy as np

from matching.engine.areas import Agreement
from matching.engine.arrays import Floats, Ints
from matching.engine.comparisons.base import Batch, Comparison, Evidence, Factor, Shown, Spec, habit, lacking, quoted
from matching.engine.job import Context
from matching.engine.scene import Scene

RELIABLE = 0.04  # a level is reliable while at most this share of twins disagree on it
HABIT_SMOOTHING = 0.2
DOUBT = 5  # twins' worth of trust in a level that the pack expects to be reliable
PROVEN = 0.005  # any other level must show that fewer than this share disagree
CURVES = {
    "": "area",
    "_beside_points": "area_beside_points",
    "_habit": "area_habit",
    "_narrows": "narrows",
}  # by the ending of a term


def agreement_of(evidence: Evidence, term: str) -> Floats:
    return np.fmax(evidence[term], evidence[f"{term}_beside_points"])


class AreaComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        self.levels, self.usable = scene.areas.levels, scene.points.usable

    def compare(self, batch: Batch) -> None:
        a, b = batch.a, batch.b
        differed = np.zeros(len(a), bool)
        located = self.usable[a] & self.usable[b]  # beside points, an area has less to add
        for level in self.levels:
            found = level.compare(a, b)
            agrees, differs = found >= Agreement.NEAR, (found >= 0) & (found < Agreement.NEAR)
            found[differs & differed] = Agreement.ALSO_DIFFERENT
            differed = (differed | differs) & ~agrees
            narrows = np.zeros(len(a))
            narrows[agrees] = np.maximum(batch.crowd[agrees] - level.crowd(a[agrees], b[agrees]), 0)
            batch.crowd = batch.crowd - narrows
            batch.evidence |= {
                level.term: np.where((found < 0) | located, np.nan, found),
                f"{level.term}_beside_points": np.where((found < 0) | ~located, np.nan, found),
                f"{level.term}_narrows": np.where(agrees, narrows, np.nan),
            }

    def reconsider(self, a: Ints, b: Ints, probability: Floats) -> Evidence:
        """Areas that differ may still be neighbours that twins often straddle."""
        found = {}
        for level in self.levels:
            x, y = level.name[a], level.name[b]
            usual = habit(level.path[a] + 1, level.path[b] + 1, probability, HABIT_SMOOTHING)
            found[f"{level.term}_habit"] = np.where((x != y) & (x >= 0) & (y >= 0), usual, np.nan)
        return found

    def terms(self) -> dict[str, list[str]]:
        return {level.term: [level.term + ending for ending in CURVES] for level in self.levels}

    def curves(self) -> dict[str, str]:
        return {level.term + ending: curve for level in self.levels for ending, curve in CURVES.items()}

    def learned(self, evidence: Evidence, probability: Floats) -> Context:
        found = {}
        for level in self.levels:
            agreement = agreement_of(evidence, level.term)
            twins, differ = probability[~np.isnan(agreement)].sum(), probability[agreement < Agreement.NEAR].sum()
            expected = level.term in self.spec["reliable"]
            found[level.term] = {
                "fields": {side: level.columns[n].field for n, side in enumerate(self.scene.lists.sides)},
                "agree": round(float(1 - differ / twins), 3) if twins >= 1 else None,
                "reliable": bool(
                    differ - 1 <= RELIABLE * (twins + DOUBT) if expected else differ + 1 <= PROVEN * twins
                ),
                "aliases": level.aliases,
            }
        return {"areas": found}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        for term, level in shown.context["areas"].items():
            label = shown.pack.field(term).label
            left, right = (record.get(level["fields"].get(side, term)) for side, record in shown.records.items())
            terms = (term, f"{term}_beside_points")
            state = next((shown.evidence[t] for t in terms if shown.evidence.get(t) is not None), None)
            both = quoted([str(left), str(right)])
            if state is None:
                sentence = lacking("one", left, right)
            elif state == Agreement.SAME:
                sentence = f"Both are in {quoted([str(left)])}."
            elif state == Agreement.ALIAS:
                support = [
                    alias["pairs"] for alias in level["aliases"] if (alias["left"], alias["right"]) == (left, right)
                ]
                basis = f"{max(support)} clear matches show" if support else "the lexicon or other clear matches show"
                sentence = f"{both} are one area, as {basis}."
            elif state == Agreement.NEAR:
                sentence = f"{both} look like spellings of one area."
            else:
                sentence = f"{both} differ" + ("." if level["reliable"] else "; clear matches in these lists often do.")
            yield Factor(term, label, sentence, missing=state is None)
