"""What link, dedupe and evaluate share: the engine's options, its progress, and the closing summary."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import TypeVar

import polars as pl

from arche_site.commands.reading import SIDES, read_list, warn_if_swapped
from matching.answers import read_verdicts
from matching.engine.findings import findings
from matching.engine.job import STAGES, Job, Progress, Result, Settings
from matching.engine.pipeline import run
from matching.intake import read_table
from matching.pairs_file import pairs_table, standing
from matching.spreadsheet import write_csv
from packs.counts import read_counts
from packs.errors import InputError
from packs.lexicon import Lexicon, parse_lexicon, shipped_lexicon
from packs.pack import Pack, load_pack

WIPE = "\r\033[K"

T = TypeVar("T")


def add_engine_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("deciding")
    for name, metavar, meaning in (
        ("match_at", "P", "the probability from which a pair is a match"),
        ("review_at", "P", "the probability from which a pair is a review"),
        ("veto_km", "KM", "points further apart hold a pair for review"),
    ):
        text = f"{meaning} (default: {getattr(Settings, name) or 'set by the pack'})"
        option = f"--{name.replace('_', '-')}"
        group.add_argument(option, type=float, metavar=metavar, default=getattr(Settings, name), help=text)
    many = "a record may have several counterparts"
    group.add_argument("--many", dest="one_to_one", action="store_false", default=None, help=many)
    group.add_argument("--verdicts", type=Path, metavar="FILE", help="left_id, right_id, verdict; they bind the result")
    group.add_argument("--lexicon", type=Path, metavar="FILE", help="a lexicon in place of the pack's")
    group.add_argument(
        "--counts", type=Path, metavar="FILE", help="word counts from count-words, in place of the pack's"
    )


def add_output_option(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="PAIRS.csv", help="where to write the decisions")


def read_answers(path: Path, pack: Pack, read: Callable[[pl.DataFrame], T]) -> T:
    try:
        return read(read_table(path.read_bytes(), path.name, pack).cells)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _lexicon(path: Path | None, pack: Pack) -> Lexicon:
    return shipped_lexicon(pack) if path is None else parse_lexicon(path.read_bytes())


def make_job(paths: list[Path], arguments: Namespace) -> Job:
    pack = load_pack(arguments.pack)
    given = {field.name: value for field in fields(Settings) if (value := getattr(arguments, field.name)) is not None}
    settings = Settings(review_at=given.pop("review_at", pack.review_at), **given)
    lexicon, counts = _lexicon(arguments.lexicon, pack), arguments.counts and read_counts(arguments.counts)
    sides = SIDES if len(paths) == 2 else ("",)
    left, *others = (read_list(path, pack, arguments, side) for path, side in zip(paths, sides, strict=True))
    right = others[0] if others else None
    if right is not None:
        warn_if_swapped(left, right, pack)
    job = Job(pack, lexicon, left, right, settings, counts=counts)
    if not arguments.verdicts:
        return job
    verdicts = read_answers(arguments.verdicts, pack, lambda cells: read_verdicts(cells, left, right, job.one_to_one))
    return replace(job, verdicts=verdicts)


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


def check_output(out: Path, *inputs: Path | None) -> None:
    if out.exists() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out} is one of the inputs. Choose another file for --out.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent} to write {out.name} in.")


def decide_to_file(paths: list[Path], arguments: Namespace) -> None:
    check_output(arguments.out, *paths, arguments.verdicts, arguments.lexicon, arguments.counts)
    job = make_job(paths, arguments)
    with progress_line() as progress:
        result = run(job, progress)
    write_csv(pairs_table(job, result), arguments.out)
    _summarise(job, result, paths, arguments.out)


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
