"""What every kind of similarity does, and the values that it is given."""

import html
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints, codes, total
from matching.engine.job import Encoder
from matching.engine.rarity import Counts
from matching.engine.rules import Rules
from matching.engine.text import ASIDE, fold, split
from matching.engine.weights import Curve

LONGEST = 600  # characters of a value; the rest are not compared
PADDING = 50  # imagined records, which keep a short list from making a value look common or rare
USUAL_VALUES = 1000


def readable(texts: pl.Series) -> pl.Series:
    """Cut to length, and without the HTML entities that exports from web pages leave behind."""
    texts = texts.str.head(LONGEST)
    entities = texts.str.extract_all(r"&#?\w+;").explode().drop_nulls().unique()
    return texts.str.replace_many({entity: html.unescape(entity) for entity in entities}) if len(entities) else texts


@dataclass
class Values:
    """The distinct values of a field in both lists."""

    written: pl.Series
    bearers: Ints  # how many records have each
    rules: Rules
    counts: Counts
    options: Mapping[str, Any]
    encoder: Encoder | None = None
    counted: Callable[[str, Iterable[str], Any], Any] = lambda what, keys, here: here  # as `Lists.counted`

    @cached_property
    def words(self) -> pl.Series:
        """Each value's words as the lexicon reads them, without filler words unless nothing else is left."""
        meant = self.rules.meanings | {word: meaning for word, (_, meaning) in self.rules.qualifiers.items()}
        word = pl.element()
        words = split(self.rules.rewrite(fold(self.written))).list.eval(word.filter(word != ASIDE).replace(meant))
        kept = words.list.eval(word.filter(~word.is_in(list(self.rules.fillers))))
        return kept.zip_with(kept.list.len() > 0, words)

    @cached_property
    def text(self) -> pl.Series:
        return self.words.list.join(" ").str.replace_all("_", " ")

    def rarity(self, bearers: Floats) -> Floats:
        """The log of the odds against a record having, by chance, what so many have. Two of them are the pair."""
        usual = PADDING / self.options.get("values", USUAL_VALUES)
        records = float(self.counted("records", [""], self.bearers.sum(keepdims=True))[0])
        unseen = records / (records + 10 * PADDING)  # in a long list, a value seen only twice is no rarer than that
        return np.maximum(np.log((records + PADDING) / (np.maximum(bearers - 2, 0) + unseen + usual)), 0)


class Similarity:
    """A number from 0 to 1 for two values, or NaN where it cannot tell. It is made once for a field and then only read.

    The class attributes shape its starting weights, for packs that give none.
    """

    label = ""
    floor = 0.5  # values no more alike than this do not agree at all
    against = 2.5  # what such a disagreement costs, in log-odds
    worth = 1.0  # of its rarity; above 1 where even part of a text is enough to single a record out
    refits = False  # true where most twins agree exactly, so that a run can count how many do not
    phrases: ClassVar[dict[float, str]] = {}  # what some of its values mean, where that says more than a percentage
    proposes = False  # whether values with one key are always candidates
    lexicon = ""  # the pack whose lexicon it needs, if the run has none
    directed = False  # whether it asks about the first value in the second, and not the other way round
    says_little = False  # whether a page gives only its phrases, and no percentage

    def __init__(self, values: Values) -> None:
        self.values = values

    def between(self, x: Ints, y: Ints) -> Floats:
        """For each pair of values, given by their positions."""
        raise NotImplementedError

    def keys(self) -> pl.Series:
        """Each value in the form in which two that agree are equal."""
        return self.values.text

    @cached_property
    def _rarity(self) -> Floats:
        key, distinct = codes(self.keys())
        bearers = total(key + 1, self.values.bearers.astype(np.float64), len(distinct) + 1)
        bearers[1:] = self.values.counted(type(self).__name__, distinct, bearers[1:])
        return self.values.rarity(bearers[key + 1])

    def measure(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        """How alike the values are, and the log of the odds against so much agreement by chance."""
        alike = self.between(x, y)
        return alike, self.agreement(alike) * np.minimum(self._rarity[x], self._rarity[y])

    @classmethod
    def unreliable(cls, of_twins: Floats) -> float:
        """If likely twins fail it so often that no hold should rest on it, the share that do. Otherwise 0."""
        return 0.0

    @classmethod
    def agreement(cls, alike: Floats) -> Floats:
        return np.clip((alike - cls.floor) / (1 - cls.floor), 0, 1)

    @classmethod
    def curve(cls, share: float, against: float | None) -> Curve:
        """Agreement costs nothing, and earns its rarity elsewhere. `share` is its part in its field's weight."""
        cost = share * (cls.against if against is None else against)
        if cls.refits:
            at = [cls.floor, round((1 + cls.floor) / 2, 3), 1]
            return Curve(at, [-cost, round(-0.6 * cost, 3), 0], share=[0.08, 0.07, 0.85], refit=0.7 * share)
        knots = np.unique(np.append(np.linspace(cls.floor, 1, 6), 0).round(3))
        return Curve(knots.tolist(), (cost * (cls.agreement(knots) - 1)).round(3).tolist())
