"""Giving a run's pins to the engine, and storing its pairs."""

import polars as pl
from django.conf import settings

from matching import bulk, storage
from matching.cluster import spread_over
from matching.encoders import load_encoder
from matching.engine import pipeline
from matching.engine.job import ENGINE_VERSION, Encoder, Job, Settings, Verdicts
from matching.models import Pair, Run
from matching.work import Attempt
from packs.compared import uses_encoder
from packs.models import parsed
from packs.pack import Pack


def site_encoder(pack: Pack) -> Encoder | None:
    return load_encoder(settings.ARCHE_ENCODER) if settings.ARCHE_ENCODER and uses_encoder(pack) else None


def job_of(run: Run, verdicts: Verdicts) -> Job:
    left, *right = (storage.load(record_list, run.pack).drop("subject") for record_list in run.lists)
    lexicon, scorer = parsed(run.lexicon_version.text), run.scorer.data if run.scorer else None
    return Job(
        run.pack,
        lexicon,
        left,
        right[0] if right else None,
        Settings(**run.settings),
        verdicts,
        scorer=scorer,
        encoder=site_encoder(run.pack),
    )


def execute(run: Run, verdicts: Verdicts, attempt: Attempt) -> None:
    attempt.report("loading", 0)
    attempt.save(engine_version=ENGINE_VERSION, verdicts=vars(verdicts))
    with spread_over(settings.ARCHE_CLUSTER) as spread:
        result = pipeline.run(job_of(run, verdicts), attempt.report, spread)

    rows = result.pairs.sort("left", "right").select(
        "decision",
        "reason",
        "probability",
        pl.col("channels").fill_null(""),
        pl.col("evidence").struct.json_encode(),
        run_id=run.pk,
        left_id=pl.col("left").cast(pl.Int64) + run.lists[0].first_id,
        right_id=pl.col("right").cast(pl.Int64) + run.lists[-1].first_id,
    )
    bulk.insert(Pair, rows.columns, attempt.counting("pairs", rows.iter_rows(), rows.height), attempt)
    bulk.analyse(Pair)
    attempt.save(context=result.context)


def discard(run: Run) -> None:
    bulk.delete(run.pairs.all())
