"""The distinct words of the lists: their roles, and how close two of them are."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel, Prefix

from matching.engine.arrays import (
    PART,
    Floats,
    Groups,
    Ints,
    among,
    codes,
    join_keys,
    lookup,
    renamed,
    split_keys,
    thread_count,
)
from matching.engine.rarity import Counts
from matching.engine.rules import Rules
from matching.engine.text import ASIDE, letters, sound

WIDTH = 24  # letters of a word that n-grams and the quick test look at
LONGEST_RUN = 3  # words that may be run together
SAME_SOUND = 0.95
NEAR = 0.5  # closeness from which two words count as spellings of one
MISSPELT_FROM = 6  # letters in a type word, from which a word one slip away is taken for it
MISSPELT_RATIO = 50  # unless the counts have that word at least a fiftieth as often


class Role(IntEnum):
    IDENTIFYING = 0
    TYPE = 1
    QUALIFIER = 2
    FILLER = 3
    MARK = 4


class Words:
    """Arrays by word number. Words with one meaning are listed variants; words with one sound differ by habit."""

    def __init__(self, texts: pl.Series, rules: Rules, counts: Counts) -> None:
        self.texts = texts
        self.sound, self.sounds = codes(sound(texts))
        self.seen = counts.of(self.sounds)[self.sound]
        self.lengths = texts.str.len_bytes().to_numpy().astype(np.int32)
        self.sound_letters = letters(self.sounds, WIDTH)
        self._spelt = texts.to_numpy()
        self._heard = self.sounds.to_numpy()
        self._is_number = self.sound_letters[self.sound, 0] < ord("a")
        self._letter_sets = _letter_sets(self.sound_letters)[self.sound]

        self.role = np.full(len(texts), Role.IDENTIFYING, np.int8)
        listed = {Role.TYPE: rules.generic, Role.FILLER: rules.fillers, Role.QUALIFIER: rules.qualifiers}
        for role, words in (listed | {Role.MARK: [ASIDE]}).items():
            self.role[among(texts, words)] = role
        meant = rules.meanings | self._misspelt_types(rules, counts)
        self.role[among(texts, {word for word in meant if meant[word] in rules.generic})] = Role.TYPE
        meant |= rules.qualifier_meanings
        self.meant = renamed(texts, meant)
        self.meaning = np.arange(len(texts), dtype=np.int32)
        listed_at = np.flatnonzero(among(texts, {*meant, *meant.values()}))
        self.meaning[listed_at] = len(texts) + codes(self.meant[listed_at])[0]

    def numbers(self, texts: list[str]) -> Ints:
        found = lookup(pl.Series(texts, dtype=pl.String), self.texts)
        return found[found >= 0]

    def _misspelt_types(self, rules: Rules, counts: Counts) -> dict[str, str]:
        types, seen = _frequent_types(rules, counts)
        suspects = np.flatnonzero((self.role == Role.IDENTIFYING) & (self.lengths >= MISSPELT_FROM - 1))
        if not types or not len(suspects):
            return {}
        workers = thread_count() if len(suspects) > PART else 1
        slips = process.cdist(
            types, self._spelt[suspects], scorer=OSA.distance, score_cutoff=2, dtype=np.uint8, workers=workers
        )
        kind, word = np.nonzero(slips <= np.array([[1 + (len(text) >= 9)] for text in types]))
        word = suspects[word]
        unusual = (self.seen[word] * MISSPELT_RATIO < seen[kind]) | (self.seen[word] == seen[kind])
        found = sorted(zip(seen[kind[unusual]], kind[unusual], word[unusual], strict=True))  # the commonest wins
        return {self._spelt[w]: rules.meanings.get(types[k], types[k]) for _, k, w in found}

    def run_together(self, word: Ints, groups: Groups) -> tuple[NDArray[np.object_], Ints]:
        """The sounds of each group's words as one text, and its length. Long names are left empty."""
        texts, lengths = np.full(len(groups.sizes), "", object), np.zeros(len(groups.sizes), np.int32)
        sound_lengths = self.sounds.str.len_bytes().to_numpy()
        for n in range(LONGEST_RUN):
            at = np.flatnonzero((groups.sizes > n) & (groups.sizes <= LONGEST_RUN))
            heard = self.sound[word[groups.starts[at] + n]]
            texts[at] += self._heard[heard]
            lengths[at] += sound_lengths[heard]
        return texts, lengths

    def closeness(self, x: Ints, y: Ints) -> Floats:
        """From 1 for the same word to 0 for an unrelated one. Each rule enters by `max`, so none can lower it."""
        close = np.where(self.sound[x] == self.sound[y], np.float32(SAME_SOUND), np.float32(0))
        close[self.meaning[x] == self.meaning[y]] = 1
        one, other = self._letter_sets[x], self._letter_sets[y]
        fewer = np.minimum(np.bitwise_count(one), np.bitwise_count(other))
        worth_a_look = np.flatnonzero((close == 0) & (np.bitwise_count(one & other) * 5 >= fewer * 3))
        distinct, inverse = np.unique(join_keys(x[worth_a_look], y[worth_a_look]), return_inverse=True)
        close[worth_a_look] = self._by_spelling(*split_keys(distinct))[inverse]
        return close

    def _by_spelling(self, x: Ints, y: Ints) -> Floats:
        shorter, longer = np.minimum(self.lengths[x], self.lengths[y]), np.maximum(self.lengths[x], self.lengths[y])
        spelt, heard = (self._spelt[x], self._spelt[y]), (self._heard[self.sound[x]], self._heard[self.sound[y]])
        slips = np.minimum(
            process.cpdist(*spelt, scorer=OSA.distance, dtype=np.float32),
            process.cpdist(*heard, scorer=Indel.distance, dtype=np.float32) * 0.6 + 0.25,
        )
        close = closeness_after(slips, (shorter + longer) / 2)
        cut_short = process.cpdist(*spelt, scorer=Prefix.similarity, dtype=np.int32) == shorter
        close = np.maximum(close, cut_short * np.minimum(0.1 + 0.1 * shorter, 0.6))
        return np.where(self._is_number[x] | self._is_number[y], 0, close).astype(np.float32)


@lru_cache(maxsize=16)
def _frequent_types(rules: Rules, counts: Counts) -> tuple[list[str], Ints]:
    listed = pl.Series(sorted(word for word in rules.generic if len(word) >= MISSPELT_FROM), dtype=pl.String)
    seen = counts.of(sound(listed))
    frequent = seen >= 10 * MISSPELT_RATIO
    return listed.filter(frequent).to_list(), seen[frequent]


def closeness_after(slips: Floats, length: Floats) -> Floats:
    return np.clip(1.2 - 2.8 * slips / length, 0, 0.9)


def _letter_sets(rows: Ints) -> Ints:
    bits = np.zeros(256, np.uint32)
    bits[1:] = 1 << (np.arange(1, 256) % 32)
    return np.bitwise_or.reduce(bits[rows], axis=1)
