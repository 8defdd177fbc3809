"""A list's records, into the database and back out as a frame."""

import gzip
import hashlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

import polars as pl
from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast

from matching import bulk
from matching.intake import ReadOptions, Table, read_table, with_report
from matching.intake.report import Report
from matching.intake.swaps import footprint
from matching.models import WITHDRAWN, ListReport, Record, RecordList, Source, Subject, Upload
from matching.spreadsheet import write_csv
from matching.subjects import carry_over
from matching.work import Attempt
from packs.pack import Pack

FOOTPRINTS = 10


def read_upload(upload: Upload, options: dict[str, Any], attempt: Attempt | None = None) -> Table:
    def progress(share: float) -> None:
        if attempt:
            attempt.report("reading", share)

    progress(0)
    table = read_table(content_of(upload), upload.filename, upload.pack, ReadOptions(**options), progress)
    # A JSON file can spell out a null character, which PostgreSQL cannot store.
    cells = [column.str.replace_all("\0", "").alias(column.name.replace("\0", "")) for column in table.cells]
    return replace(table, cells=pl.DataFrame(cells), notes=[note.replace("\0", "") for note in table.notes])


def content_of(upload: Upload) -> bytes:
    file = BytesIO()
    file.writelines(upload.parts.order_by("pk").values_list("data", flat=True).iterator(chunk_size=1))
    return file.getvalue()


def store(record_list: RecordList, attempt: Attempt) -> None:
    pack = record_list.read_with
    table = read_upload(record_list.upload, record_list.read_options, attempt)
    attempt.report("checking", 0)
    records, report = with_report(table, record_list.mapping, pack)
    fields = [field.name for field in pack.fields if field.name in records]

    attempt.report("subjects", 0)
    carried = carry_over(pack, records, _earlier(record_list.source, pack))
    ids = pl.int_range(records.height, eager=True) + record_list.first_id
    new_subjects = ((pk, record_list.source_id) for pk in ids.filter(carried.is_null()))
    bulk.insert(Subject, ["id", "source_id"], new_subjects, attempt)

    rows = records.select(
        id=ids,
        record_list_id=record_list.pk,
        subject_id=carried.fill_null(ids),
        key=pl.col("id").fill_null(""),
        row="row",
        label=pl.col(pack.label).fill_null(""),
        values=pl.struct(fields).struct.json_encode(),
        problems=pl.col("problems").list.join("\n"),
        problem_kinds=report.by_record("kind").list.join(" "),
    )
    whole = _with_cells(rows, table.cells)
    bulk.insert(Record, [*rows.columns, "cells"], attempt.counting("records", whole, rows.height), attempt)
    bulk.analyse(Record)
    digest, stored_report = _digest(rows), _report(record_list, report)
    with transaction.atomic():
        attempt.finish(
            columns=table.cells.columns,
            fields=fields,
            digest=digest,
            size=rows.height,
            carried_over=carried.count(),
            with_problems=(rows["problems"] != "").sum(),
            problem_counts=report.counts(),
            notes=table.notes,
        )
        stored_report.save()


def _with_cells(rows: pl.DataFrame, cells: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    """Each row and then its cells as a JSON array, which polars writes only inside an object."""
    in_object = pl.struct(cells=pl.concat_list(pl.all())).struct.json_encode()
    array = in_object.str.strip_prefix('{"cells":').str.strip_suffix("}")
    for some, their_cells in zip(rows.iter_slices(bulk.CHUNK), cells.iter_slices(bulk.CHUNK), strict=True):
        yield from some.hstack(their_cells.select(array)).rows()


def _digest(rows: pl.DataFrame) -> str:
    digest = hashlib.sha256()
    for index, line in enumerate((rows["key"] + rows["values"]).sort()):
        digest.update((f"\n{line}" if index else line).encode())
    return digest.hexdigest()


def _earlier(source: Source, pack: Pack) -> Iterator[pl.DataFrame]:
    """Withdrawn lists come last, and offer only the subjects that no other list has.

    So a verdict given on one still finds its record, but a faulty list never hands on a sound one's subject.
    """
    standing = pl.Series(dtype=pl.Int64)
    for earlier in source.stored_lists():
        records = load_with_rows(earlier, pack)
        standing.append(records["subject"])
        yield records
    is_its_own = ~pl.col("subject").is_in(standing.implode())
    for earlier in source.lists_ever_stored().filter(status=WITHDRAWN):
        yield load_with_rows(earlier, pack).with_columns(pl.when(is_its_own).then("subject"))


def _report(record_list: RecordList, report: Report) -> ListReport:
    file = BytesIO()
    write_csv(report.table(), file)
    points = footprint(report.records, report.pack)
    return ListReport(
        record_list=record_list,
        problems=gzip.compress(file.getvalue(), compresslevel=1),
        footprint={} if points is None else points.to_dict(as_series=False),
    )


def footprints(pack: Pack) -> pl.DataFrame:
    """Where the points of the pack's newest current lists lie."""
    lists = RecordList.objects.current().filter(source__pack_name=pack.name, source__made_up=False)
    reports = ListReport.objects.filter(record_list__in=lists).order_by("-pk")[:FOOTPRINTS]
    found = (points for points in reports.values_list("footprint", flat=True) if points)
    frames = [pl.DataFrame(points, schema=dict.fromkeys(sorted(points), pl.Float64)) for points in found]
    return pl.concat(frames, how="diagonal") if frames else pl.DataFrame()


def discard(record_list: RecordList) -> None:
    bulk.delete(record_list.records())
    bulk.delete(Subject.objects.filter(pk__range=record_list.id_range))


def load(record_list: RecordList, pack: Pack) -> pl.DataFrame:
    """The columns `subject`, `id` and those of the list's fields that the pack has, by position."""
    rows = record_list.records().values_list("subject", "key", Cast("values", TextField()))
    stored = record_list.read_with.number_fields
    fields = [f.name for f in pack.fields if (f.name in stored) == (f.name in pack.number_fields)]
    kinds = {name: pl.Float64 if name in stored else pl.String for name in record_list.fields if name in fields}
    frame = pl.DataFrame(list(rows), schema={"subject": pl.Int64, "id": pl.String, "values": pl.String}, orient="row")
    if not kinds:
        return frame.drop("values")
    return frame.with_columns(pl.col("values").str.json_decode(pl.Struct(kinds))).unnest("values")


def load_with_rows(record_list: RecordList, pack: Pack) -> pl.DataFrame:
    """Also the column `row`, which tells a row number from a real id."""
    rows = pl.Series("row", list(record_list.records().values_list("row", flat=True)), pl.Int64)
    return load(record_list, pack).with_columns(rows)
