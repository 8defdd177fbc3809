"""Texts as sparse vectors, kept by feature so that a question reads only the features that it has."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from matching.engine.arrays import Floats, Ints, codes, find, join_keys, padded, split_keys, total
from matching.engine.rarity import Counts
from matching.engine.rules import Rules
from matching.engine.text import fold, words_of
from matching.engine.words import Role, Words

GRAMS = "letter trigrams 1"  # names the features below. Change it with them.
MOST_WORDS = 100
WHOLE_WORD = 1 << 30  # sets a word's hash apart from every trigram

Features = tuple[Ints, Ints]
"""The number of a text, and a feature that it has. Each such pair stands once."""


def _hashes(words: pl.Series) -> Ints:
    return np.array([zlib.crc32(word.encode()) % WHOLE_WORD + WHOLE_WORD for word in words.to_list()], np.int32)


def _distinct(owner: Ints, feature: Ints) -> Features:
    return split_keys(np.unique(join_keys(owner, feature)))


class Reading:
    """Texts as the lexicon reads them."""

    def __init__(self, texts: pl.Series, rules: Rules, counts: Counts) -> None:
        self.count = len(texts)
        self.owner, pieces = words_of(rules.rewrite(fold(texts)), MOST_WORDS)
        self.word, distinct = codes(pieces)
        self.words = Words(distinct, rules, counts)
        self.role = self.words.role[self.word]

    def having(self, role: Role) -> Ints:
        """By text, how many of its words have this role."""
        return np.bincount(self.owner[self.role == role], minlength=self.count)

    def sounds(self) -> Features:
        """Each word that may identify."""
        at = (self.role == Role.IDENTIFYING) | (self.role == Role.QUALIFIER)
        return _distinct(self.owner[at], _hashes(self.words.sounds)[self.words.sound[self.word[at]]])

    def grams(self) -> Features:
        """The trigrams of each identifying word's sound. A type word or a qualifier is one feature."""
        named, listed = self.role == Role.IDENTIFYING, (self.role == Role.TYPE) | (self.role == Role.QUALIFIER)
        letters = np.pad(self.words.sound_letters, ((0, 0), (1, 1))).astype(np.int32)
        grams = (letters[:, :-2] << 16 | letters[:, 1:-1] << 8 | letters[:, 2:]) * (letters[:, 1:-1] > 0)
        grams = grams[self.words.sound[self.word[named]]]
        token, place = np.nonzero(grams)
        return _distinct(
            np.append(self.owner[named][token], self.owner[listed]),
            np.append(grams[token, place], _hashes(self.words.meant)[self.word[listed]]),
        )


@dataclass(frozen=True)
class Vectors:
    """TF-IDF vectors of length 1. Only whole numbers are stored, so that their hash is the same on every machine."""

    features: Ints  # sorted
    starts: Ints  # where each feature's texts begin in `texts`, and where the last one's end
    texts: Ints
    records: Ints  # of each text. The first texts are the records in order, and further names follow.

    @classmethod
    def of(cls, found: Features, records: Ints) -> Vectors:
        feature, text = split_keys(np.sort(join_keys(found[1], found[0])))
        features, starts = np.unique(feature, return_index=True)
        return cls(features, np.append(starts, len(text)).astype(np.int32), text, records.astype(np.int32))

    def _weights(self, holders: Ints) -> Floats:
        return np.log1p(len(self.records) / np.maximum(holders, 1)).astype(np.float32)

    @cached_property
    def _holders(self) -> Ints:
        """By feature, and then 0 for an unknown one."""
        return padded(np.diff(self.starts), 0)

    @cached_property
    def _matrix(self) -> sparse.csc_matrix:
        weights = np.repeat(self._weights(self._holders), self._holders)
        weights /= np.sqrt(total(self.texts, weights**2, 0)).astype(np.float32)[self.texts]
        return sparse.csc_matrix((weights, self.texts, self.starts), (len(self.records), len(self.features)))

    def cosines(self, features: Ints, most_holders: int | None = None) -> Floats:
        """By record, with its nearest name. Features with too many holders are passed over."""
        at = find(self.features, features)
        weights = self._weights(self._holders[at])
        used = (at >= 0) & (self._holders[at] <= (most_holders or len(self.records)))
        found: Floats = self._matrix[:, at[used]] @ (weights[used] / max(float(np.sqrt((weights**2).sum())), 1e-9))
        further = self._size + np.flatnonzero(found[self._size :] > 0)
        np.maximum.at(found, self.records[further], found[further])
        return found[: self._size]

    def having_all(self, features: Ints) -> Ints:
        """The records of which one name has every feature."""
        at = find(self.features, features)
        if not len(at) or (at < 0).any():
            return np.empty(0, np.int32)
        fewest, *others = sorted((self.texts[self.starts[n] : self.starts[n + 1]] for n in at), key=len)
        for texts in others:
            fewest = fewest[find(texts, fewest) >= 0]
        return np.unique(self.records[fewest])

    @cached_property
    def _size(self) -> int:
        return int(self.records.max(initial=-1)) + 1
