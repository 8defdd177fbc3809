"""A table's rows as lines of JSON that either database can take. Each line holds a batch of rows."""

import json
from base64 import b64encode
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.models.functions import Cast, Length

BATCH = 1_000
BATCH_BYTES = 16_000_000

# JSON and both drivers spell these alike. A JSON column is passed on as its text, unparsed.
PLAIN = (models.IntegerField, models.FloatField, models.BooleanField, models.CharField, models.TextField)


def fields_of(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def dump(model: type[models.Model]) -> Iterator[tuple[int, bytes]]:
    """Each line, with the number of its rows."""
    columns = [Cast(f.name, models.TextField()) if _is_json(f) else f.attname for f in fields_of(model)]
    size = _batch_size(model)
    rows = model._base_manager.order_by(model._meta.pk.attname).values_list(*columns).iterator(chunk_size=size)
    while batch := list(islice(rows, size)):
        yield len(batch), json.dumps(batch, default=_as_text, separators=(",", ":")).encode() + b"\n"


def load(fields: list[Any], line: bytes) -> list[list[Any]]:
    rows: list[list[Any]] = json.loads(line)
    for index, field in enumerate(fields):
        if not _is_json(field) and not _is_plain(field):
            for row in rows:
                row[index] = field.get_db_prep_save(field.to_python(row[index]), connection)
    return rows


def _is_json(field: Any) -> bool:
    return isinstance(field, models.JSONField)


def _is_plain(field: Any) -> bool:
    if field.is_relation:
        return _is_plain(field.target_field)
    return isinstance(field, PLAIN) and not hasattr(field, "from_db_value")


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _batch_size(model: type[models.Model]) -> int:
    files = [models.Max(Length(field.name)) for field in fields_of(model) if isinstance(field, models.BinaryField)]
    largest = model._base_manager.aggregate(**{f"size{n}": file for n, file in enumerate(files)})
    return max(1, min(BATCH, BATCH_BYTES // (1 + sum(size or 0 for size in largest.values()))))
