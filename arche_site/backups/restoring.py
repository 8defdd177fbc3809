"""Filling an empty database from a backup. Its tables are made as they were then, filled, and then migrated."""

import json
import zlib
from io import BufferedReader
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from arche_site import environment, home
from arche_site.backups import rows, schema
from arche_site.backups.saving import FORMAT, MANIFEST, SECRET, member_of
from matching import bulk
from packs.errors import InputError

BUFFER = 1 << 20


def restore(path: Path) -> dict[str, Any]:
    """Gives the manifest."""
    with path.open("rb") as stream:
        try:
            with ZipFile(stream) as file:
                manifest = _restore(file)
        except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError) as error:
            raise InputError(f"{path} is cut short, damaged or not a backup. Nothing was restored.") from error
    call_command("migrate", verbosity=0, interactive=False)
    return manifest


def _restore(file: ZipFile) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(file.read(MANIFEST))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] != FORMAT or schema.unknown(migrations):
        raise InputError("A newer release made this backup. Upgrade arche-site, then restore it.")
    secret = file.read(SECRET).decode()
    if environment.secret_key() not in ("", secret):
        raise InputError(
            "ARCHE_SECRET_KEY is not the key that this backup was made with, so its signing keys could not be read. "
            f"Set it to what `unzip -p BACKUP {SECRET}` prints."
        )
    _drop_empty_tables()
    MigrationExecutor(connection).migrate(schema.last_of(migrations))
    models = schema.tables(migrations, but=schema.LEFT_OUT)
    try:
        with transaction.atomic():
            for model in models:
                _fill(model, manifest["tables"][model._meta.db_table], file)
            if secret != settings.SECRET_KEY:
                home.replace_secret_key(settings.ARCHE_HOME, secret)
    except (DataError, IntegrityError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"This database refuses a row of the backup: {cause}. Nothing was restored.") from None
    settings.SECRET_KEY = secret  # for a migration that encrypts
    bulk.analyse(*models)
    return manifest


def _drop_empty_tables() -> None:
    present = schema.applied()
    for model in schema.tables(present, but=schema.NOT_DATA):
        if model._base_manager.exists():
            raise InputError(
                f"This installation holds data already ({model._meta.verbose_name_plural}), which is never "
                "overwritten. Restore into a new ARCHE_HOME, or give DATABASE_URL an empty database."
            )
    with connection.schema_editor() as editor:
        for model in schema.tables(present):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(model._meta.db_table)})
        if present:
            MigrationRecorder(connection).flush()


def _fill(model: type[Model], table: dict[str, Any], file: ZipFile) -> None:
    by_column = {field.column: field for field in rows.fields_of(model)}
    fields = [by_column[column] for column in table["columns"]]
    total = 0
    with file.open(member_of(model._meta.db_table)) as member:
        for line in BufferedReader(member, BUFFER):  # type: ignore[type-var]
            batch = rows.load(fields, line)
            bulk.write(model, table["columns"], batch)
            total += len(batch)
    if total != table["rows"]:
        raise EOFError
    if table["last_id"]:
        schema.continue_after(model, table["last_id"])
