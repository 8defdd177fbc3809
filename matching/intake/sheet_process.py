"""Turn one sheet of a workbook into CSV. Runs as a script, in a process of its own.

Calamine lays a sheet out in full before its size is known, and aborts the process when memory runs out. So a small
file with one far-off cell, or a damaged one, must not be opened in the server.

The workbook comes on standard input. One line of JSON goes to standard output, and then the cells.
"""

import csv
import io
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def as_shown(cell: object) -> str:
    """A cell as a spreadsheet shows it: 20417, not 20417.0."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return cell.value if isinstance(cell, CellError) else str(cell)


def load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """A cell that is merged downwards, such as a district beside its facilities, counts for each of its rows."""
    merges = defaultdict(list)
    with suppress(CalamineError):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            merges[top].append((left, bottom))
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    carried: dict[int, tuple[int, str]] = {}
    stored: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(stored):
        if cells.count("") == len(cells):
            yield []
            continue
        row = margin + [as_shown(cell) for cell in cells]
        for column, (bottom, text) in carried.items():
            if number <= bottom:
                row[column] = text
        carried.update((left, (bottom, row[left])) for left, bottom in merges.get(number, ()) if left < len(row))
        yield row


def main(memory: int, wanted: str | None) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        shown_first = sorted(listed, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        sheets = (load(book, sheet.name) for sheet in shown_first if wanted in (None, sheet.name))
        sheet = next((sheet for sheet in sheets if sheet.end), None)
    except CalamineError as error:
        print(json.dumps({"error": str(error), "locked": isinstance(error, PasswordError)}))
        return
    found = {"sheet": sheet.name, "end": sheet.end} if sheet else {}
    print(json.dumps({"sheets": [sheet.name for sheet in listed], **found}), flush=True)
    if sheet:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
            csv.writer(out).writerows(rows(sheet))


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
