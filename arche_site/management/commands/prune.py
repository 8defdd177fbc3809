from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from arche_site import installation, pruning

LONGEST_DAYS = 36_500


class Command(BaseCommand):
    help = "Delete the pairs of old runs. Verdicts, signed receipts, current runs and audited runs stay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--keep", type=int, default=2, help="Finished runs to keep of each reconciliation (2).")
        parser.add_argument("--days", type=int, default=30, help="Also keep every run of so many last days (30).")
        parser.add_argument("--dry-run", action="store_true", help="Only say what would go.")

    def handle(self, *, keep: int, days: int, dry_run: bool, **options: Any) -> None:
        if keep < 1 or not 0 <= days <= LONGEST_DAYS:
            raise CommandError(f"--keep is 1 or more, and --days is from 0 to {LONGEST_DAYS:,}.")
        installation.require_ready()
        with installation.in_words():
            rounds = pruning.old_rounds(keep, timedelta(days=days))
            for round in rounds:
                pairs = round.run.pairs.count()
                if dry_run or pruning.mark(round):
                    verb = "Would prune" if dry_run else "Pruning"
                    self.stdout.write(f"{verb} {round} of {round.reconciliation}: {pairs:,} pairs.")
            if not rounds:
                self.stdout.write("No run is old enough to prune.")
            if not dry_run:
                pruning.sweep_up()
