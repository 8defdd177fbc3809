"""The options by which a command learns from verdicts, or takes a scorer that was learned before."""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from matching.cluster import spread_over
from matching.engine.job import Job, Progress, Verdicts
from matching.engine.taught import Taught, run_taught
from matching.scorer_file import MOST_BYTES, read_scorer, write_scorer
from packs.errors import InputError


def add_learning_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("learning from --verdicts")
    either = group.add_mutually_exclusive_group()
    either.add_argument("--no-learning", action="store_true", help="let the verdicts bind, and learn nothing")
    either.add_argument("--scorer", type=Path, metavar="FILE", help="use this scorer, and learn no other")
    either.add_argument("--save-scorer", type=Path, metavar="FILE", help="write the scorer, if one is learned")


def decide(job: Job, lessons: Verdicts, arguments: Namespace, progress: Progress | None) -> Taught:
    if arguments.scorer:
        with arguments.scorer.open("rb") as file:
            try:
                job = replace(job, scorer=read_scorer(file.read(MOST_BYTES + 1)))
            except InputError as error:
                raise InputError(f"{arguments.scorer}: {error}") from None
    lessons = Verdicts() if arguments.no_learning else lessons
    kept = [name for name in ("match_at", "review_at") if getattr(arguments, name) is not None]
    with spread_over(os.environ.get("ARCHE_CLUSTER", "")) as spread:
        taught = run_taught(job, lessons, kept, progress, spread)
    if arguments.save_scorer and taught.run.job.scorer:
        arguments.save_scorer.write_bytes(write_scorer(taught.run.job.scorer))
    elif arguments.save_scorer:
        return replace(taught, words=f"{taught.words} So {arguments.save_scorer} was not written.")
    return taught
