"""One pair's numbers, put into words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from matching.engine.job import Context
from packs.lexicon import Lexicon
from packs.pack import Pack


@dataclass(frozen=True)
class Line:
    factor: str
    label: str
    sentence: str
    weight: float  # in log-odds: above 0 it speaks for the pair, below 0 against
    missing: bool = False
    holds: bool = False  # this factor is why the pair was held


@dataclass(frozen=True)
class Word:
    text: str  # as written, with the spaces and punctuation that follow it
    role: str  # identifying, type or qualifier
    agreement: str  # same, near or different
    rare: bool


@dataclass(frozen=True)
class Explanation:
    reason: str  # why the pair got its decision, as a sentence about these two records
    settle: str  # what would settle a review; empty for other decisions
    lines: list[Line]  # their weights add up to the log-odds of the pair's probability
    left_words: list[Word]
    right_words: list[Word]


def explain(
    pack: Pack,
    lexicon: Lexicon,
    context: Context,
    left: Mapping[str, Any],
    right: Mapping[str, Any],
    reason: str,
    evidence: Mapping[str, float | None],
) -> Explanation:
    """`left` and `right` are the records' fields; `reason` and `evidence` are the pair's, from the result."""
    raise NotImplementedError


def findings(pack: Pack, context: Context) -> list[tuple[str, str]]:
    """What the run learned about its lists, as headings and sentences."""
    raise NotImplementedError
