"""Where a record lacks a field, the nearest records of its name that have one stand in for it."""

from collections.abc import Callable

import numpy as np
import polars as pl

from matching.engine import search
from matching.engine.arrays import Floats, Groups, Ints, codes, cross, earlier_equals, padded, total
from matching.engine.comparisons.neighbours import once, values_of
from matching.engine.comparisons.standing import in_batches
from matching.engine.lists import Lists
from matching.engine.scene import Scene
from matching.engine.similarities.wording import RareWords

NAME_WORDS = 2  # records whose labels start with the same so many words, in any order, are one neighbourhood
WINDOW = 30  # in a larger neighbourhood, a record meets twice so many on either side
DONORS = 3
LEAST_ALIKE = 0.1


def _namesakes(scene: Scene) -> tuple[Ints, Ints, Floats]:
    """Each record with the others of its neighbourhood in either list, and their cosine as whole records."""
    lists, pack = scene.lists, scene.pack
    code, labels = values_of(scene, (pack.label,))
    words = labels.words.list.eval(pl.element().filter(pl.element().str.contains("^[a-z]")))
    key = padded(codes(words.list.head(NAME_WORDS).list.sort().list.join(" ").replace("", None))[0])[code]
    both = Lists(lists.records, lists.positions, {"left": slice(0, lists.count)})
    a, b = search.sharing_a_key(both, key, [], WINDOW)
    code, whole = values_of(scene, tuple(field.name for field in pack.fields))
    alike = np.nan_to_num(in_batches(RareWords(whole).between, code[a], code[b])).round(4)
    return np.append(a, b), np.append(b, a), np.append(alike, alike)


class Donors:
    """For each record, whose values of one field speak for it: its own, or else those of its donors."""

    def __init__(self, scene: Scene, value: Ints) -> None:
        record, donor, alike = once(scene, "namesakes", lambda: _namesakes(scene))
        at = np.flatnonzero((value[record] < 0) & (value[donor] >= 0) & (alike >= LEAST_ALIKE))
        at = at[np.lexsort([donor[at], -alike[at]])]
        at = at[earlier_equals(record[at]) < DONORS]
        own = np.flatnonzero(value >= 0)
        record = np.append(own, record[at])
        order = np.argsort(record, kind="stable")
        self.value, self.groups = value, Groups.of(record[order], len(value))
        self.donor, self.weight = np.append(own, donor[at])[order], np.append(np.ones(len(own)), alike[at])[order]

    def between(self, a: Ints, b: Ints, similarity: Callable[[Ints, Ints], Floats]) -> Floats:
        """The similarity, averaged over the donors, of the pairs in which a record lacks the field.

        No record is compared with itself, so neither of a pair stands in for the other, nor one donor for both.
        """
        lacking = (self.value[a] < 0) | (self.value[b] < 0)
        pair, row, column = cross(self.groups.sizes[a] * lacking, self.groups.sizes[b])
        one, other = self.groups.starts[a][pair] + row, self.groups.starts[b][pair] + column
        x, y = self.donor[one], self.donor[other]
        alike = in_batches(similarity, self.value[x], self.value[y])
        weight = self.weight[one] * self.weight[other] * (x != y) * ~np.isnan(alike)
        whole = total(pair, weight, len(a))
        return total(pair, weight * np.nan_to_num(alike), len(a)) / np.where(whole > 0, whole, np.nan)
