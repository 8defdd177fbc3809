from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from arche_site import installation
from arche_site.audit.log import record
from arche_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Fill an empty installation, on SQLite or PostgreSQL, from a backup of either. Stop its server first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="A file that `backup` made.")

    def handle(self, *, path: Path, **options: Any) -> None:
        with installation.in_words():
            installation.refuse_newer_database()
            manifest = restore(path)
            made = f"{datetime.fromisoformat(manifest['made']):%d %b %Y, %H:%M} UTC"
            installation.adopt_secret()
            record("Backup restored", f"{path.name}, made on {made}")
        rows = sum(table["rows"] for table in manifest["tables"].values())
        self.stdout.write(f"Restored {rows:,} rows and the keys, as they were on {made}. Now start `arche-site serve`.")
