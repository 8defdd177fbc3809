"""The reader's options, shared by every command that takes a list."""

import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import polars as pl

from matching.intake import (
    Mapping,
    ReadOptions,
    Table,
    guess_mapping,
    limits,
    read_table,
    swap_points,
    swapped_against,
    swapped_in_file,
    with_report,
)
from matching.intake.report import Kind, Report
from matching.intake.restricted import restricted_columns, restricted_fields
from matching.intake.targets import ID
from packs.errors import InputError
from packs.pack import Pack

SIDES = ("left", "right")
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "none": ""}


@dataclass(frozen=True)
class Reading:
    table: Table
    mapping: Mapping
    records: pl.DataFrame
    report: Report


@dataclass(frozen=True)
class Listed:
    """What a run keeps of a reading."""

    records: pl.DataFrame
    without_row_numbers: pl.DataFrame  # the same, with no id where the file gave none
    columns: list[str]
    restricted: list[str]  # fields


def _separator(text: str) -> str:
    return SEPARATOR_NAMES.get(text.lower(), text)


def _column(text: str) -> tuple[str, str]:
    field, equals, header = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write FIELD=HEADER, such as name={text}")
    return field.strip(), header.strip()


OPTIONS: dict[str, dict[str, Any]] = {
    "encoding": {"metavar": "NAME", "help": "such as utf-8, utf-16 or cp1252"},
    "separator": {"metavar": "MARK", "type": _separator, "help": "one character, tab, or none for a single column"},
    "header-row": {"metavar": "N", "type": int, "help": "counted from 1; 0 if there is no header"},
    "sheet": {"metavar": "NAME", "help": "a workbook's sheet (default: the first)"},
    "column": {
        "metavar": "FIELD=HEADER",
        "type": _column,
        "action": "append",
        "help": "read a field from this column; FIELD= leaves it out; may be repeated",
    },
    "swap-points": {"action": "store_true", "default": None, "help": "exchange latitude and longitude"},
}


def add_reader_options(parser: ArgumentParser, two_lists: bool = False) -> None:
    """With `two_lists`, each option also comes as --left-OPTION and --right-OPTION."""
    what = "what the records are: a shipped pack, or the YAML file of your own (default: place)"
    parser.add_argument("--pack", default="place", metavar="NAME|FILE", help=what)
    description = "What is not given is found from the file."
    if two_lists:
        description += " For one list only, write left- or right- after the dashes: --right-sheet NAME."
    group = parser.add_argument_group("reading", description)
    for name, spec in OPTIONS.items():
        group.add_argument(f"--{name}", **spec)
        for side in SIDES if two_lists else ():
            group.add_argument(f"--{side}-{name}", **spec).help = SUPPRESS


def read_list(path: Path, pack: Pack, arguments: Namespace, side: str = "") -> pl.DataFrame:
    return read_listed(path, pack, arguments, side).records


def read_listed(path: Path, pack: Pack, arguments: Namespace, side: str = "") -> Listed:
    """Notes on the file, and a count of the rows with problems, go to standard error."""
    reading = read_file(path, pack, arguments, side)
    records, mapping, marked = reading.records, reading.mapping, getattr(arguments, "restrict", [])
    if flagged := int((records["problems"].list.len() > 0).sum()):
        _tell(path, f"Rows with problems: {flagged:,} of {records.height:,}. arche-site inspect lists them.")
    restricted = restricted_fields(marked, mapping, pack)
    if pack.label in restricted or restricted_columns(marked, [mapping.get(ID, "")]):
        raise InputError(f"{path}: The id and the {pack.label} stand for a record, so they cannot be restricted.")
    has_id = pl.lit(ID in mapping)
    if getattr(arguments, "receipts", None) and Kind.MISSING_ID in reading.report.counts():
        has_id = pl.lit(~reading.report.by_record("kind").list.contains(Kind.MISSING_ID.value))
    return Listed(records, records.with_columns(pl.when(has_id).then(ID)), reading.table.cells.columns, restricted)


def read_file(path: Path, pack: Pack, arguments: Namespace, side: str = "", thorough: bool = False) -> Reading:
    def given(name: str) -> list[Any]:
        """The option's values, for both lists and then for this one."""
        values = (getattr(arguments, key, None) for key in (name, f"{side}_{name}"))
        return [value for value in values if value is not None]

    options = ReadOptions(**{field.name: value for field in fields(ReadOptions) for value in given(field.name)})
    flag = f"--{side}-" if side else "--"
    try:
        limits.check_size(path.stat().st_size)
        table = read_table(path.read_bytes(), path.name, pack, options)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for note in table.notes:
        _tell(path, note)

    chosen = {field: header for columns in given("column") for field, header in columns}
    guessed = {field: header for field, header in guess_mapping(table, pack).items() if header not in chosen.values()}
    mapping = {field: header for field, header in (guessed | chosen).items() if header}
    if given("swap_points"):
        mapping = swap_points(mapping, pack)
    try:
        records, report = with_report(table, mapping, pack, thorough=thorough)
    except InputError as error:
        sheet = f", or another sheet with {flag}sheet NAME" if len(table.sheets) > 1 else ""
        raise InputError(f"{path}: {error} Choose a column with {flag}column FIELD=HEADER{sheet}.") from None
    if swapped_in_file(table, mapping, pack):
        _tell(path, f"Latitude and longitude look swapped. {flag}swap-points exchanges them.")
    return Reading(table, mapping, records, report)


def warn_if_swapped(left: pl.DataFrame, right: pl.DataFrame, pack: Pack) -> None:
    if swapped_against(left, right, pack) or swapped_against(right, left, pack):
        print(
            "Latitude and longitude look swapped in one of the lists. "
            "--left-swap-points or --right-swap-points exchanges them.",
            file=sys.stderr,
        )


def _tell(path: Path, sentence: str) -> None:
    print(f"{path.name}: {sentence}", file=sys.stderr)
