"""The kind of place: the type words of the names, and the type column where a list has one."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from matching.engine import search
from matching.engine.arrays import Floats, Ints, Pairs, bag_codes, codes, find, join_keys, split_keys
from matching.engine.comparisons.base import Batch, Comparison, Factor, Shown, Spec, quoted
from matching.engine.rarity import distinctiveness
from matching.engine.scene import Scene
from matching.engine.text import ASIDE, fold, sound, split
from matching.engine.words import Role

HABIT_SMOOTHING = 1.0


class Habit:
    """How much more often than by chance evident twins pair one list's label with the other's, as a log."""

    def __init__(self, label: Ints, anchors: Pairs) -> None:
        self.label = label + 1
        self.anchors = np.sort(join_keys(*anchors))
        x, y = self.label[anchors[0]], self.label[anchors[1]]
        self.keys, uses = np.unique(join_keys(x, y), return_counts=True)
        self.uses = np.append(uses, 0)
        self.margins = [np.bincount(side, minlength=self.label.max(initial=0) + 1) for side in (x, y)]

    def of(self, a: Ints, b: Ints) -> Floats:
        x, y = self.label[a], self.label[b]
        own = find(self.anchors, join_keys(a, b)) >= 0  # a pair is no evidence for itself
        seen = self.uses[find(self.keys, join_keys(x, y))] - own
        expected = (self.margins[0][x] - own) * (self.margins[1][y] - own) / max(len(self.anchors), 1)
        return np.log((seen + HABIT_SMOOTHING) / (expected + HABIT_SMOOTHING))


class KindComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        names, rules, count = scene.names, scene.rules, scene.lists.count
        typed = names.tokens.take(names.role == Role.TYPE)
        named = bag_codes(typed.owner, names.words.meaning[typed.word], names.forms)
        kinds, first, self.in_name = np.unique(named, return_index=True, return_inverse=True)
        example = typed.take(first[self.in_name[typed.owner]] == typed.owner)
        parts = [pl.DataFrame({"kind": self.in_name[example.owner], "word": names.words.meant.gather(example.word)})]

        listed, labels = codes(scene.lists.records[spec["field"]])
        meant = rules.meanings | {word: meaning for word, (_, meaning) in rules.qualifiers.items()}
        words = split(rules.rewrite(fold(labels))).to_frame("word").with_row_index("kind", len(kinds)).explode("word")
        words = words.filter(~pl.col("word").is_in([*rules.fillers, ASIDE]))
        parts.append(words.select(pl.col("kind").cast(pl.Int64), pl.col("word").replace(meant)))
        self.in_column = np.where(listed < 0, -1, listed + len(kinds))

        table = pl.concat(parts)
        word, vocabulary = codes(table["word"])
        vectors = search.incidence(table["kind"].to_numpy(), word, (len(kinds) + len(labels) + 1, len(vocabulary) + 1))
        seen = scene.counts.of(sound(vocabulary))
        vectors.data = np.minimum(distinctiveness((seen + 1) / (scene.counts.words + 10)), 0.5)[vectors.indices] + 0.01
        self.vectors = search.unit_rows(vectors)
        self.has_column = bool(len(labels))
        self.habit = Habit(self.in_name[:count], scene.anchors)
        self.column_habit = Habit(np.where(listed < 0, self.in_name[:count], self.in_column), scene.anchors)

    def _likeness(self, x: Ints, y: Ints) -> Floats:
        distinct, inverse = np.unique(join_keys(x + 1, y + 1), return_inverse=True)
        x, y = split_keys(distinct)
        return search.cosines(self.vectors, x - 1, y - 1)[inverse]

    def compare(self, batch: Batch) -> None:
        named = self.in_name[batch.forms[0]], self.in_name[batch.forms[1]]
        likeness = self._likeness(*named)
        if self.has_column:
            x, y = self.in_column[batch.a], self.in_column[batch.b]
            across = np.fmax(self._likeness(x, named[1]), self._likeness(named[0], y))
            listed = np.fmax(self._likeness(x, y), across)
            batch.evidence["type_column"] = np.where(np.isnan(likeness), np.nan, listed)
            batch.evidence["type_column_habit"] = self.column_habit.of(batch.a, batch.b)
            likeness = np.where(np.isnan(likeness), listed, likeness)
        batch.evidence |= {"type": likeness, "type_habit": self.habit.of(batch.a, batch.b)}

    def terms(self) -> dict[str, list[str]]:
        return {"type": ["type", "type_habit", "type_column", "type_column_habit", "wording"]}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        names = shown.names
        typed = names.tokens.take(names.role == Role.TYPE)
        said = {}
        for side, row in shown.rows.items():
            in_name = " ".join(names.words.texts.gather(typed.word[typed.owner == row])).replace("_", " ")
            said[side] = in_name or shown.records[side].get(spec["field"])
        likeness, habit = shown.evidence.get("type"), shown.evidence.get("type_habit") or 0
        left, right = said["left"], said["right"]
        if likeness is None or not left or not right:
            sentence = "Only one record says what it is." if left or right else "Neither record says what it is."
        elif likeness > 0.99:
            sentence = f"Both are {quoted([left])}."
        else:
            verdict = "similar" if likeness >= 0.5 or habit > 0.5 else "different"
            sentence = f"{quoted([left])} and {quoted([right])} are {verdict}"
            sentence += ", and twins in these lists often differ so." if habit > 0.5 else "."
        yield Factor("type", "Type", sentence, missing=likeness is None)
