"""As much of an upload as its preview needs. A request reads a small file itself, and leaves any other to a worker."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import polars as pl

from matching.intake import Mapping, ReadOptions, Table, guess_mapping
from matching.intake.workbook import SheetError
from matching.models import Upload
from matching.storage import read_upload
from matching.work import Attempt
from packs.errors import InputError

FIRST_ROWS = 12
SPREAD_ROWS = 3_000  # from all over the file, for what only many rows can show
SPREAD_CELLS = 200_000
SPREAD_BYTES = 2_000_000


@dataclass(frozen=True)
class Sample:
    table: Table | None = None
    size: int = 0  # of the whole table
    guess: Mapping = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    error: str = ""


def take(upload: Upload, options: dict[str, Any], attempt: Attempt | None = None) -> Sample:
    try:
        table = read_upload(upload, options, attempt)
    except InputError as error:
        return Sample(error=str(error), sheets=error.sheets if isinstance(error, SheetError) else [])
    cells = table.cells
    step = 1 + int(
        max(
            cells.height / SPREAD_ROWS, cells.height * cells.width / SPREAD_CELLS, cells.estimated_size() / SPREAD_BYTES
        )
    )
    kept = [*range(min(FIRST_ROWS, cells.height)), *range(FIRST_ROWS, cells.height, step)]
    overlong = None if table.overlong is None else table.overlong[kept]
    part = replace(table, cells=cells[kept], rows=table.rows[kept], overlong=overlong)
    return Sample(part, cells.height, guess_mapping(table, upload.pack), table.sheets)


def dumps(sample: Sample) -> str:
    table = sample.table and {
        "cells": sample.table.cells.to_dict(as_series=False),
        "rows": sample.table.rows.to_list(),
        "options": asdict(sample.table.options),
        "notes": sample.table.notes,
        "overlong": None if sample.table.overlong is None else sample.table.overlong.to_list(),
    }
    return json.dumps(vars(sample) | {"table": table})


def loads(text: str) -> Sample:
    saved = json.loads(text)
    if table := saved["table"]:
        saved["table"] = Table(
            cells=pl.DataFrame(table["cells"], schema=dict.fromkeys(table["cells"], pl.String)),
            rows=pl.Series("row", table["rows"], pl.Int64),
            options=ReadOptions(**table["options"]),
            notes=table["notes"],
            overlong=None if table["overlong"] is None else pl.Series(table["overlong"], dtype=pl.Boolean),
        )
    return Sample(**saved)
