"""Writing tables that people open in a spreadsheet."""

from pathlib import Path
from typing import IO

import polars as pl

# What a spreadsheet would run as a formula, also behind apostrophes so that the guard can be undone exactly.
FORMULA = r"'*[=+\-@\t\r]"


def as_text(column: pl.Expr) -> pl.Expr:
    """Put an apostrophe before any cell that a spreadsheet would run."""
    return pl.when(column.str.contains(f"^{FORMULA}")).then("'" + column).otherwise(column)


def from_text(column: pl.Expr) -> pl.Expr:
    """Undo `as_text`, so that an exported file loads back in."""
    return column.str.replace(f"^'({FORMULA})", "$1")


def write_csv(table: pl.DataFrame, file: Path | IO[bytes]) -> None:
    """UTF-8 with a byte order mark, without which Excel garbles accents."""
    texts = [name for name, kind in table.schema.items() if kind == pl.String]
    headers = pl.DataFrame({"header": table.columns}).select(as_text(pl.col("header"))).to_series()
    guarded = table.with_columns(as_text(pl.nth(table.get_column_index(name))).alias(name) for name in texts)
    guarded.columns = headers.to_list()
    guarded.write_csv(file, include_bom=True)
