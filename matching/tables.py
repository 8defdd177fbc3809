"""The tables of Python programs, as the engine takes them."""

from typing import Any

import polars as pl

from matching.engine.job import Job
from matching.engine.lists import with_made_fields
from packs.errors import InputError
from packs.pack import Pack

Table = Any
"""A polars or pandas DataFrame, a list of dicts, or a dict of columns."""


def _as_text(column: pl.Series) -> pl.Series:
    """A column of whole numbers that has gaps is often held as floats, and 1999.0 is to equal 1999."""
    text = (column.fill_nan(None) if column.dtype.is_float() else column).cast(pl.String)
    return (text.str.strip_suffix(".0") if column.dtype.is_float() else text).str.strip_chars().replace("", None)


def _frame(table: Table) -> pl.DataFrame:
    if hasattr(table, "notna"):  # pandas, which polars reads only with pyarrow
        table = table.astype(object).where(table.notna(), None).to_dict("list")
    return table if isinstance(table, pl.DataFrame) else pl.DataFrame(table, strict=False, infer_schema_length=None)


def as_records(table: Table, pack: Pack, side: str) -> pl.DataFrame:
    frame = _frame(table)
    frame = frame if frame.width else pl.DataFrame(schema={pack.label: pl.String})
    ids = frame["id"] if "id" in frame else pl.int_range(frame.height, eager=True).alias("id")
    texts = pl.DataFrame([ids, *(_as_text(frame[each.name]) for each in pack.fields if each.name in frame)])
    texts = with_made_fields(texts, pack)
    if missing := [each.name for each in pack.fields if each.required and each.name not in texts]:
        raise InputError(f"The {side} table has no column {missing[0]!r}. It has: {', '.join(frame.columns)}.")
    return texts if pack.label in texts else texts.with_columns(pl.lit(None, pl.String).alias(pack.label))


def as_cells(table: Table) -> pl.DataFrame:
    """As if it were read from a file."""
    return pl.DataFrame([_as_text(column) for column in _frame(table)])


def as_verdict_cells(table: Table) -> pl.DataFrame:
    cells = as_cells(table)
    return cells if "verdict" in cells else cells.with_columns(verdict=pl.lit("same"))


def as_ids(job: Job) -> tuple[pl.DataFrame, pl.DataFrame | None]:
    """The job's lists, as far as such cells name them."""
    return as_cells(job.left.select("id")), None if job.right is None else as_cells(job.right.select("id"))
