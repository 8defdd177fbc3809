from argparse import Namespace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from arche_site.commands.jobs import add_engine_options, add_secrecy_options, progress_line
from arche_site.commands.reading import add_reader_options
from arche_site.commands.replay import SETTINGS, replay_file
from arche_site.installation import require_ready
from matching.models import Status
from matching.receipts.replays import Replayed
from packs.errors import InputError
from review.lookup import number
from review.models import Round
from review.receipts import replaying

NOT_IDENTICAL = 3
OF_FILES = [*SETTINGS, "pack", "verdicts", "lexicon", "counts", "encoder", "scorer", "restrict", "digest_key"]


class Command(BaseCommand):
    help = (
        "Run pinned inputs again, and say whether the result is identical or which pin moved. "
        f"The exit status is {NOT_IDENTICAL} if it is not identical."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        what = "a reconciliation's number, as in its address; or a file of receipts, followed by its lists"
        parser.add_argument("what", metavar="NUMBER|RECEIPTS", help=what)
        parser.add_argument("lists", type=Path, nargs="*", metavar="LIST")
        parser.add_argument("--run", type=int, metavar="N", help="of the reconciliation (default: the current one)")
        parser.add_argument("--since", action="store_true", help="only say what has moved since that run")
        add_engine_options(parser)
        add_reader_options(parser, two_lists=True)
        add_secrecy_options(parser)
        parser.set_defaults(**dict.fromkeys([*SETTINGS, "pack"]))

    def handle(self, *, what: str, lists: list[Path], run: int | None, since: bool, **options: Any) -> None:
        try:
            if options["save_scorer"]:
                raise InputError("A replay writes nothing, so it takes no --save-scorer.")
            if (pk := number(what)) is not None and not lists:
                if any(options[name] not in (None, []) for name in OF_FILES):
                    raise InputError("A stored run is replayed as it was pinned. The other options are for files.")
                identical = self._stored(_round(pk, run), since)
            elif since or run is not None:
                raise InputError("--run and --since are for a stored run, not for a file.")
            else:
                identical = self._tell(replay_file(Path(what), lists, Namespace(**options)))
        except InputError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from None
        if not identical:
            raise SystemExit(NOT_IDENTICAL)

    def _stored(self, round: Round, only_since: bool) -> bool:
        self.stdout.write(f"{round.reconciliation}, {round}")
        identical = None
        if not only_since:
            with progress_line() as progress:
                replayed = replaying.replay(round.run, progress)
            identical = self._tell(replayed)
        moved = replaying.moved_since(round)
        self.stdout.write("Moved since this run:" if moved else "Nothing has moved since this run.")
        self._list(moved)
        return not moved if identical is None else identical

    def _list(self, moved: list[tuple[str, str]]) -> None:
        for label, how in moved:
            self.stdout.write(f"  {label}: {how}")

    def _tell(self, replayed: Replayed) -> bool:
        self.stdout.write(replayed.headline)
        self._list(replayed.moved)
        if not replayed.identical:
            self.stdout.write(f"Pairs with another decision now: {replayed.changed:,}.")
            for left, right, was, now in replayed.examples:
                self.stdout.write(f"  {left!r} and {right!r}: was {was}, is now {now}")
        if replayed.further and not replayed.is_whole:
            self.stdout.write(f"Pairs of the replay that the file has no receipt for: {replayed.further:,}.")
        return replayed.identical


def _round(pk: int, run: int | None) -> Round:
    require_ready()
    finished = Round.objects.filter(reconciliation=pk, run__status=Status.DONE)
    if found := (finished.filter(current_of=pk) if run is None else finished.filter(number=run)).first():
        return found
    raise InputError(f"There is no reconciliation {pk} with a finished run{'' if run is None else f' {run}'}.")
