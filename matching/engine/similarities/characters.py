"""Similarities of two texts, letter by letter."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import polars as pl
from rapidfuzz import distance, fuzz, process
from scipy import sparse

from matching.engine import search
from matching.engine.arrays import Floats, Ints, codes, spans
from matching.engine.similarities.base import Similarity, Values
from matching.engine.text import plain
from matching.engine.weights import Curve

ACRONYM_WEIGHT = 6.0


def unspaced(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(" ", "")


def grams(texts: pl.Series, *sizes: int) -> sparse.csr_matrix:
    """By text, which runs of so many characters it has, its start and end included. The texts are ASCII."""
    return _numbered_grams(texts, sizes)[0]


def _numbered_grams(texts: pl.Series, sizes: tuple[int, ...]) -> tuple[sparse.csr_matrix, Ints]:
    """And each column's run, as a number."""
    texts = "^" + texts.fill_null("") + "$"
    lengths = texts.str.len_bytes().to_numpy().astype(np.int32)
    letters = np.frombuffer("".join(texts).encode(), np.uint8)
    owners, found = [], []
    for size in sizes:
        owner, start = spans(np.cumsum(lengths) - lengths, np.maximum(lengths - size + 1, 0))
        gram: Ints = np.zeros(len(owner), np.int64)
        for step in range(size):
            gram = gram * 256 + letters[start + step]
        owners.append(owner)
        found.append(gram)
    runs, column = np.unique(np.concatenate(found), return_inverse=True)
    runs = runs if len(runs) else np.zeros(1, np.int64)
    return search.incidence(np.concatenate(owners), column.astype(np.int32), (len(texts), len(runs))), runs


class Exact(Similarity):
    label, floor, refits = "equal", 0.0, True

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.key = codes(self.keys().replace("", None))[0]

    def keys(self) -> pl.Series:
        return unspaced(self.values.text)

    def between(self, x: Ints, y: Ints) -> Floats:
        return np.where((self.key[x] < 0) | (self.key[y] < 0), np.nan, self.key[x] == self.key[y])


class NotMissing(Similarity):
    """1 wherever both records have a value. It weighs nothing until it is given a weight."""

    label, floor, against = "both given", 0.0, 0.0

    def between(self, x: Ints, y: Ints) -> Floats:
        return np.ones(len(x))

    def measure(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        return self.between(x, y), np.zeros(len(x))


class Spelling(Similarity):
    """One of rapidfuzz's scorers, which gives `best` for equal texts."""

    scorer: Callable[..., Any]
    best = 1

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.texts = self.keys().fill_null("").to_numpy()

    def between(self, x: Ints, y: Ints) -> Floats:
        one, other = self.texts[x], self.texts[y]
        alike = process.cpdist(one, other, scorer=type(self).scorer, dtype=np.float32) / self.best
        return np.where((one == "") | (other == ""), np.nan, alike)


class Levenshtein(Spelling):
    label, refits, scorer = "spelling", True, distance.Levenshtein.normalized_similarity


class Slips(Spelling):
    """For what is typed key by key: spaces do not count, and two exchanged characters are one slip."""

    label, floor, refits, scorer = "characters", 0.4, True, distance.OSA.normalized_similarity

    def keys(self) -> pl.Series:
        return unspaced(self.values.text)


class JaroWinkler(Spelling):
    label, floor, refits, scorer = "Jaro-Winkler", 0.75, True, distance.JaroWinkler.normalized_similarity


class Partial(Spelling):
    label, floor, best, scorer = "best stretch", 0.7, 100, fuzz.partial_ratio


class TokenSort(Spelling):
    label, best, scorer = "sorted words", 100, fuzz.token_sort_ratio


class TokenSet(Spelling):
    label, floor, best, scorer = "word sets", 0.6, 100, fuzz.token_set_ratio


class PartialTokenSet(Spelling):
    label, floor, best, scorer = "part of the word sets", 0.8, 100, fuzz.partial_token_set_ratio


class Ngrams(Similarity):
    """The cosine of runs of three and four characters, the rare ones weighing more. Spaces do not count."""

    label, floor, worth = "runs of letters", 0.1, 2.5

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        features, runs = _numbered_grams(unspaced(values.text), (3, 4))
        self.vectors = search.weighted(features, partial(values.counted, "runs", chain([""], map(str, runs))))

    def between(self, x: Ints, y: Ints) -> Floats:
        return search.cosines(self.vectors, x, y)


class Acronym(Similarity):
    """1 where one value is the other's initials, with or without those of its filler words. It never counts against."""

    label, floor, against = "initials", 0.0, 0.0
    phrases, proposes = {1.0: "One is the other's initials"}, True

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.whole = unspaced(values.text).to_numpy()
        self.initials = [
            texts.str.extract_all(r"\b[a-z]").list.join("").to_numpy() for texts in (values.text, plain(values.written))
        ]
        self.short = (values.words.list.len() == 1).to_numpy() & (values.text.str.len_bytes() > 1).to_numpy()

    def keys(self) -> pl.Series:
        keys = pl.Series(np.where(self.short, self.whole, self.initials[0]).tolist(), dtype=pl.String)
        return keys.set(~keys.is_in(self.whole[self.short].tolist()), "")

    @classmethod
    def curve(cls, share: float, against: float | None) -> Curve:
        return Curve([0, 1], [0, ACRONYM_WEIGHT])

    def between(self, x: Ints, y: Ints) -> Floats:
        ways = [
            self.short[a] & (self.whole[a] == initials[b]) for a, b in ((x, y), (y, x)) for initials in self.initials
        ]
        return np.where(np.logical_or.reduce(ways), 1, np.nan)
