"""How these lists write their names: prefixes, type words of their own, and numerals that are grades."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from matching.engine.arrays import Ints, Mask, join_keys, repeats, split_keys
from matching.engine.rules import Rules
from matching.engine.words import Role, Words

PREFIXED = 0.8  # share of a list's names that must start with a short code
TYPE_WORD_SHARE = 0.03  # a word in this share of a list's names says what kind of place it is, not which
GRADE_SHARE = 0.02  # each of two numerals must follow a type word in this share of a list
GRADE_LEAST = 10
GRADE_SIBLINGS = 0.25  # numerals that this often tell namesakes apart are not grades


@dataclass
class Habits:
    prefixes: dict[str, list[str]] = field(default_factory=dict)  # by side
    type_words: list[str] = field(default_factory=list)
    graded: list[str] = field(default_factory=list)  # type words whose numeral is a grade: "Health Centre III"
    covered: bool = True  # by the word counts, or by the lists' own
    common_words: list[str] = field(default_factory=list)  # rare by the counts, but not in these lists


def find_prefixes(folded: pl.Series, rules: Rules) -> list[str]:
    """Codes of one length that most names start with, such as the state prefixes of DHIS2."""
    folded = folded.drop_nulls()
    for length in (2, 3):
        starts = folded.filter(folded.str.contains(f"^[a-z]{{{length}}} +[^ ]")).str.head(length)
        starts = starts.filter(~starts.is_in([*rules.abbreviations, *rules.generic]))
        used = starts.rename("code").value_counts().filter(pl.col("count") > 2)
        if used["count"].sum() >= max(PREFIXED * len(folded), 5):
            return sorted(used["code"])
    return []


def without_prefixes(folded: pl.Series, prefixes: list[str]) -> pl.Series:
    return folded.str.replace(f"^(?:{'|'.join(prefixes)}) ", "") if prefixes else folded


def find_type_words(words: Words, word: Ints, records: int) -> Ints:
    """Identifying words that so much of one list carries that they cannot identify. `word` has its every word."""
    enough = max(TYPE_WORD_SHARE * records, np.clip(0.2 * records, 4, 15))
    frequent = np.bincount(word, minlength=len(words.role)) >= enough
    return np.flatnonzero(frequent & (words.role == Role.IDENTIFYING) & (words.lengths > 1))


def find_graded(before: Ints, numeral: Ints, core: Ints, records: int) -> list[int]:
    """The type words that carry grades in one list, given each numeral, the type word before it and its name."""
    phrases, uses = np.unique(join_keys(before, numeral), return_counts=True)
    graded = []
    types, grades = np.unique(
        split_keys(phrases[uses >= max(GRADE_SHARE * records, GRADE_LEAST)])[0], return_counts=True
    )
    for word in types[grades > 1]:
        these: Mask = before == word
        names = split_keys(np.unique(join_keys(core[these], numeral[these])))[0]
        if (repeats(names) > 1).mean() < GRADE_SIBLINGS:
            graded.append(int(word))
    return graded
