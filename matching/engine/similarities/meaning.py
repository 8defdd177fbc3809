"""The similarity of two texts by what they mean, as a sentence encoder sees it."""

import numpy as np

from matching.engine.arrays import Floats, Ints, Pairs
from matching.engine.lists import Lists
from matching.engine.similarities.base import Similarity, Values
from packs.errors import InputError

NEAREST = 3
CELLS = 2**24  # cosines that are held at once
DECIMALS = 4


class Encoded(Similarity):
    """The cosine of the encoder's vectors. It reads the text as it is written, without the lexicon."""

    label, floor, worth = "meaning", 0.4, 1.5

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        if values.encoder is None:
            raise InputError(
                "The similarity 'encoder' needs a sentence encoder, and none is given. "
                "Name one with --encoder, the site's setting ARCHE_ENCODER, or the matcher's `encoder`."
            )
        self.vectors = values.encoder.encode(values.written.to_list())

    def between(self, x: Ints, y: Ints) -> Floats:
        return np.clip(np.einsum("ij,ij->i", self.vectors[x], self.vectors[y]), 0, 1)

    def nearest(self, lists: Lists, ways: list[Pairs]) -> Pairs:
        """Each record's nearest in the other list. A way has each record's value as the first and as the second."""
        rows, found = np.arange(lists.count), []
        for one, other in ways:
            a, b = rows[lists.first][one[lists.first] >= 0], rows[lists.second][other[lists.second] >= 0]
            x, y = self._nearest(one[a], other[b], NEAREST + lists.single)
            found.append((a[x], b[y]))
            if not lists.single:
                y, x = self._nearest(other[b], one[a], NEAREST)
                found.append((a[x], b[y]))
        return np.concatenate([a for a, _ in found]), np.concatenate([b for _, b in found])

    def _nearest(self, ours: Ints, theirs: Ints, top: int) -> Pairs:
        """For each of our values, the nearest of theirs, as places in `ours` and `theirs`. Of equals, the first."""
        top, others, found = min(top, len(theirs)), self.vectors[theirs].T, []
        step = max(CELLS // len(theirs), 1)
        for start in range(0, len(ours), step):
            cosines = np.rint(self.vectors[ours[start : start + step]] @ others * 10**DECIMALS).astype(np.int64)
            order = np.arange(len(theirs)) - cosines * len(theirs)
            found.append(np.argpartition(order, top - 1, axis=1)[:, :top].ravel())
        return np.repeat(np.arange(len(ours)), top), np.concatenate(found)
