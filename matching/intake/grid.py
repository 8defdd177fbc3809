"""A grid: a file's cells as text, in columns named by position, before any header is known."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

import polars as pl

from matching.intake import limits
from matching.spreadsheet import from_text

BATCH_CELLS = 500_000
BLANKS = " \t\r\n\x0b\x0c\x00\x85\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"


def parse_regular(data: bytes, separator: str, width: int) -> pl.DataFrame:
    """UTF-8 in which quotes stand only around whole cells. A row wider than `width` raises polars' ComputeError."""
    schema = {str(column): pl.String for column in range(width)}
    # After a line of our own, because polars would try to unpack text that begins like a compressed file.
    return pl.read_csv(b"\n" + data, has_header=False, separator=separator, schema=schema, missing_columns="insert")[1:]


def grid_of(rows: Iterable[Sequence[str | None]]) -> pl.DataFrame:
    """Rows may differ in length. Only one batch of them is held as Python objects."""
    frames: list[pl.DataFrame] = []
    batch: list[Sequence[str | None]] = []
    width = 1
    for height, row in enumerate(rows, 1):
        width = max(width, len(row))
        limits.check_shape(height, width)
        batch.append(row or [None])
        if len(batch) * width >= BATCH_CELLS:
            frames.append(_frame(batch))
            batch = []
    if batch:
        frames.append(_frame(batch))
    return pl.concat(frames, how="diagonal") if frames else pl.DataFrame(schema={"0": pl.String})


def _frame(rows: list[Sequence[str | None]]) -> pl.DataFrame:
    return pl.DataFrame([pl.Series(str(index), cells, pl.String) for index, cells in enumerate(zip_longest(*rows))])


def tidy(grid: pl.DataFrame) -> pl.DataFrame:
    """Trim every cell, make the empty ones null, and undo the guard that exports put on formulas."""
    for column in grid:
        if (column.str.len_bytes() > limits.MAX_CELL_LENGTH).any():
            overlong = (column.str.len_chars() > limits.MAX_CELL_LENGTH).arg_true()
            if len(overlong):
                raise limits.too_long(overlong[0] + 1)
    guarded = grid.select(pl.all().str.starts_with("'").any()).row(0, named=True)
    grid = grid.with_columns(from_text(pl.col(name)) for name in grid.columns if guarded[name])
    return grid.select(pl.all().str.strip_chars(BLANKS)).select(pl.when(pl.all() != "").then(pl.all()))


def unique_headers(titles: Sequence[str | None]) -> list[str]:
    """An unnamed column is called by its position, and a repeated header gets a number."""
    headers: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for position, title in enumerate(titles, 1):
        header = stem = " ".join((title or "").split()) or f"Column {position}"
        if header == "*" or (header.startswith("^") and header.endswith("$")):
            header = stem = f"({stem})"  # polars would take it for a pattern
        while header in headers:
            repeats[stem] = repeats.get(stem, 1) + 1
            header = f"{stem} ({repeats[stem]})"
        headers[header] = None
    return list(headers)
