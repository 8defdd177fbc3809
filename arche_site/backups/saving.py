"""Making a backup: a zip file with a manifest, the secret key and a file of rows for each table."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from arche_site import home
from arche_site.backups import rows, schema

FORMAT = "arche-site backup 1"
MANIFEST, SECRET = "manifest.json", "secret_key"


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def save(path: Path) -> int:
    """Gives the number of rows."""
    with home.written_aside(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as file, _snapshot():
        made, migrations = timezone.now(), schema.applied()
        tables = {m._meta.db_table: _save_table(m, file) for m in schema.tables(migrations, but=schema.LEFT_OUT)}
        manifest = {"format": FORMAT, "made": made.isoformat(), "migrations": migrations, "tables": tables}
        file.writestr(MANIFEST, json.dumps(manifest, indent=1))
        file.writestr(SECRET, settings.SECRET_KEY)
    return sum(table["rows"] for table in tables.values())


def _save_table(model: type[Model], file: ZipFile) -> dict[str, Any]:
    total = 0
    with file.open(member_of(model._meta.db_table), "w", force_zip64=True) as member:
        for count, line in rows.dump(model):
            member.write(line)
            total += count
    columns = [field.column for field in rows.fields_of(model)]
    return {"columns": columns, "rows": total, "last_id": schema.last_id(model)}


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as it stood at one moment, without keeping anyone from writing."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Not `atomic`, whose transactions take the write lock here.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


def copy_sqlite() -> Path:
    """The database file itself, which the release that wrote it can open again."""
    folder = settings.ARCHE_HOME / "before-upgrade"
    folder.mkdir(mode=0o700, exist_ok=True)
    # Named by its state, so that an upgrade that fails again and again keeps one copy.
    path = folder / f"arche-{len(schema.applied())}.sqlite3"
    with home.written_aside(path) as draft, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [os.fspath(draft)])
    return path
