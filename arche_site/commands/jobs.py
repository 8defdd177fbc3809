"""What link, dedupe and evaluate share: the engine's options, its progress, and the closing summary."""

import sys
from argparse import ArgumentParser, Namespace, _ArgumentGroup
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

import polars as pl

from arche_site.commands import learning
from arche_site.commands.reading import SIDES, Listed, read_listed, warn_if_swapped
from matching.answers import read_lessons, read_verdicts
from matching.encoders import load_encoder
from matching.engine.findings import findings
from matching.engine.job import STAGES, Job, Progress, Result, Settings, Verdicts
from matching.intake import read_table
from matching.intake.restricted import restricted_columns
from matching.pairs_file import pairs_table, standing
from matching.spreadsheet import write_csv
from packs.compared import uses_encoder
from packs.counts import read_counts
from packs.errors import InputError
from packs.lexicon import Lexicon, parse_lexicon, shipped_lexicon
from packs.pack import Pack, pack_named

WIPE = "\r\033[K"


def add_engine_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("deciding")
    for name, metavar, meaning in (
        ("match_at", "P", "the probability from which a pair is a match"),
        ("review_at", "P", "the probability from which a pair is a review"),
        ("veto_km", "KM", "points further apart hold a pair for review"),
    ):
        text = f"{meaning} (default: {getattr(Settings, name) or 'set by the pack'})"
        option = f"--{name.replace('_', '-')}"
        group.add_argument(option, type=float, metavar=metavar, help=text)
    many = "a record may have several counterparts"
    group.add_argument("--many", dest="one_to_one", action="store_false", default=None, help=many)
    said = "left_id, right_id, verdict; they bind the result, and a scorer learns from them"
    group.add_argument("--verdicts", type=Path, metavar="FILE", help=said)
    group.add_argument("--lexicon", type=Path, metavar="FILE", help="a lexicon in place of the pack's")
    group.add_argument(
        "--counts", type=Path, metavar="FILE", help="word counts from count-words, in place of the pack's"
    )
    prose = "a sentence encoder for packs of prose: a folder, or a name on the Hugging Face Hub"
    group.add_argument("--encoder", metavar="NAME", help=prose)
    learning.add_learning_options(parser)


def add_secrecy_options(group: ArgumentParser | _ArgumentGroup) -> None:
    withheld = "keep this column's values out of receipts, as phones and e-mails always are; may be repeated"
    group.add_argument("--restrict", action="append", default=[], metavar="COLUMN", help=withheld)
    key = "the key of withheld values' digests (default: the installation's)"
    group.add_argument("--digest-key", type=Path, metavar="FILE", help=key)
    group.add_argument("--standalone", action="store_true", help="use no key of this machine's installation")


def add_output_options(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="PAIRS.csv", help="where to write the decisions")
    group = parser.add_argument_group("receipts", "Where this machine has an installation, its key signs them.")
    group.add_argument("--receipts", type=Path, metavar="FILE", help="write each decision's receipt, one a line")
    add_secrecy_options(group)


def read_answers[T](path: Path, pack: Pack, read: Callable[[pl.DataFrame], T]) -> T:
    try:
        return read(read_table(path.read_bytes(), path.name, pack).cells)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _lexicon(path: Path | None, pack: Pack) -> Lexicon:
    return shipped_lexicon(pack) if path is None else parse_lexicon(path.read_bytes())


def read_job(paths: list[Path], arguments: Namespace) -> tuple[Job, Verdicts, list[Listed]]:
    """Also those of its verdicts that may teach, and its lists as they were read."""
    pack = pack_named(arguments.pack)
    if arguments.encoder and not uses_encoder(pack):
        raise InputError(f"The {pack.name} pack has no use for an encoder.")
    given = {field.name: value for field in fields(Settings) if (value := getattr(arguments, field.name)) is not None}
    settings = Settings(review_at=given.pop("review_at", pack.review_at), **given)
    lexicon, counts = _lexicon(arguments.lexicon, pack), arguments.counts and read_counts(arguments.counts)
    sides = SIDES if len(paths) == 2 else ("",)
    lists = [read_listed(path, pack, arguments, side) for path, side in zip(paths, sides, strict=True)]
    for column in getattr(arguments, "restrict", []):
        if not any(restricted_columns([column], each.columns) for each in lists):
            raise InputError(f"No list has a column {column!r} to restrict.")
    left, right = lists[0].records, lists[1].records if len(lists) > 1 else None
    if right is not None:
        warn_if_swapped(left, right, pack)
    encoder = load_encoder(arguments.encoder) if arguments.encoder else None
    job = Job(pack, lexicon, left, right, settings, counts=counts, encoder=encoder)
    if not arguments.verdicts:
        return job, Verdicts(), lists

    def read(cells: pl.DataFrame) -> tuple[Verdicts, Verdicts]:
        verdicts = read_verdicts(cells, left, right, job.one_to_one)
        return verdicts, read_lessons(cells, left, right, verdicts)

    verdicts, lessons = read_answers(arguments.verdicts, pack, read)
    return replace(job, verdicts=verdicts), lessons, lists


@contextmanager
def progress_line() -> Iterator[Progress | None]:
    """On a terminal, one line that shows the stage and is wiped at the end."""

    def show(stage: str, share: float) -> None:
        step = f"{list(STAGES).index(stage) + 1}/{len(STAGES)}"
        print(f"{WIPE}{step} {STAGES[stage]} {share:.0%}", end="", file=sys.stderr, flush=True)

    on_terminal = sys.stderr.isatty()
    try:
        yield show if on_terminal else None
    finally:
        print(WIPE * on_terminal, end="", file=sys.stderr, flush=True)


def check_output(out: Path, *inputs: Path | None, option: str = "--out") -> None:
    if out.exists() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out} is one of the inputs. Choose another file for {option}.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent} to write {out.name} in.")


def check_outputs(arguments: Namespace, names: list[str], *inputs: Path | None) -> None:
    """The options with these names, and the files that the engine's options read and write."""
    inputs += arguments.verdicts, arguments.lexicon, arguments.counts, arguments.scorer
    taken: dict[Path, str] = {}
    for name in [*names, "save_scorer"]:
        if path := getattr(arguments, name):
            check_output(path, *inputs, option=(option := f"--{name.replace('_', '-')}"))
            if (other := taken.setdefault(path.resolve(), option)) != option:
                raise InputError(f"{other} and {option} name the same file.")


def decide_to_file(paths: list[Path], arguments: Namespace) -> None:
    check_outputs(arguments, ["out", "receipts"], *paths, arguments.digest_key)
    receipts = None
    if arguments.receipts:
        from arche_site.commands.receipts import ReceiptsFile

        receipts = ReceiptsFile(arguments)
    job, lessons, lists = read_job(paths, arguments)
    with progress_line() as progress:
        taught = learning.decide(job, lessons, arguments, progress)
    job, result, words = taught.run.job, taught.result, taught.words
    del taught  # the run holds every candidate
    if receipts:
        result = replace(result, pairs=result.pairs.with_columns(receipts.write(job, lists, result)))
    write_csv(pairs_table(job, result), arguments.out)
    if arguments.verdicts or arguments.scorer:
        print(f"Scorer: {words}", file=sys.stderr)
    _summarise(job, result, paths, arguments.out)
    if receipts:
        print(receipts.summary, file=sys.stderr)


def _summarise(job: Job, result: Result, paths: list[Path], out: Path) -> None:
    for heading, sentence in findings(job.pack, result.context):
        print(f"{heading}: {sentence}", file=sys.stderr)
    print(file=sys.stderr)
    for path, state in zip(paths, standing(job, result).values(), strict=True):
        matched, held, alone = ((state == decision).sum() for decision in ("match", "review", "no_match"))
        counts = f"{matched:,} matched, {held:,} in review, {alone:,} without counterpart"
        print(f"{path.name}: {len(state):,} records; {counts}.", file=sys.stderr)
    matches, reviews = ((result.pairs["decision"] == decision).sum() for decision in ("match", "review"))
    print(f"Wrote {out}. Matches: {matches:,}. Pairs to review: {reviews:,}.", file=sys.stderr)
