from argparse import ArgumentParser, Namespace
from pathlib import Path

import polars as pl

from arche_site.commands import learning
from arche_site.commands.jobs import add_engine_options, check_outputs, progress_line, read_answers, read_job
from arche_site.commands.reading import add_reader_options
from matching.answers import read_decisions, read_truth
from matching.engine import evaluation
from matching.engine.job import Job
from matching.engine.pipeline import Run
from matching.pairs_file import named
from matching.spreadsheet import write_csv
from packs.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("left", type=Path, metavar="LEFT")
    parser.add_argument("right", type=Path, metavar="RIGHT", nargs="?", help="leave it out to score the duplicates")
    truth = "left_id and right_id, with one empty for a record that has no counterpart; for one list, id and entity"
    parser.add_argument("--truth", type=Path, required=True, metavar="FILE", help=truth)
    complete = "records that the truth does not name have no counterpart (by default they are not judged)"
    parser.add_argument("--complete", action="store_true", help=complete)
    parser.add_argument("--pairs", type=Path, metavar="FILE", help="score this file's decisions, not a new run's")
    parser.add_argument("--errors", type=Path, metavar="FILE", help="write the false matches and the missed pairs")
    add_engine_options(parser)
    add_reader_options(parser, two_lists=True)


def run(arguments: Namespace) -> None:
    paths = [path for path in (arguments.left, arguments.right) if path]
    check_outputs(arguments, ["errors"], *paths, arguments.truth, arguments.pairs)
    job, lessons, _ = read_job(paths, arguments)
    lists = job.left, job.right
    truth = read_answers(arguments.truth, job.pack, lambda cells: read_truth(cells, *lists, arguments.complete))
    if not len(truth.true_keys):
        raise InputError(f"{arguments.truth} names no true pair.")
    given = arguments.pairs and read_answers(arguments.pairs, job.pack, lambda cells: read_decisions(cells, *lists))
    with progress_line() as progress:
        if given is None:
            taught = learning.decide(job, lessons, arguments, progress)
            engine, decided = taught.run, taught.result.pairs
        else:
            engine, decided = Run(job, progress), given
    if given is None and (arguments.verdicts or arguments.scorer):
        print(f"Scorer: {taught.words}", end="\n\n")
    candidates = engine.lists.as_given(engine.candidates.a, engine.candidates.b)
    judged = evaluation.outcomes(decided, candidates, truth)

    _show("Overall, in percent", judged.select(evaluation.figures()))
    _show("By source", evaluation.by_list(judged, truth).with_columns(list=pl.Series([path.name for path in paths])))
    if (area := _area(job, judged)) is not None:
        _show("By area", judged.with_columns(area).group_by(area.name).agg(evaluation.figures()).sort(area.name))
    _show("By channel", evaluation.by_channel(engine.candidates, candidates, truth))
    if given is None:
        shares = pl.col("said", "true") * 100
        _show("Calibration, by probability", evaluation.calibration(decided, truth).with_columns(shares))
    if arguments.errors:
        write_csv(_errors(job, judged), arguments.errors)


def _area(job: Job, judged: pl.DataFrame) -> pl.Series | None:
    """Each pair's area, on the widest level that divides either list."""
    for field in job.pack.fields_of("area"):
        for side, records in (("left", job.left), ("right", job.right)):
            if records is not None and field in records and records[field].n_unique() > 1:
                return records[field].gather(judged[side]).fill_null("(none)")
    return None


def _errors(job: Job, judged: pl.DataFrame) -> pl.DataFrame:
    wrong = judged.filter(pl.col("true") != pl.col("match"))
    error = (
        pl.when("match")
        .then(pl.lit("false match"))
        .when("reached")
        .then(pl.lit("left to review"))
        .when("candidate")
        .then(pl.lit("refused"))
        .otherwise(pl.lit("not a candidate"))
    )
    return wrong.select(error=error, **named(job, "left", wrong["left"]), **named(job, "right", wrong["right"]))


def _show(title: str, table: pl.DataFrame) -> None:
    def written(value: object) -> str:
        if isinstance(value, int | float):
            return f"{value:,.1f}" if isinstance(value, float) else f"{value:,}"
        return "-" if value is None else str(value)

    columns = []
    for column in table:
        cells = [column.name.replace("_", " "), *map(written, column)]
        align = str.ljust if column.dtype == pl.String else str.rjust
        columns.append([align(cell, max(map(len, cells))) for cell in cells])
    print(title, *("  " + "  ".join(row) for row in zip(*columns, strict=True)), "", sep="\n")
