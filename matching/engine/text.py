"""Text as it is compared: no case, accents, scripts or punctuation."""

import string
import unicodedata
from functools import reduce

import numpy as np
import polars as pl
from anyascii import anyascii
from numpy.typing import NDArray

from matching.engine.arrays import in_parts

ASIDE = "|"  # stands where a bracket, a comma or a dash sets the rest of a name aside

_PUNCTUATION = dict.fromkeys(string.punctuation, " ") | dict.fromkeys((*"([,;|", " - "), f" {ASIDE} ")
_PUNCTUATION |= {"&": " and ", "'": "", "`": ""}
_INITIALS = [r"\b" + r"[./] ?".join(["([a-z])"] * count) + r"\b" for count in (5, 4, 3, 2)]
_SOUNDS = {"nb": "mb", "np": "mp", "ph": "f", "ch": "ch", "c": "k", "q": "k", "y": "i", "ou": "u", "w": "u", "dj": "j"}
_DOUBLES = {letter * 2: letter for letter in string.ascii_lowercase}


# Built once, because for a few texts it takes longer to build an expression than to apply it.
TEXT = pl.col("text")
_FOREIGN = r"[^ -~]"
_IS_FOREIGN, _LOWER = TEXT.str.contains(_FOREIGN), TEXT.str.to_lowercase()
_NEEDS_TIDYING = TEXT.str.contains(r"[a-z][./] ?[a-z](?-u:\b)|[0-9]|[dl]'")
_TIDIED = reduce(
    lambda text, change: text.str.replace_all(*change),
    [
        *((pattern, "$1$2$3$4$5") for pattern in _INITIALS),
        (r"\b[dl]' ?([aeiouhy])", "de $1"),
        (r"([0-9])(?:st|nd|rd|th)\b", "$1"),
        (r"([a-z])([0-9])", "$1 $2"),
        (r"([0-9])([a-z])", "$1 $2"),
        (r"\b0+([0-9])", "$1"),
    ],
    TEXT,
)
_UNPUNCTUATED = TEXT.str.replace_many(_PUNCTUATION, leftmost=True)
_WORDS = TEXT.str.extract_all("[^ ]+")
_HEARD = TEXT.str.replace_many(_SOUNDS, leftmost=True).str.replace_many(_DOUBLES)
_HAS_ENDING = (TEXT.str.ends_with("s") & (TEXT.str.len_bytes() > 4)) | TEXT.str.contains("[aeiou]h$")
_WITHOUT_ENDING = pl.when(_HAS_ENDING).then(TEXT.str.head(-1)).otherwise(TEXT)


def apply(texts: pl.Series, *steps: pl.Expr) -> pl.Series:
    """Expressions about TEXT, each applied to what the one before it gave."""
    frame = texts.to_frame("text")
    for step in steps:
        frame = frame.select_seq(step)
    return frame.to_series().alias(texts.name)


def _in_ascii(character: str) -> str:
    if unicodedata.name(character, "").startswith("CJK"):
        return f" {anyascii(character)} "  # written without spaces, so each sign is a word
    return "" if unicodedata.category(character).startswith("S") and character != "´" else str(anyascii(character))


def fold(texts: pl.Series) -> pl.Series:
    """Lower-case ASCII words and ASIDE marks, separated by one or more spaces."""
    return in_parts(_fold, texts)


def _fold(texts: pl.Series) -> pl.Series:
    foreign = texts.filter(apply(texts, _IS_FOREIGN))
    if len(foreign):
        signs = foreign.str.extract_all(_FOREIGN).explode().unique().to_list()
        texts = texts.str.replace_many(
            {sign: " " if sign.isspace() or sign < " " else _in_ascii(sign) for sign in signs}
        )
    texts = apply(texts, _LOWER)
    rows = apply(texts, _NEEDS_TIDYING).arg_true()  # a test is much quicker than a replacement with groups
    if len(rows):
        texts = texts.clone().scatter(rows, apply(texts[rows], _TIDIED))
    return apply(texts, _UNPUNCTUATED)


def split(folded: pl.Series) -> pl.Series:
    return in_parts(lambda part: apply(part, _WORDS), folded)


def plain(texts: pl.Series) -> pl.Series:
    """Folded words with single spaces and no marks."""
    return fold(texts).str.extract_all("[a-z0-9]+").list.join(" ")


def sound(words: pl.Series) -> pl.Series:
    """A key that is the same for spellings that differ only by habit: doubled letters, n or m before b, c or k."""
    return in_parts(lambda part: apply(part, _HEARD, _WITHOUT_ENDING), words)


def letters(words: pl.Series, width: int) -> NDArray[np.uint8]:
    """A row of character codes for each word, cut or filled with zeros to `width`."""
    return np.array(words.to_list(), dtype=f"S{width}").view(np.uint8).reshape(-1, width)
