"""Writing and deleting many rows in short transactions, so that a verdict never waits long for the database."""

import time
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from matching.work import Attempt, clearing

CHUNK = 5_000

# SQLite has no queue of writers: one that waits tries again now and then, and needs a gap to get in.
SQLITE_GAP_SECONDS = 0.004


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], attempt: Attempt) -> None:
    remaining = iter(rows)
    while chunk := list(islice(remaining, CHUNK)):
        with transaction.atomic():
            attempt.save()
            write(model, columns, chunk)
        _let_others_write()


def write(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Rows hold plain values, with JSON as text."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)


def analyse(*models: type[Model]) -> None:
    """PostgreSQL would plan for the tables as they were before a bulk write, until its own next look at them."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(connection.ops.quote_name(model._meta.db_table) for model in models)}")


def delete(rows: QuerySet[Any]) -> None:
    while True:
        with transaction.atomic():
            if attempt := clearing.get():
                attempt.save()
            if not rows.model._default_manager.filter(pk__in=rows.order_by().values("pk")[:CHUNK]).delete()[0]:
                return
        _let_others_write()


def _let_others_write() -> None:
    if connection.vendor == "sqlite":
        time.sleep(SQLITE_GAP_SECONDS)
