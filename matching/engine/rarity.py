"""What a word is worth: its distinctiveness, from 0 for the commonest to 1 for the rarest."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from matching.engine.arrays import FEW, Floats, Ints
from matching.engine.text import plain, sound
from packs.counts import FILE, no_counts, read_counts
from packs.pack import Pack

DISTINCTIVE = 0.75  # a word at least this rare clears the gate
UNKNOWN = 0.6  # a word of a language that neither the counts nor the lists tell us about
COVERED = 0.5  # the counts cover a language if they know this share of the lists' words
OWN_COUNTS_FROM = 200  # records in the longer list, from which its own counts stand in for missing ones
SMOOTHING = 15_000  # words added to every total, so that a few repeats among few words do not make a word common
COMMON_NEARBY = 3.4  # a word's worth falls to 0 when 10 ** this many records of one district have it


def count_words(names: Iterable[pl.Series]) -> pl.DataFrame:
    """Every word of the names, and every two-word phrase that they use twice or more, with its count."""
    words = pl.concat([plain(column.drop_nulls()) for column in names]).str.split(" ").to_frame("text")
    words = words.with_row_index("name").explode("text").filter(pl.col("text") != "")
    follows = pl.col("name") == pl.col("name").shift(-1)
    phrases = words.select((pl.col("text") + " " + pl.col("text").shift(-1)).filter(follows))
    phrase_counts = phrases["text"].value_counts().filter(pl.col("count") > 1)
    counts = pl.concat([words["text"].value_counts(), phrase_counts])
    return counts.with_columns(sound=sound(counts["text"].str.replace(" ", ""))).sort("sound", "text")


class Counts:
    """Counts by sound: a word shares its frequency with its habitual respellings, and with itself written as two."""

    def __init__(self, table: pl.DataFrame) -> None:
        self._sounds = table["sound"].rechunk()
        self._running = np.concatenate([[0], np.cumsum(table["count"].to_numpy(), dtype=np.int64)])
        self.words = int(table["count"].filter(~table["text"].str.contains(" ", literal=True)).sum())
        self._at_hand: dict[str, int] | None = None

    def keep_at_hand(self) -> None:
        """For a process that will look up a few words at a time, again and again."""
        if self._at_hand is None:
            sounds = self._sounds.unique()
            self._at_hand = dict(zip(sounds.to_list(), self.of(sounds).tolist(), strict=True))

    def of(self, sounds: pl.Series) -> Ints:
        if self._at_hand is not None and len(sounds) < FEW:
            return np.array([self._at_hand.get(sound, 0) for sound in sounds.to_list()], np.int64)
        start, end = (self._sounds.search_sorted(sounds, side).to_numpy() for side in ("left", "right"))
        return self._running[end] - self._running[start]

    def rarity(self, seen: Ints) -> Floats:
        """Unseen counts as seen once, so it is as rare as the size of the table can show, and no rarer."""
        return distinctiveness((seen + 1) / (self.words + SMOOTHING))


def counts_of(pack: Pack) -> Counts:
    return _shipped(pack.folder) if pack.has_word_counts else Counts(no_counts())


@cache
def _shipped(folder: Path) -> Counts:
    return Counts(read_counts(folder / FILE))


def distinctiveness(frequency: Floats) -> Floats:
    return np.minimum(-np.log10(frequency) / 5, 1).astype(np.float32)


def rarity_in_lists(records_with: Floats | Ints, words: int) -> Floats:
    """By a list's own counts. A word's first bearer is not held against it, and the shorter the list, the more
    its total is padded: about 7 bearers in 200 records make a word common, as do 15 in 2,000 and 140 in 100,000."""
    return distinctiveness((np.maximum(records_with - 1, 0) + 0.2) / (words + 600 * words**0.5 + SMOOTHING))


def rarity_nearby(records_with: Floats) -> Floats:
    return np.maximum(1 - np.log10(records_with) / COMMON_NEARBY, 0).astype(np.float32)
