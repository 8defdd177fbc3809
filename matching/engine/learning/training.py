"""From verdicts to the scorer that they support, which may be the unlabelled weights."""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from matching.engine.job import Job, Settings, Verdicts
from matching.engine.learning import tiers
from matching.engine.learning.lessons import lessons_from
from matching.engine.learning.scorer import LEARNERS, Scorer
from matching.engine.learning.tiers import Outlook
from matching.engine.learning.validation import Bench, Trial
from matching.engine.lists import Lists
from matching.engine.study import Study

UNLABELLED = "unlabelled"
LEAST_ENTITIES = 20


def digest_of(lists: Lists) -> str:
    return hashlib.sha256(lists.records.drop("id", strict=False).write_csv().encode()).hexdigest()


@dataclass(frozen=True)
class Training:
    bench: Bench
    trials: dict[str, Trial]  # by kind, with the unlabelled weights first; empty if there was too little to learn from
    kind: str
    scorer: Scorer | None

    @property
    def answers(self) -> int:
        return len(self.bench.lessons.yes)

    def outlook(self, scorer: Scorer | None, trial: Trial) -> Outlook:
        log_odds = self.bench.log_odds(scorer)[self.bench.study.unasked]
        return replace(self.chosen, log_odds=log_odds, calibration=trial.calibration)

    @cached_property
    def chosen(self) -> Outlook:
        study, calibration = self.bench.study, self.trials[self.kind].calibration
        held = np.logical_or.reduce([np.zeros(len(study.at), bool), *(hold.applies for hold in study.holds)])
        log_odds = self.bench.log_odds(self.scorer)[study.unasked]
        return Outlook(log_odds, held[study.unasked], calibration.probability(log_odds), calibration)

    def proposal(self, job: Job, kept: Collection[str] = ()) -> tuple[Settings, str]:
        """The settings to use it with, but for those that are `kept`, and a key of `tiers.WHY` or nothing."""
        settings, why = job.settings.for_pack(job.pack), ""
        if self.trials and "match_at" not in kept:
            unlabelled = self.outlook(None, self.trials[UNLABELLED])
            match_at, why = tiers.propose(self.chosen, unlabelled, settings.match_at, self.answers)
            settings = replace(settings, match_at=max(match_at, settings.review_at or 0))
        if self.trials and "review_at" not in kept:
            review_at = tiers.review_threshold(
                self.trials[self.kind], self.trials[UNLABELLED], min(job.pack.review_at, 0.5)
            )
            settings = replace(settings, review_at=min(review_at, settings.match_at))
        return settings, why

    def in_words(self, settings: Settings, why: str) -> str:
        if not self.trials:
            return f"The unlabelled weights. To learn a scorer takes verdicts on at least {LEAST_ENTITIES} entities."
        threshold = f" Reviews start at {settings.review_at:g} and matches at {settings.match_at:g}."
        threshold += f" {tiers.WHY[why]}" if why else ""
        if not self.scorer:
            return f"The unlabelled weights. No scorer did clearly better on {self.answers:,} answers.{threshold}"
        gain = 1 - self.trials[self.kind].loss / self.trials[UNLABELLED].loss
        learned = f"{label_of(self.kind).capitalize()}, learned from {self.answers:,} answers"
        return f"{learned}: {gain:.0%} less log loss than the unlabelled weights in cross-validation.{threshold}"


def label_of(kind: str) -> str:
    return "unlabelled weights" if kind == UNLABELLED else LEARNERS[kind].label


def _bench(study: Study, verdicts: Verdicts) -> tuple[Bench, dict[str, Trial]]:
    bench = Bench(study, lessons_from(study, verdicts))
    enough = len(np.unique(bench.lessons.entity)) >= LEAST_ENTITIES and bench.features.columns
    return bench, {UNLABELLED: bench.as_it_is(None)} if enough else {}


def examine(study: Study, verdicts: Verdicts, scorer: Scorer) -> Training:
    """A scorer from other lists. It is kept only if it does no worse here than the unlabelled weights."""
    bench, trials = _bench(study, verdicts)
    if trials:
        trials[scorer.kind] = bench.as_it_is(scorer)
        if trials[scorer.kind].loss <= trials[UNLABELLED].loss:
            return Training(bench, trials, scorer.kind, scorer)
    return Training(bench, trials, UNLABELLED, None)


def train(
    study: Study,
    verdicts: Verdicts,
    kinds: Collection[str] = tuple(LEARNERS),
    tell: Callable[[float], None] = lambda share: None,
    insist: bool = False,
) -> Training:
    """The best of these kinds, if it clearly beats the unlabelled weights or you `insist`."""
    from threadpoolctl import threadpool_limits

    tell(0)
    bench, trials = _bench(study, verdicts)
    if not trials:
        return Training(bench, trials, UNLABELLED, None)
    lessons, everything = bench.lessons, np.ones(len(bench.lessons.rows), bool)
    with threadpool_limits(1, "blas"):  # or sums, and so the scorer, would depend on the number of cores
        raw = {}
        for kind in kinds:
            raw[kind] = bench.cross_validate(kind, everything)
            trials[kind] = raw[kind].calibrated() if LEARNERS[kind].is_calibrated else raw[kind]
            tell(len(raw) / (len(kinds) + 1))
        better = [kind for kind in kinds if insist or trials[kind].beats(trials[UNLABELLED])]
        if not better:
            return Training(bench, trials, UNLABELLED, None)
        kind = min(better, key=lambda kind: trials[kind].loss)
        scorer = replace(
            bench.fit(kind, everything)[0],
            trust=raw[kind].trust,
            calibration=raw[kind].calibration.shift if LEARNERS[kind].is_calibrated else None,
            verdicts=len(lessons.yes),
            lists=digest_of(study.lists),
        )
    return Training(bench, trials, kind, scorer)
