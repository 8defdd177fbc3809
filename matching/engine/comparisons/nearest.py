"""Candidates whose text is most alike. It adds no evidence."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from matching.engine import search
from matching.engine.arrays import Pairs, codes
from matching.engine.comparisons.base import Batch, Comparison, Factor, Shown, Spec
from matching.engine.comparisons.field import joined_text
from matching.engine.lists import Lists
from matching.engine.scene import Scene
from matching.engine.similarities import Values
from matching.engine.similarities.base import readable
from matching.engine.similarities.characters import grams, unspaced
from matching.engine.similarities.wording import listed
from packs.compared import Compared

NEAREST = 5
LEAST = 0.05
MOST_HOLDERS = 300
SHARERS = 3


class NearestComparison(Comparison):
    @staticmethod
    def prepare(scene: Scene) -> None:
        """It shares nothing with other comparisons."""

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        compared = Compared.parse(self.spec["field"])
        return {f"likeness of {compared.label(self.scene.pack, self.spec).lower()}": lambda: self._search(compared)}

    def _search(self, compared: Compared) -> Pairs:
        """From each list to the other, by words and runs of letters. Equal texts meet however common they are."""
        scene, lists = self.scene, self.scene.lists
        code, written = codes(joined_text(lists.records, compared.fields))
        if not len(written):
            return code[:0], code[:0]
        values = Values(readable(written), np.ones(len(written), np.int32), scene.rules, scene.counts, self.spec)
        owner, word, words = listed(values.words)
        features = [grams(unspaced(values.text), 4), search.incidence(owner, word, (len(written), len(words) + 1))]
        by_value = sparse.hstack(features, format="csr")
        rows = np.flatnonzero(code >= 0)
        vectors = search.weighted(search.incidence(rows, code[rows], (lists.count, len(written))) @ by_value)
        vectors.sort_indices()
        ways = [lists]
        if not lists.single:
            ways.append(Lists(lists.records, lists.positions, dict(reversed(lists.sides.items()))))
        top = self.spec.get("nearest", NEAREST)
        found = [search.most_alike(way, vectors, top, LEAST, MOST_HOLDERS) for way in ways]
        found = [(a + way.first.start, b) for way, (a, b) in zip(ways, found, strict=True)]
        found.append(search.sharing_a_key(lists, np.append(codes(values.text)[0], -1)[code], [], SHARERS))
        return np.concatenate([a for a, _ in found]), np.concatenate([b for _, b in found])

    def compare(self, batch: Batch) -> None:
        pass

    def terms(self) -> dict[str, list[str]]:
        return {}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        return iter(())
