"""The regular expressions that are made from the words in the packs' data."""

import re
from collections.abc import Iterable

from packs.pack import DATA, read_yaml

GONE = "\x00"  # stands for each character of what was picked out of a text, so that positions stay as they are
WORDS = read_yaml(DATA / "question_words.yaml")


def any_of(words: Iterable[str]) -> str:
    """As whole words, the longest first."""
    choices = (re.escape(word).replace(r"\ ", r"\s") for word in sorted(words, key=lambda word: (-len(word), word)))
    return rf"(?<![\w'’-])(?i:{'|'.join(choices)})(?![^\W\d]|['’])"


def introduced_by(words: Iterable[str]) -> str:
    """Such as “Tel. no: ”."""
    return rf"{any_of(words)}[.\s]{{0,3}}(?:(?i:number|num|no|nr|is)\b)?[\s.:#=-]{{0,4}}"


def without(text: str, start: int, end: int) -> str:
    return text[:start] + GONE * (end - start) + text[end:]
