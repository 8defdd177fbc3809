"""A list's records, into the database and back out as a frame."""

import hashlib
import json
from dataclasses import replace
from typing import Any

import polars as pl
from django.db.models import TextField
from django.db.models.functions import Cast

from matching import bulk
from matching.intake import ReadOptions, Table, read_table, to_records
from matching.models import Record, RecordList, Subject, Upload
from matching.subjects import carry_over
from matching.work import Attempt
from packs.pack import Pack, load_pack

NUMBER_KINDS = ("latitude", "longitude")


def read_upload(upload: Upload, options: dict[str, Any]) -> Table:
    table = read_table(bytes(upload.data), upload.filename, load_pack(upload.pack_name), ReadOptions(**options))
    # A JSON file can spell out a null character, which PostgreSQL cannot store.
    cells = [column.str.replace_all("\0", "").alias(column.name.replace("\0", "")) for column in table.cells]
    return replace(table, cells=pl.DataFrame(cells))


def store(record_list: RecordList, attempt: Attempt) -> None:
    pack = record_list.source.pack
    attempt.report("reading", 0)
    table = read_upload(record_list.upload, record_list.read_options)
    records = to_records(table, record_list.mapping, pack)
    fields = [field.name for field in pack.fields if field.name in records]

    attempt.report("subjects", 0)
    carried = carry_over(pack, records, (load(earlier, pack) for earlier in record_list.source.stored_lists()))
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
        cells=pl.Series([json.dumps(cells, ensure_ascii=False) for cells in table.cells.iter_rows()], dtype=pl.String),
        problems=pl.col("problems").list.join("\n"),
    )
    bulk.insert(Record, rows.columns, attempt.counting("records", rows.iter_rows(), rows.height), attempt)
    bulk.analyse(Record)
    content = "\n".join((rows["key"] + rows["values"]).sort())
    attempt.finish(
        columns=table.cells.columns,
        fields=fields,
        digest=hashlib.sha256(content.encode()).hexdigest(),
        size=rows.height,
        carried_over=carried.count(),
        with_problems=(rows["problems"] != "").sum(),
    )


def discard(record_list: RecordList) -> None:
    bulk.delete(record_list.records())
    bulk.delete(Subject.objects.filter(pk__range=record_list.id_range))


def load(record_list: RecordList, pack: Pack) -> pl.DataFrame:
    """The columns `subject`, `id` and the list's fields, by position."""
    rows = record_list.records().values_list("subject", "key", Cast("values", TextField()))
    kinds = {name: pl.Float64 if pack.field(name).kind in NUMBER_KINDS else pl.String for name in record_list.fields}
    frame = pl.DataFrame(list(rows), schema={"subject": pl.Int64, "id": pl.String, "values": pl.String}, orient="row")
    return frame.with_columns(pl.col("values").str.json_decode(pl.Struct(kinds))).unnest("values")
