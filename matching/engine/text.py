"""Text as it is compared: no case, accents, scripts or punctuation."""

import string
import unicodedata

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


def _in_ascii(character: str) -> str:
    if unicodedata.name(character, "").startswith("CJK"):
        return f" {anyascii(character)} "  # written without spaces, so each sign is a word
    return "" if unicodedata.category(character).startswith("S") and character != "´" else str(anyascii(character))


def _where(texts: pl.Series, pattern: str, *replacements: tuple[str, str]) -> pl.Series:
    """Replace in the few texts that need it: a test is much quicker than a replacement with groups."""
    rows = texts.str.contains(pattern).arg_true()
    if rows.is_empty():
        return texts
    some = texts.gather(rows)
    for old, new in replacements:
        some = some.str.replace_all(old, new)
    return texts.clone().scatter(rows, some)


def fold(texts: pl.Series) -> pl.Series:
    """Lower-case ASCII words and ASIDE marks, separated by one or more spaces."""
    return in_parts(_fold, texts)


def _fold(texts: pl.Series) -> pl.Series:
    foreign = r"[^ -~]"
    signs = texts.filter(texts.str.contains(foreign)).str.extract_all(foreign).explode().unique().to_list()
    if signs:
        texts = texts.str.replace_many(
            {sign: " " if sign.isspace() or sign < " " else _in_ascii(sign) for sign in signs}
        )
    texts = _where(
        texts.str.to_lowercase(),
        r"[a-z][./] ?[a-z](?-u:\b)|[0-9]|[dl]'",
        *((pattern, "$1$2$3$4$5") for pattern in _INITIALS),
        (r"\b[dl]' ?([aeiouhy])", "de $1"),
        (r"([0-9])(?:st|nd|rd|th)\b", "$1"),
        (r"([a-z])([0-9])", "$1 $2"),
        (r"([0-9])([a-z])", "$1 $2"),
        (r"\b0+([0-9])", "$1"),
    )
    return texts.str.replace_many(_PUNCTUATION, leftmost=True)


def split(folded: pl.Series) -> pl.Series:
    return in_parts(lambda part: part.str.extract_all("[^ ]+"), folded)


def plain(texts: pl.Series) -> pl.Series:
    """Folded words with single spaces and no marks."""
    return fold(texts).str.extract_all("[a-z0-9]+").list.join(" ")


def sound(words: pl.Series) -> pl.Series:
    """A key that is the same for spellings that differ only by habit: doubled letters, n or m before b, c or k."""
    return in_parts(_sound, words)


def _sound(words: pl.Series) -> pl.Series:
    heard = words.str.replace_many(_SOUNDS, leftmost=True).str.replace_many(_DOUBLES)
    ending = (heard.str.ends_with("s") & (heard.str.len_bytes() > 4)) | heard.str.contains("[aeiou]h$")
    return heard.str.head(-1).zip_with(ending, heard)


def letters(words: pl.Series, width: int) -> NDArray[np.uint8]:
    """A row of character codes for each word, cut or filled with zeros to `width`."""
    return np.array(words.to_list(), dtype=f"S{width}").view(np.uint8).reshape(-1, width)
