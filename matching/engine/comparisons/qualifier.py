"""Numerals, directions and the like, which tell apart places that share every other word."""

from collections.abc import Iterator

import numpy as np

from matching.engine.comparisons.base import Batch, Comparison, Factor, Shown, Spec, quoted
from matching.engine.scene import Scene
from matching.engine.words import Role
from packs.lexicon import QUALIFIER_KINDS

CONFLICT, ONE_SIDED, AGREE = -1, 0, 1
LABELS = {"numeral": "Numeral", "direction": "Direction", "part": "Part", "status": "Status"}


class QualifierComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        names, words = scene.names, scene.names.words
        tokens = names.tokens.take(names.role == Role.QUALIFIER)
        self.sets = {}  # for each kind, by form, a bit for each of the kind's meanings
        for kind in QUALIFIER_KINDS:
            listed = words.numbers([word for word, (of, _) in scene.rules.qualifiers.items() if of == kind])
            these = tokens.take(np.isin(tokens.word, listed))
            if len(these.word):
                meanings, bit = np.unique(words.meaning[these.word], return_inverse=True)
                self.sets[kind] = np.zeros((names.forms, len(meanings) // 64 + 1), np.uint64)
                np.bitwise_or.at(
                    self.sets[kind], (these.owner, bit // 64), np.uint64(1) << (bit % 64).astype(np.uint64)
                )
        self.any = {kind: np.asarray(sets.any(axis=1)) for kind, sets in self.sets.items()}

    def compare(self, batch: Batch) -> None:
        x, y = batch.forms
        for kind, sets in self.sets.items():
            at = np.flatnonzero(self.any[kind][x] | self.any[kind][y])
            one, other = sets[x[at]], sets[y[at]]
            more, less = (one & ~other).any(axis=1), (other & ~one).any(axis=1)
            found = np.full(len(x), np.nan, np.float32)
            found[at] = np.select([more & less, more | less], [CONFLICT, ONE_SIDED], AGREE)
            batch.evidence[kind] = found

    def terms(self) -> dict[str, list[str]]:
        return {kind: [kind] for kind in self.sets}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        names = shown.names
        tokens = names.tokens.take(names.role == Role.QUALIFIER)
        for kind, label in LABELS.items():
            if (state := shown.evidence.get(kind)) is None:
                continue
            said = {}
            for side, row in shown.rows.items():
                words = names.words.texts.gather(tokens.word[names.record_of_form[tokens.owner] == row])
                mine = [word for word in words if names.rules.qualifiers[word][0] == kind]
                said[side] = quoted([w.upper() if len(w) < 4 else w.replace("_", " ").title() for w in mine])
            if state == AGREE:
                sentence = f"Both say {said['left']}."
            elif all(said.values()):
                sentence = f"The left says {said['left']}, the right {said['right']}."
            else:
                side = "left" if said["left"] else "right"
                sentence = f"Only the {side} says {said[side]}."
            yield Factor(kind, label, sentence)
