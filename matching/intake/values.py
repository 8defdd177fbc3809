"""Text cells as values."""

from collections.abc import Callable

import polars as pl

# What people and programs write for nothing. "Na" and "Nil" are names, so case counts.
PLACEHOLDERS = (
    *("NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NULL", "null", "None", "none", "NIL", "nil", "\\N"),
    *(
        "-",
        "--",
        "---",
        "–",
        "—",
        "?",
        ".",
        "<Null>",
        "<NA>",
        "#N/A",
        "#REF!",
        "#VALUE!",
        "#DIV/0!",
        "#NAME?",
        "#NULL!",
    ),
)
INVISIBLE = r"\xad\u200b\u200e\u200f\u2060\ufeff"
SPACING = r"\s\x00-\x1f\x7f"
UNTIDY = rf"  |[[{SPACING}{INVISIBLE}\u0300-\u036f]--[ ]]"


def rewrite(column: pl.Series, where: pl.Series, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply a costly change to only those cells that need it."""
    positions = where.arg_true()
    return column.clone().scatter(positions, change(column.gather(positions))) if len(positions) else column


def without_placeholders(column: pl.Series) -> pl.Series:
    empty = column.is_in(PLACEHOLDERS)
    return column.set(empty.fill_null(False), None) if empty.any() else column


def one_line(column: pl.Series) -> pl.Series:
    """Collapse white space, drop invisible characters and compose accents."""
    if not column.str.join("|").str.contains(UNTIDY).item():
        return column
    return rewrite(column, column.str.contains(UNTIDY), _collapse)


def _collapse(cells: pl.Series) -> pl.Series:
    spaced = cells.str.replace_all(f"[{INVISIBLE}]", "").str.replace_all(f"[{SPACING}]+", " ")
    return spaced.str.strip_chars().str.normalize("NFC").replace("", None)


def as_code(column: pl.Series) -> pl.Series:
    """Drop the ".0" that a program adds to whole numbers, unless other codes show that the point means something."""
    if not column.str.ends_with(".0").any() or column.str.contains(r"\.(\d*[1-9]|.*\D)").any():
        return column
    return column.str.replace(r"^(\d+)\.0$", "$1")
