"""Text as it is compared: no case, accents, scripts or punctuation."""

import re
import string
import unicodedata

import numpy as np
import polars as pl
from anyascii import anyascii
from numpy.typing import NDArray

from matching.engine.arrays import Ints, in_parts
from matching.engine.steps import FEW_TEXTS, TEXT, Step, apply, having, replacing, substituting

ASIDE = "|"  # stands where a bracket, a comma or a dash sets the rest of a name aside

_PUNCTUATION = dict.fromkeys(string.punctuation, " ") | dict.fromkeys((*"([,;|", " - "), f" {ASIDE} ")
_PUNCTUATION |= {"&": " and ", "'": "", "`": ""}
_SOUNDS = {"nb": "mb", "np": "mp", "ph": "f", "ch": "ch", "c": "k", "q": "k", "y": "i", "ou": "u", "w": "u", "dj": "j"}
_DOUBLES = {letter * 2: letter for letter in string.ascii_lowercase}


_FOREIGN = r"[^ -~]"
_IS_FOREIGN = having(_FOREIGN)
_LOWER = Step(TEXT.str.to_lowercase(), str.lower)
_NEEDS_TIDYING = having(r"[a-z][./] ?[a-z](?-u:\b)|[0-9]|[dl]'")
_TIDYING = [
    *(
        substituting(r"\b" + r"[./] ?".join(["([a-z])"] * count) + r"\b", "$1$2$3$4$5"[: 2 * count])
        for count in (5, 4, 3, 2)
    ),
    substituting(r"\b[dl]' ?([aeiouhy])", "de $1"),
    substituting(r"([0-9])(?:st|nd|rd|th)\b", "$1"),
    substituting(r"([a-z])([0-9])", "$1 $2"),
    substituting(r"([0-9])([a-z])", "$1 $2"),
    substituting(r"\b0+([0-9])", "$1"),
]
_UNPUNCTUATING = replacing(_PUNCTUATION)
_SILENT_H = having("[aeiou]h$")
_HAS_ENDING = (TEXT.str.ends_with("s") & (TEXT.str.len_bytes() > 4)) | _SILENT_H.many
_HEARING = [
    replacing(_SOUNDS),
    replacing(_DOUBLES),
    Step(
        pl.when(_HAS_ENDING).then(TEXT.str.head(-1)).otherwise(TEXT),
        lambda word: word[:-1] if (word.endswith("s") and len(word.encode()) > 4) or _SILENT_H.one(word) else word,
    ),
]


def _in_ascii(character: str) -> str:
    if unicodedata.name(character, "").startswith("CJK"):
        return f" {anyascii(character)} "  # written without spaces, so each sign is a word
    return "" if unicodedata.category(character).startswith("S") and character != "´" else str(anyascii(character))


def fold(texts: pl.Series) -> pl.Series:
    """Lower-case ASCII words and ASIDE marks, separated by one or more spaces."""
    return in_parts(_fold, texts)


def _fold(texts: pl.Series) -> pl.Series:
    foreign = texts.filter(apply(texts, _IS_FOREIGN, gives=pl.Boolean))
    if len(foreign):
        signs = foreign.str.extract_all(_FOREIGN).explode().unique().to_list()
        texts = texts.str.replace_many(
            {sign: " " if sign.isspace() or sign < " " else _in_ascii(sign) for sign in signs}
        )
    texts = apply(texts, _LOWER)
    untidy = apply(texts, _NEEDS_TIDYING, gives=pl.Boolean)  # a test is much quicker than a replacement with groups
    if untidy.any():
        texts = texts.clone().scatter(untidy.arg_true(), apply(texts.filter(untidy), *_TIDYING))
    return apply(texts, _UNPUNCTUATING)


def split(folded: pl.Series) -> pl.Series:
    return in_parts(lambda part: part.str.extract_all("[^ ]+"), folded)


def words_of(folded: pl.Series, most: int | None = None, shortest: int = 1) -> tuple[Ints, pl.Series]:
    """The first words of each text in turn, each with the number of its text."""
    pattern = f"[^ ]{{{shortest},}}"
    if len(folded) < FEW_TEXTS:
        each = [re.findall(pattern, text or "")[:most] for text in folded.to_list()]
        sizes, words = [len(some) for some in each], [word for some in each for word in some]
        return np.repeat(np.arange(len(each), dtype=np.int32), sizes), pl.Series(words, dtype=pl.String)
    lists = in_parts(lambda part: part.str.extract_all(pattern), folded)
    lists = lists.list.head(most) if most else lists
    owner = np.repeat(np.arange(len(lists), dtype=np.int32), lists.list.len().fill_null(0).to_numpy())
    return owner, lists.explode(empty_as_null=False, keep_nulls=False)


def plain(texts: pl.Series) -> pl.Series:
    """Folded words with single spaces and no marks."""
    return fold(texts).str.extract_all("[a-z0-9]+").list.join(" ")


def sound(words: pl.Series) -> pl.Series:
    """A key that is the same for spellings that differ only by habit: doubled letters, n or m before b, c or k."""
    return in_parts(lambda part: apply(part, *_HEARING), words)


def letters(words: pl.Series, width: int) -> NDArray[np.uint8]:
    """A row of character codes for each word, cut or filled with zeros to `width`."""
    return np.array(words.to_list(), dtype=f"S{width}").view(np.uint8).reshape(-1, width)
