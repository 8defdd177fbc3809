"""Changes to texts, each stated once as data, and carried out by polars for many texts and by Python for few.

A call to polars costs a tenth of a millisecond however little it does, and a question to Find would make hundreds.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

TEXT = pl.col("text")
FEW_TEXTS = 150


@dataclass(frozen=True)
class Step:
    many: pl.Expr  # about TEXT
    one: Callable[[str], Any]


class _Pattern:
    """Compiled when it is first used, which for long lists is never."""

    def __init__(self, pattern: Callable[[], str]) -> None:
        self._pattern = pattern

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self._pattern())


def replacing(table: Mapping[str, str]) -> Step:
    """From left to right. Of keys that start at one place, the first counts."""
    keys = _Pattern(lambda: "|".join(map(re.escape, table)))
    return Step(
        TEXT.str.replace_many(dict(table), leftmost=True),
        lambda text: keys.compiled.sub(lambda found: table[found[0]], text),
    )


def substituting(pattern: str, replacement: str) -> Step:
    """`$1` stands for a group. The pattern must mean the same to Python and to polars."""
    compiled, template = re.compile(pattern), re.sub(r"\$(\d)", r"\\g<\1>", replacement)
    return Step(TEXT.str.replace_all(pattern, replacement), lambda text: compiled.sub(template, text))


def having(pattern: str) -> Step:
    compiled = re.compile(pattern.replace(r"(?-u:\b)", r"\b"))
    return Step(TEXT.str.contains(pattern), lambda text: compiled.search(text) is not None)


def apply(texts: pl.Series, *steps: Step, gives: type[pl.DataType] = pl.String) -> pl.Series:
    """Each step to what the one before it gave. Null stays null."""
    if len(texts) < FEW_TEXTS:
        found = texts.to_list()
        for step in steps:
            found = [None if text is None else step.one(text) for text in found]
        return pl.Series(texts.name, found, gives)
    frame = texts.to_frame("text")
    for step in steps:
        frame = frame.select_seq(step.many.alias("text"))
    return frame.to_series().alias(texts.name)
