"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from matching.intake import limits
from matching.intake.grid import grid_of, parse_regular
from matching.intake.layout import HEADER_WITHIN, lay_out
from matching.intake.table import ReadOptions, Table
from packs.errors import InputError
from packs.pack import Pack

SEPARATORS = [",", ";", "\t", "|"]
NO_SEPARATOR = "\x1f"  # splits nothing, in a file of one column
SAMPLE_LINES = 40
SAMPLE_LINE_LENGTH = 2_000
LINE = re.compile(r"[^\r\n]+")
QUOTE, LINE_FEED, RETURN = b'"\n\r'
QUOTED = r'"[^"]*(?:""[^"]*)*"'


def read_delimited(text: str, pack: Pack, options: ReadOptions) -> Table:
    separator = _sniff(text) if options.separator is None else options.separator
    if len(separator) > 1 or not separator.isascii() or separator in ('"', "\r", "\n", "\0"):
        raise InputError(f"{separator!r} cannot be a separator. Give one character, such as a comma or a semicolon.")
    table = lay_out(_grid(text, separator or NO_SEPARATOR), pack, replace(options, separator=separator, sheet=None))
    if options.separator is None:
        _refuse_split_column(table)
    return table


def _refuse_split_column(table: Table) -> None:
    """Under a header of one cell, "St. Mary's, Annex" may be one name or two cells, and only a person can tell."""
    first, *others = table.cells.columns
    if others and table.titles[first] and not any(table.titles[header] for header in others):
        row = table.rows.filter(table.cells.select(pl.any_horizontal(pl.col(others).is_not_null())).to_series())[0]
        raise InputError(
            f"The header on row {table.options.header_row} names one column, but row {row} has "
            f"{table.options.separator!r} in it. If that is part of the text, set the separator to none. "
            "If it divides columns, name it as the separator."
        )


def _sniff(text: str) -> str:
    """Empty if no separator stands out, as in a file of one column."""
    import clevercsv

    sample = "\n".join(line[0][:SAMPLE_LINE_LENGTH] for line in islice(LINE.finditer(text), SAMPLE_LINES))
    dialect = clevercsv.Sniffer().sniff(sample.replace("\0", " "), delimiters=SEPARATORS)
    return str(dialect.delimiter) if dialect else ""


def _grid(text: str, separator: str) -> pl.DataFrame:
    """Polars is ten times as fast as the csv module, but takes only regular quoting and a known width."""
    data = text.encode()
    codes = np.frombuffer(data, np.uint8)
    lines = int(np.count_nonzero(codes == LINE_FEED))
    limits.check_shape(lines, 1)
    if _is_regular(codes, separator):
        width = max(1, *map(len, islice(_rows(text, separator), HEADER_WITHIN)))
        limits.check_shape(lines, width)
        with suppress(pl.exceptions.ComputeError):  # a later row is wider
            return parse_regular(data, separator, width)
    return grid_of(_rows(text, separator))


def _is_regular(codes: NDArray[np.uint8], separator: str) -> bool:
    """Whether quotes stand only around whole cells, and lines end in LF or CRLF."""
    quotes, returns = np.flatnonzero(codes == QUOTE), np.flatnonzero(codes == RETURN)
    borders = [ord(separator), LINE_FEED, RETURN, QUOTE]
    return bool(
        len(quotes) % 2 == 0
        and np.isin(codes.take(quotes[::2] - 1, mode="clip"), borders).all()
        and np.isin(codes.take(quotes[1::2] + 1, mode="clip"), borders).all()
        and (codes.take(returns + 1, mode="clip") == LINE_FEED).all()
    )


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Rows as a spreadsheet reads them: a quote inside a cell is an ordinary character."""
    held: list[str] = []

    def lines() -> Iterator[str]:
        for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text):
            held.append(line[0])
            if len(line[0]) > limits.MAX_COLUMNS and '"' not in line[0]:
                limits.check_shape(1, line[0].count(separator) + 1)
            yield line[0]
        held.append("")  # reached within a row only if a quote is still open

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ")
    number, first_line = 1, 1
    try:
        for row in reader:
            if len(held) > 1:
                _check_quotes("".join(held), separator, first_line)
            yield row
            number, first_line = number + 1, reader.line_num + 1
            held.clear()
    except csv.Error:
        _check_quotes("".join(held), separator, first_line)
        raise limits.too_long(number) from None


def _check_quotes(row: str, separator: str, first_line: int) -> None:
    """A quote left open swallows the rows below it, up to the next quote or the end of the file."""
    mark = re.escape(separator)
    cell = re.compile(f' *+(?:{QUOTED} *(?:{mark}|[\\r\\n]+|\\Z)|(?!")[^{mark}]*(?:{mark}|\\Z))')
    position = 0
    while position < len(row):
        found = cell.match(row, position)
        if not found:
            line = first_line + len(io.StringIO(row[:position] + '"', newline="").readlines()) - 1
            raise InputError(f'A quote (") opens on line {line} and is not closed. Close it or delete it.')
        position = found.end()
