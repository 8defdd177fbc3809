"""Similarities that look for one text's words in another, such as a name's in the whole of the other record."""

import numpy as np
from scipy import sparse

from matching.engine import search
from matching.engine.arrays import Floats, Ints, codes, earlier_equals, lookup
from matching.engine.similarities.base import Similarity, Values
from matching.engine.similarities.wording import Bag
from matching.engine.text import sound
from packs.pack import common_data

STRENGTH = r"[0-9] (?:mg|ml|iu|miu)\b"  # other masses and volumes have been converted
STARTS = range(4, 12)  # lengths at which a word that is cut short stands for the whole


def _answers(bag: Bag) -> sparse.csr_matrix:
    """By value, the words that it has: as they are, cut short, spelt by another habit, split or run together."""
    texts, shape = bag.texts, (len(bag.texts) + 1,) * 2
    spelt, lengths = texts.str.contains("^[a-z]+$"), texts.str.len_bytes().to_numpy()
    heard = search.incidence(np.arange(len(texts)), codes(sound(texts).zip_with(spelt, texts))[0], shape)
    related = heard @ heard.T
    for size in STARTS:
        long = np.flatnonzero(spelt.to_numpy() & (lengths > size))
        short = lookup(texts.gather(long).str.head(size), texts)
        starts = search.incidence(long[short >= 0], short[short >= 0], shape)
        related += starts + starts.T

    inner = np.flatnonzero(bag.owner[:-1] == bag.owner[1:])
    joined = lookup(texts.gather(bag.word[inner]) + texts.gather(bag.word[inner + 1]), texts)
    inner, joined = inner[joined >= 0], joined[joined >= 0]
    related += search.incidence(np.append(joined, joined), np.append(bag.word[inner], bag.word[inner + 1]), shape)
    has = bag.matrix(np.ones(len(texts)))
    return (has @ related + search.incidence(bag.owner[inner], joined, has.shape)).sign()


class FoundWords(Similarity):
    """How much of the first value the second holds. A word weighs by its rarity."""

    label, floor, directed = "words found", 0.2, True

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        bag = Bag(values, values.words)
        self.sought, self.answers = self.weights(bag), _answers(bag)
        self.whole = np.asarray(self.sought.sum(axis=1)).ravel()

    def weights(self, bag: Bag) -> sparse.csr_matrix:
        return bag.matrix(bag.rarity)

    def between(self, x: Ints, y: Ints) -> Floats:
        found = np.asarray(self.sought[x].multiply(self.answers[y]).sum(axis=1)).ravel()
        return np.minimum(found / np.where(self.whole[x] > 0, self.whole[x], np.nan), 1)


class FoundSubstance(FoundWords):
    """For a name with a strength, its first word and its longest. One of them is the substance, in any list."""

    label, floor, against, says_little = "substance found", 0.0, 0.0, True
    phrases = dict.fromkeys((0.0, 0.5), "They may name different substances or makers")

    def weights(self, bag: Bag) -> sparse.csr_matrix:
        variants = [word for kind in common_data()["variants"].values() for same in kind for word in same.split()]
        telling = (bag.texts.str.contains("^[a-z]{2,}$") & ~bag.texts.is_in(variants)).to_numpy() & ~bag.generic
        sought = telling[bag.word] & self.values.text.str.contains(STRENGTH).to_numpy()[bag.owner]
        owner, word = bag.owner[sought], bag.word[sought]
        by_length = np.argsort(-bag.texts.str.len_bytes().to_numpy().astype(np.int32)[word], kind="stable")
        at = np.append(np.flatnonzero(earlier_equals(owner) == 0), by_length[earlier_equals(owner[by_length]) == 0])
        return search.incidence(owner[at], word[at], (bag.count, len(bag.texts) + 1))
