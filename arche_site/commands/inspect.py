"""arche-site inspect: show how a file is read."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import polars as pl

from arche_site.commands.reading import Reading, add_reader_options, read_file
from matching.intake.report import Kind, wording
from matching.spreadsheet import write_csv
from packs.errors import InputError
from packs.pack import Pack, pack_named

ALWAYS_SHOWN = {"area": pl.String, "latitude": pl.Float64, "longitude": pl.Float64}  # null when the file lacks them
EXAMPLES = 5
BATCH = 50_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="CSV, TSV, XLSX, XLS, ODS, JSON, JSON Lines or GeoJSON")
    parser.add_argument("--report", type=Path, metavar="REPORT.csv", help="write every problem, with its row number")
    add_reader_options(parser)


def run(arguments: Namespace) -> None:
    pack = pack_named(arguments.pack)
    if arguments.report and arguments.report.exists() and arguments.report.samefile(arguments.file):
        raise InputError(f"The report would overwrite {arguments.file}. Give it another name.")
    reading = read_file(arguments.file, pack, arguments, thorough=True)
    if arguments.report:
        write_csv(reading.report.table(), arguments.report)
    for batch in _shown(reading.records, pack).iter_slices(BATCH):
        sys.stdout.buffer.write(batch.write_ndjson().encode())
    sys.stdout.flush()
    print("\n".join(_summary(reading)), file=sys.stderr)


def _shown(records: pl.DataFrame, pack: Pack) -> pl.DataFrame:
    fields = [
        pl.col(field.name)
        if field.name in records.columns
        else pl.lit(None, ALWAYS_SHOWN[field.kind]).alias(field.name)
        for field in pack.fields
        if field.kind != "dropped_point" and (field.name in records.columns or field.kind in ALWAYS_SHOWN)
    ]
    return records.select("id", "row", *fields, "problems")


def _summary(reading: Reading) -> list[str]:
    options = vars(reading.table.options)
    found = ", ".join(f"{name.replace('_', ' ')} {value!r}" for name, value in options.items() if value is not None)
    unused = [header for header in reading.table.cells.columns if header not in reading.mapping.values()]
    flagged = reading.records.filter(pl.col("problems").list.len() > 0)
    lines = [f"Read with {found}.", *(f"  {target:14} from {header}" for target, header in reading.mapping.items())]
    if unused:
        more = f" and {len(unused) - 10:,} more" if len(unused) > 10 else ""
        lines.append(f"Not mapped: {', '.join(header[:40] for header in unused[:10])}{more}.")
    lines.append(f"Records: {reading.records.height:,}. With problems: {flagged.height:,}.")
    words = wording(reading.report.pack)
    lines += [f"  {words[Kind(kind)][0]}: {count:,}" for kind, count in reading.report.counts().items()]
    examples = flagged.head(EXAMPLES).select("row", "problems").rows()
    return lines + [f"  row {row}: {' '.join(problems)}" for row, problems in examples]
