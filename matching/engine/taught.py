"""A run that first learns from verdicts."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from matching.engine.job import Job, Progress, Result, Verdicts
from matching.engine.learning.scorer import Scorer
from matching.engine.learning.training import Training, digest_of, examine, train
from matching.engine.pipeline import Run
from matching.engine.stages import Spread, over_threads
from packs.errors import InputError


@dataclass(frozen=True)
class Taught:
    run: Run  # its job has the scorer and the threshold that were used, and gives the same result again
    result: Result
    words: str  # which scorer was used, and why


def _refuse_unless_valid(training: Training) -> None:
    if not training.trials:
        raise InputError(
            "This scorer was learned on other lists. Give --verdicts on these, so that it can be validated."
        )
    if not training.scorer:
        raise InputError("On these lists' verdicts the scorer does worse than the unlabelled weights. Leave it out.")


def run_taught(
    job: Job,
    lessons: Verdicts,
    kept: Collection[str] = (),
    progress: Progress | None = None,
    spread: Spread = over_threads,
) -> Taught:
    """A scorer that the job has already is kept, and validated unless it was learned on these very lists.

    The thresholds that are `kept` stay as the job has them.
    """
    run = Run(job, progress, spread)
    study = run.study()
    if job.scorer:
        scorer = Scorer.from_data(job.scorer)
        words = f"The given one: {scorer.summary['label']}, learned from {scorer.verdicts:,} answers."
        if scorer.lists != digest_of(study.lists):
            _refuse_unless_valid(training := examine(study, lessons, scorer))
            words += f" It was validated on {training.answers:,} answers about these lists."
    elif lessons == Verdicts():
        words = "The unlabelled weights."
    else:
        training = train(study, lessons, tell=lambda share: run.tell("weights", share))
        settings, why = training.proposal(run.job, kept)
        words = training.in_words(settings, why)
        run.job = replace(run.job, scorer=training.scorer.as_data() if training.scorer else None, settings=settings)
    return Taught(run, run.result(study), words)
