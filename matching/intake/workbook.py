"""XLSX, XLS and ODS."""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from matching.intake import limits
from matching.intake.grid import parse_regular
from matching.intake.layout import lay_out
from matching.intake.table import Progress, ReadOptions, Table
from packs.errors import InputError
from packs.pack import Pack

ZIP = b"PK\x03\x04"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
SCRIPT = Path(__file__).with_name("sheet_process.py")
BLOCK = 1 << 18
DAMAGED = "The file is not a workbook, or it is damaged"
TOO_WIDE = "If it opens in a spreadsheet, delete any stray cells far below or beside the list, or save it as CSV."


class SheetError(InputError):
    """The workbook opens, so another of its sheets may do."""

    def __init__(self, message: str, sheets: list[str]) -> None:
        super().__init__(message)
        self.sheets = sheets


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, COMPOUND_FILE))


def read_workbook(data: bytes, pack: Pack, options: ReadOptions, progress: Progress) -> Table:
    found, grid = _read_sheet(data, options.sheet, progress)
    names, name = found["sheets"], found["sheet"]
    others = ", ".join(other for other in names if other != name)
    try:
        table = lay_out(grid, pack, ReadOptions(header_row=options.header_row, sheet=name))
    except InputError as error:
        message = f"Sheet {name}: {error} The other sheets are: {others}." if others else str(error)
        raise SheetError(message, names) from None
    notes = [f"Read the sheet {name}. The other sheets are: {others}."] if others else []
    return replace(table, sheets=names, notes=notes + table.notes)


def _unpacked_size(data: bytes) -> int:
    if not data.startswith(ZIP):
        return len(data)
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        raise InputError(f"{DAMAGED}. Check that it was copied in full.") from None
    if not any(part.filename.lower().replace("\\", "/") in WORKBOOK_PARTS for part in parts):
        raise InputError("The file is a zip archive or a document, not a workbook. Give the list itself.")
    size = sum(part.file_size for part in parts)
    if size > limits.MAX_UNPACKED_BYTES:
        raise InputError(f"The workbook unpacks to more than the limit of {limits.MAX_UNPACKED_BYTES / 1e9:g} GB.")
    return size


def _read_sheet(data: bytes, wanted: str | None, progress: Progress) -> tuple[dict[str, Any], pl.DataFrame]:
    memory = limits.WORKBOOK_MEMORY + limits.WORKBOOK_MEMORY_PER_BYTE * _unpacked_size(data)
    command = [sys.executable, "-P", str(SCRIPT), json.dumps([memory, wanted])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdin and process.stdout
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(data)
        found = json.loads(process.stdout.readline() or "{}")
        _check(found, wanted)
        cells, lines = io.BytesIO(), 0
        while block := process.stdout.read(BLOCK):
            cells.write(block)
            lines += block.count(b"\n")
            progress(min(lines / (found["end"][0] + 1), 1))
    if process.returncode:
        raise InputError(f"{DAMAGED}.")
    return found, parse_regular(cells.getvalue(), ",", found["end"][1] + 1)


def _check(found: dict[str, Any], wanted: str | None) -> None:
    if not found:
        raise InputError(f"The workbook is damaged, or it takes more than the limit of memory. {TOO_WIDE}")
    if found.get("locked"):
        raise InputError("The workbook is protected by a password. Save a copy without one.")
    if "error" in found:
        raise InputError(f"The workbook cannot be read ({found['error']}). {TOO_WIDE}")
    sheets = found["sheets"]
    if wanted is not None and wanted not in sheets:
        raise SheetError(f"The workbook has no sheet named {wanted!r}. Its sheets are: {', '.join(sheets)}.", sheets)
    if "sheet" not in found:
        raise SheetError("The workbook is empty." if wanted is None else f"The sheet {wanted} is empty.", sheets)
    try:
        limits.check_shape(found["end"][0] + 1, found["end"][1] + 1)
    except InputError as error:
        raise SheetError(f"Sheet {found['sheet']}: {error}", sheets) from None
