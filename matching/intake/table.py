"""A file's cells, and the choices by which they were read."""

from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl

Progress = Callable[[float], None]
"""Is told the share of a file that has been read."""


@dataclass(frozen=True)
class ReadOptions:
    """What is None is found from the file."""

    encoding: str | None = None
    separator: str | None = None  # empty in a file of one column
    header_row: int | None = None  # counted from 1; 0 says that the file has no header
    sheet: str | None = None


@dataclass(frozen=True)
class Table:
    cells: pl.DataFrame  # every column as text under a unique header, trimmed, and null where empty
    rows: pl.Series  # each row's number in a spreadsheet, or each record's place in a JSON file
    options: ReadOptions  # as given or found
    sheets: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # sentences about the file as a whole
    titles: dict[str, list[str]] = field(default_factory=dict)  # by header: as the file writes it, and its HXL tag
    overlong: pl.Series | None = None  # true for a row with cells beyond the last header
