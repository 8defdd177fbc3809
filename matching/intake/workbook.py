"""XLSX, XLS and ODS."""

import io
from dataclasses import replace
from datetime import datetime, time

from matching.intake import limits
from matching.intake.grid import grid_of
from matching.intake.layout import lay_out
from matching.intake.table import ReadOptions, Table
from packs.errors import InputError
from packs.pack import Pack

ZIP = b"PK\x03\x04"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, COMPOUND_FILE))


def read_workbook(data: bytes, pack: Pack, options: ReadOptions) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in listed]
        if options.sheet is not None and options.sheet not in names:
            raise InputError(f"The workbook has no sheet named {options.sheet!r}. Its sheets are: {', '.join(names)}.")
        shown_first = [sheet.name for sheet in sorted(listed, key=lambda s: s.visible != SheetVisibleEnum.Visible)]
        wanted = shown_first if options.sheet is None else [options.sheet]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        sheet = next((sheet for sheet in sheets if sheet.end), None)
        if sheet is None or sheet.end is None:
            raise InputError("The workbook is empty." if options.sheet is None else f"{options.sheet} is empty.")
        limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
        grid = grid_of([_text(cell) for cell in row] for row in sheet.iter_rows())
    except PasswordError:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from None
    except CalamineError as error:
        raise InputError(f"The file is not a workbook, or it is damaged ({error}).") from None

    others = ", ".join(name for name in names if name != sheet.name)
    try:
        table = lay_out(grid, pack, ReadOptions(header_row=options.header_row, sheet=sheet.name))
    except InputError as error:
        if others:
            raise InputError(f"Sheet {sheet.name}: {error} The other sheets are: {others}.") from None
        raise
    notes = [f"Read the sheet {sheet.name}. The other sheets are: {others}."] if others else []
    return replace(table, sheets=names, notes=notes + table.notes)


def _text(cell: object) -> str:
    """A cell as a spreadsheet shows it: 20417, not 20417.0."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
