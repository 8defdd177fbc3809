"""From an export that was asked for to its file."""

import gzip
from collections.abc import Callable
from io import BytesIO

import polars as pl

from matching.spreadsheet import write_csv, write_xlsx
from matching.work import Attempt
from packs.errors import InputError
from packs.models import parsed
from review.exports import dhis2, json_files, tables
from review.exports.master_list import master_list
from review.exports.snapshot import Snapshot
from review.models import Export, Round

TABLES: dict[str, Callable[[Snapshot], pl.DataFrame]] = {
    "crosswalk": tables.crosswalk,
    "unmatched": tables.unmatched,
    "disagreements": tables.disagreements,
    "points": tables.points,
    "master": master_list,
    "log": tables.log,
    "dhis2-points": dhis2.points,
    "dhis2-units": dhis2.new_units,
}


def make(export: Export, attempt: Attempt) -> None:
    snapshot = Snapshot(Round.objects.get(current_of=export.reconciliation_id), export.options)
    attempt.report("table", 0.2)
    file, rows = write(snapshot, export.kind, export.format)
    if not Round.objects.filter(pk=snapshot.round.pk, current_of__isnull=False).exists():
        make(export, attempt)  # a newer run has cleared this one's rows meanwhile
        return
    attempt.report("file", 0.9)
    content = file.getvalue()
    attempt.finish(data=gzip.compress(content, compresslevel=3), size=len(content), rows=rows, notes=snapshot.notes)


def write(snapshot: Snapshot, kind: str, format: str) -> tuple[BytesIO, int]:
    table, file = TABLES[kind](snapshot), BytesIO()
    if format == "csv":
        write_csv(table, file)
    elif format == "xlsx":
        write_xlsx(table, file)
    elif format == "geojson":
        json_files.write_geojson(table, snapshot.pack, file)
    else:
        snapshot.note(table[snapshot.pack.label].null_count(), "Left out because they have no name")
        table = table.drop_nulls(snapshot.pack.label)
        if table.is_empty():
            raise InputError("No entity has a name, and FHIR allows neither a facility without one nor an empty list.")
        closed = json_files.says_closed(table[snapshot.pack.label], parsed(snapshot.round.run.lexicon_version.text))
        snapshot.note(int(closed.sum()), "Marked inactive because their name says that they are closed")
        json_files.write_mcsd(table, closed, snapshot.pack, file)
    file.seek(0)
    return file, table.height
