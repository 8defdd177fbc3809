"""The kind of place: the type words of the names, and the type column where a list has one."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from matching.engine import search
from matching.engine.arrays import Floats, Ints, among, bag_codes, codes, join_keys, renamed, split_keys
from matching.engine.comparisons.base import Batch, Comparison, Evidence, Factor, Shown, Spec, habit, quoted
from matching.engine.rarity import distinctiveness
from matching.engine.scene import Scene
from matching.engine.text import ASIDE, fold, sound, words_of
from matching.engine.words import Role

HABIT_SMOOTHING = 1.0


class KindComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        names, rules = scene.names, scene.rules
        typed = names.tokens.take(names.role == Role.TYPE)
        named = bag_codes(typed.owner, names.words.meaning[typed.word], names.forms)
        kinds, first, self.in_name = np.unique(named, return_index=True, return_inverse=True)
        example = typed.take(first[self.in_name[typed.owner]] == typed.owner)
        kind, said = self.in_name[example.owner], names.words.meant[example.word]

        listed, labels = codes(scene.lists.records[spec["field"]])
        if len(labels):
            label, words = words_of(rules.rewrite(fold(labels)))
            kept = np.flatnonzero(~among(words, {*rules.fillers, ASIDE}))
            kind = np.append(kind, label[kept] + len(kinds))
            said = pl.concat([said, renamed(words[kept], rules.meanings | rules.qualifier_meanings)])
        self.in_column = np.where(listed < 0, -1, listed + len(kinds))

        word, vocabulary = codes(said)
        vectors = search.incidence(kind, word, (len(kinds) + len(labels) + 1, len(vocabulary) + 1))
        seen = scene.counts.of(sound(vocabulary))
        vectors.data = np.minimum(distinctiveness((seen + 1) / (scene.counts.words + 10)), 0.5)[vectors.indices] + 0.01
        self.vectors = search.unit_rows(vectors)
        self.has_column = bool(len(labels))

    def _likeness(self, x: Ints, y: Ints) -> Floats:
        distinct, inverse = np.unique(join_keys(x + 1, y + 1), return_inverse=True)
        x, y = split_keys(distinct)
        return search.cosines(self.vectors, x - 1, y - 1)[inverse]

    def compare(self, batch: Batch) -> None:
        named = self.in_name[batch.forms[0]], self.in_name[batch.forms[1]]
        likeness = self._likeness(*named)
        if self.has_column:  # it speaks for a name that does not say what it is
            at = np.flatnonzero(np.isnan(likeness))
            x, y = self.in_column[batch.a[at]], self.in_column[batch.b[at]]
            ways = self._likeness(np.concatenate([x, x, named[0][at]]), np.concatenate([y, named[1][at], y]))
            likeness[at] = np.fmax.reduce(ways.reshape(3, -1))
        batch.evidence["type"] = likeness

    def reconsider(self, a: Ints, b: Ints, probability: Floats) -> Evidence:
        found = {"type_habit": habit(self.in_name[a], self.in_name[b], probability, HABIT_SMOOTHING)}
        if self.has_column:
            label = np.where(self.in_column < 0, self.in_name[: len(self.in_column)], self.in_column)
            found["type_column_habit"] = habit(label[a], label[b], probability, HABIT_SMOOTHING)
        return found

    def terms(self) -> dict[str, list[str]]:
        return {"type": ["type", "type_habit", "type_column_habit"]}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        names = shown.names
        typed = names.tokens.take(names.role == Role.TYPE)
        said = {}
        for side, row in shown.rows.items():
            in_name = " ".join(names.words.texts[typed.word[typed.owner == row]]).replace("_", " ")
            said[side] = in_name or shown.records[side].get(spec["field"])
        likeness, usual = shown.evidence.get("type"), shown.evidence.get("type_habit") or 0
        left, right = said["left"], said["right"]
        if likeness is None or not left or not right:
            sentence = "Only one record says what it is." if left or right else "Neither record says what it is."
        elif likeness > 0.99:
            sentence = f"Both are {quoted([left])}."
        else:
            verdict = "similar" if likeness >= 0.5 or usual > 0.5 else "different"
            sentence = f"{quoted([left])} and {quoted([right])} are {verdict}"
            sentence += ", and clear matches in these lists often differ so." if usual > 0.5 else "."
        yield Factor("type", "Type", sentence, missing=likeness is None)
