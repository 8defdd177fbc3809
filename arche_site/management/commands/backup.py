from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from arche_site import installation
from arche_site.audit.log import record
from arche_site.backups import saving, schema
from arche_site.models import Installation
from matching.work import DATABASE_TROUBLE


class Command(BaseCommand):
    help = "Save the data and the keys to one file. The server may keep running. Guard the file as you do the server."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="A new file, or a folder in which one is named by the time.")

    def handle(self, *, path: Path, **options: Any) -> None:
        if path.is_dir():
            path /= f"arche-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        if path.exists():
            raise CommandError(f"{path} exists already. Choose another name.")
        if not path.parent.is_dir():
            raise CommandError(f"There is no folder {path.parent}.")
        with installation.in_words():
            installation.refuse_newer_database()
            if not schema.applied():
                raise CommandError("This installation has never been started. Check ARCHE_HOME and DATABASE_URL.")
            knows_its_secret = Installation._meta.db_table in connection.introspection.table_names()
            if knows_its_secret and not installation.has_our_secret():
                raise CommandError(installation.OTHER_SECRET)
            rows = saving.save(path)
            # A full disk is a good reason for a backup, and must not make one seem to fail.
            with suppress(*DATABASE_TROUBLE):
                if not installation.is_behind():
                    record("Backup made", path.resolve())
        self.stdout.write(f"Saved {rows:,} rows and the keys to {path} ({path.stat().st_size / 1e6:,.1f} MB).")
