"""Writing tables that people open in a spreadsheet."""

from pathlib import Path
from typing import IO

import polars as pl

from packs.errors import InputError

# What a spreadsheet would run as a formula, also behind apostrophes so that the guard can be undone exactly.
FORMULA = r"'*[=+\-@\t\r]"

XLSX_ROWS, XLSX_CELL_LENGTH = 1_048_575, 32_767
WIDEST_COLUMN = 45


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


def write_xlsx(table: pl.DataFrame, file: IO[bytes]) -> None:
    """Text is written as text and formatted as text, so it stays that even when someone edits the cell."""
    import xlsxwriter

    if table.height > XLSX_ROWS:
        raise InputError(f"A worksheet holds {XLSX_ROWS:,} rows, and this table has {table.height:,}. Choose CSV.")
    lengths = [column.cast(pl.String).str.len_chars().to_list() for column in table]
    longest = [max(filter(None, column), default=0) for column in lengths]
    if max(longest) > XLSX_CELL_LENGTH:
        raise InputError(f"A cell is longer than the {XLSX_CELL_LENGTH:,} characters that Excel takes. Choose CSV.")
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"num_format": "@", "bold": True})
        for index, (header, kind) in enumerate(table.schema.items()):
            width = min(max(longest[index], len(header) + 2) + 2, WIDEST_COLUMN)
            sheet.set_column(index, index, width, text if kind == pl.String else None)
            sheet.write_string(0, index, header, bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, table.height, table.width - 1)
        writers = [sheet.write_string if kind == pl.String else sheet.write_number for kind in table.dtypes]
        for number, row in enumerate(table.iter_rows(), 1):
            for index, cell in enumerate(row):
                if cell is not None:
                    writers[index](number, index, cell)
