"""Similarities of two texts, word by word. A word weighs by its rarity in these lists."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from matching.engine import search
from matching.engine.arrays import Floats, Groups, Ints, codes, cross, largest, total
from matching.engine.similarities.base import Similarity, Values
from matching.engine.similarities.characters import Slips, unspaced
from matching.engine.words import NEAR, Words

GENERIC_WEIGHT = 0.3
MOST_ALIGNED = 10  # words of a value
RUN_TOGETHER = 0.85  # likeness without spaces, from which it does not matter where the words break
FURTHER_WORDS = 0.8  # words go together, so each after the rarest tells less than it would alone


def listed(words: pl.Series) -> tuple[Ints, Ints, pl.Series]:
    """For a list of words for each owner: each word's owner, its number, and the distinct words."""
    words = words.list.unique(maintain_order=True)
    owner = np.repeat(np.arange(len(words), dtype=np.int32), words.list.len().fill_null(0).to_numpy())
    return owner, *codes(words.filter(words.list.len() > 0).explode())


class Bag:
    """The values' words, each with its rarity."""

    def __init__(self, values: Values, words: pl.Series) -> None:
        self.owner, self.word, self.texts = listed(words)
        self.count = len(words)
        self.generic = self.texts.is_in(list(values.rules.generic)).to_numpy()
        bearers = total(self.word, values.bearers[self.owner].astype(np.float64), len(self.texts))
        bearers = values.counted("words", self.texts, bearers)
        self.rarity = (values.rarity(bearers) + 0.01) * np.where(self.generic, GENERIC_WEIGHT, 1)

    def matrix(self, weights: Floats) -> sparse.csr_matrix:
        shape = (self.count, len(self.texts) + 1)
        return sparse.csr_matrix((weights[self.word].astype(np.float32), (self.owner, self.word)), shape)


class RareWords(Similarity):
    label, floor, worth = "rare words", 0.1, 2.5

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        bag = Bag(values, values.words)
        self.vectors = search.unit_rows(bag.matrix(bag.rarity))

    def between(self, x: Ints, y: Ints) -> Floats:
        return search.cosines(self.vectors, x, y)


class ContainedWords(Similarity):
    """How much of the shorter value the longer one holds."""

    label, floor = "the shorter's words", 0.2
    phrases = {1.0: "One has every word of the other"}

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        bag = Bag(values, values.words)
        self.roots = bag.matrix(np.sqrt(bag.rarity))
        self.whole = total(bag.owner, bag.rarity[bag.word], bag.count)

    def between(self, x: Ints, y: Ints) -> Floats:
        return search.cosines(self.roots, x, y) / np.maximum(np.minimum(self.whole[x], self.whole[y]), 1e-6)


class NearWords(Similarity):
    """The share of both values' words that the other has, in any order, misspelt or run together."""

    label, floor, against = "words", 0.3, 3.0

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.bag = Bag(values, values.words.list.head(MOST_ALIGNED))
        self.groups = Groups.of(self.bag.owner, self.bag.count)
        self.words = Words(self.bag.texts, values.rules, values.counts)
        self.slips = Slips(values)

    def closeness(self, one: Ints, other: Ints) -> Floats:
        close = self.words.closeness(one, other)
        return close * (close >= NEAR)

    def weights(self, word: Ints) -> Floats:
        return self.bag.rarity[word]

    def aligned(self, x: Ints, y: Ints) -> Iterator[tuple[Ints, Ints, Floats, Floats]]:
        """For the words of the first values, then of the second: the pair, the word, its closeness, its worth."""
        bag, sizes = self.bag, (self.groups.sizes[x], self.groups.sizes[y])
        pair, *places = cross(*sizes)
        members = [(owner, bag.word[token]) for owner, token in map(self.groups.items, (x, y))]
        slots = [(np.cumsum(size) - size)[pair] + place for size, place in zip(sizes, places, strict=True)]
        one, other = (word[slot] for (_, word), slot in zip(members, slots, strict=True))
        close = self.closeness(one, other).astype(np.float64)
        worth = close * np.minimum(bag.rarity[one], bag.rarity[other])
        joined = np.nan_to_num(self.slips.between(x, y)) * (sizes[0] != sizes[1])
        joined *= joined >= RUN_TOGETHER
        for (owner, word), slot in zip(members, slots, strict=True):
            closest = np.maximum(largest(slot, close, len(word)), joined[owner])
            yield owner, word, closest, np.maximum(largest(slot, worth, len(word)), joined[owner] * bag.rarity[word])

    def measure(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        count, sizes = len(x), (self.groups.sizes[x], self.groups.sizes[y])
        agreed, whole, shared = np.zeros(count), np.zeros(count), np.full(count, np.inf)
        for owner, word, close, worth in self.aligned(x, y):
            agreed += total(owner, self.weights(word) * close, count)
            whole += total(owner, self.weights(word), count)
            rarest = largest(owner, worth, count)
            shared = np.minimum(shared, rarest + FURTHER_WORDS * (total(owner, worth, count) - rarest))
        both = np.where(np.minimum(*sizes) > 0, 1, np.nan)
        return both * agreed / np.maximum(whole, 1e-9), both * shared

    def between(self, x: Ints, y: Ints) -> Floats:
        return self.measure(x, y)[0]


class LegalName(Slips):
    """The name without its legal form, which the lexicon lists as filler words, and in any order of words.

    A name of generic words alone cannot tell.
    """

    label, floor, refits, lexicon = "without legal form", 0.6, False, "organisation"

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.in_order = Slips(values)

    def keys(self) -> pl.Series:
        words, rules = self.values.words, self.values.rules
        bare = words.list.eval(pl.element().is_in([*rules.generic, *rules.fillers])).list.all()
        return unspaced(words.list.sort().list.join("")).set(bare, "")

    def between(self, x: Ints, y: Ints) -> Floats:
        return np.maximum(super().between(x, y), self.in_order.between(x, y))
