"""A training as plain JSON, for a person to judge it by. Shares run from 0 to 1."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from matching.engine.arrays import sigmoid
from matching.engine.decision import MATCH, REVIEW
from matching.engine.evaluation import BANDS
from matching.engine.explain import OVERALL_LABEL, explain_pairs
from matching.engine.job import Settings, Verdicts
from matching.engine.learning import tiers
from matching.engine.learning.lessons import lessons_from
from matching.engine.learning.scorer import Scorer
from matching.engine.learning.training import UNLABELLED, Training, label_of
from matching.engine.learning.validation import TYPICAL, Trial
from matching.engine.pipeline import Run
from matching.engine.study import Study
from matching.engine.weights import OVERALL

CURVE = sigmoid(np.arange(-3, 6.01, 0.25)).round(4).tolist()
REVIEW_THRESHOLDS = (0.02, 0.05, 0.1, 0.25, 0.4)

Data = dict[str, Any]


@dataclass(frozen=True)
class InUse:
    scorer: Scorer
    learned_from: Verdicts  # of these lists. It would flatter the scorer to be tried on those.


def _trial_of(in_use: InUse, training: Training) -> Trial:
    bench = training.bench
    seen = np.isin(bench.lessons.rows, lessons_from(bench.study, in_use.learned_from).rows)
    if not seen.any():
        return bench.as_it_is(in_use.scorer)
    again = bench.cross_validate(in_use.scorer.kind, seen)
    return again.calibrated() if in_use.scorer.calibration else again


def _calibration(trial: Trial) -> list[Data]:
    """What was said of held-out answers, allowing for how they were sampled, against the share that were same."""
    answer = trial.lessons.answer
    said = trial.lessons.as_sampled(sigmoid(trial.log_odds))[answer != 0]
    band, same = np.searchsorted(BANDS, said, side="right"), answer[answer != 0] > 0
    groups = (band == number for number in np.unique(band))
    return [{"said": float(said[g].mean()), "found": float(same[g].mean()), "pairs": int(g.sum())} for g in groups]


def _importance(study: Study, training: Training) -> dict[str, float]:
    """By factor, the standard deviation of its weight among the plausible pairs, in log-odds."""
    typical = training.bench.unlabelled > TYPICAL
    evidence = {term: values[typical] for term, values in study.pairs.evidence.items()}
    weights = {factor: study.weights.sum(evidence, terms) for factor, terms in study.context["factors"].items()}
    return {factor: round(float(values.std()), 3) if len(values) else 0.0 for factor, values in weights.items()}


def _labels(run: Run, study: Study) -> dict[str, str]:
    """As the evidence names each factor, for the pair in which it weighs most."""
    pairs, factors, records = study.pairs, study.context["factors"], study.lists.records
    shown = []
    for row in {int(np.abs(study.weights.sum(pairs.evidence, terms)).argmax()) for terms in factors.values()}:
        numbers = {
            term: None if np.isnan(values[row]) else float(values[row]) for term, values in pairs.evidence.items()
        }
        ends = [records.row(int(end[row]), named=True) for end in (pairs.a, pairs.b)]
        left, right = reversed(ends) if study.lists.swapped else ends
        shown.append((left, right, "weak", numbers))
    lines = [line for each in explain_pairs(run.job.pack, run.job.lexicon, study.context, shown) for line in each.lines]
    plain = {factor: factor.replace("_", " ").capitalize() for factor in factors}
    return plain | {line.factor: line.label for line in lines if line.factor in plain} | {OVERALL: OVERALL_LABEL}


def _counts(run: Run, study: Study, settings: Settings) -> Data:
    decided, pairs = run.decide(study, settings), study.pairs
    waiting = decided.decision == REVIEW
    return {
        "matches": int((decided.decision == MATCH).sum()),
        "review_pairs": int(waiting.sum()),
        "queue": len(np.unique(study.lists.as_given(pairs.a[waiting], pairs.b[waiting])[0])),
    }


def _point(outlook: tiers.Outlook, threshold: float) -> Data:
    precision, error = outlook.precision(threshold)
    return {"match_at": threshold, "precision": precision, "error": error, "recall": outlook.recall(threshold)}


def _portrait(run: Run, training: Training, scorer: Scorer | None, trial: Trial, settings: Settings) -> Data:
    study, outlook = training.bench.study, training.outlook(scorer, trial)
    study = scorer.correct(study) if scorer else study
    review_at = settings.review_at or settings.match_at
    matches = sorted({threshold for threshold in (*tiers.THRESHOLDS, settings.match_at) if threshold >= review_at})
    reviews = sorted({threshold for threshold in (*REVIEW_THRESHOLDS, review_at) if threshold <= settings.match_at})
    return {
        "kind": scorer.kind if scorer else UNLABELLED,
        "label": label_of(scorer.kind if scorer else UNLABELLED),
        "loss": trial.loss / training.answers,
        "match_at": settings.match_at,
        "review_at": review_at,
        "verdicts_among_matches": int(((sigmoid(trial.log_odds) >= settings.match_at) & trial.answered).sum()),
        "curve": [_point(outlook, threshold) for threshold in CURVE if outlook.recall(threshold)],
        "calibration": _calibration(trial),
        "importance": _importance(study, training),
        "by_match_at": [_point(outlook, at) | _counts(run, study, replace(settings, match_at=at)) for at in matches],
        "by_review_at": [
            {"review_at": at, "reach": outlook.reach(at)} | _counts(run, study, replace(settings, review_at=at))
            for at in reviews
        ],
    }


def report(run: Run, training: Training, in_use: InUse | None = None) -> Data:
    """`in_use` is None while the unlabelled weights are. With too few answers there are only their counts."""
    lessons = training.bench.lessons
    counts = {"answers": training.answers, "same": int(lessons.yes.sum()), "entities": len(np.unique(lessons.entity))}
    if not training.trials:
        return counts
    settings, why = training.proposal(run.job)
    present = _trial_of(in_use, training) if in_use else training.trials[UNLABELLED]
    chosen, unlabelled = training.trials[training.kind], training.trials[UNLABELLED]
    return counts | {
        "lean": float(np.exp(lessons.lean.mean())),
        "trials": [
            {"kind": kind, "label": label_of(kind), "loss": t.loss / training.answers, "better": t.beats(unlabelled)}
            for kind, t in training.trials.items()
        ],
        "why": tiers.WHY[why],
        "is_better": chosen.beats(present),
        "is_worse": present.beats(chosen),
        "labels": _labels(run, training.bench.study),
        "proposed": _portrait(run, training, training.scorer, chosen, settings),
        "in_use": _portrait(run, training, in_use.scorer if in_use else None, present, run.job.settings),
    }
