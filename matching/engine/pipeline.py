"""The stages in order."""

from collections import defaultdict
from dataclasses import asdict, replace

import numpy as np
import polars as pl

from matching.engine import decision
from matching.engine.arrays import Floats, Ints, Mask, in_threads
from matching.engine.binding import bind
from matching.engine.candidates import Candidates, unite
from matching.engine.comparisons.base import Evidence
from matching.engine.decision import DECISIONS, Decided, Pairing
from matching.engine.entities import form_entities
from matching.engine.evidence import batches, select
from matching.engine.fitting import Fit, refit
from matching.engine.holds import elsewhere, find_holds, in_conflict
from matching.engine.job import ENGINE_VERSION, Context, Job, Progress, Result, Settings
from matching.engine.learning.scorer import Scorer
from matching.engine.reasons import REASONS
from matching.engine.stages import HOPELESS, Spread, Stages, over_threads
from matching.engine.study import CERTAIN, Study, rivals_given


def run(job: Job, progress: Progress | None = None, spread: Spread = over_threads) -> Result:
    return Run(job, progress, spread).result()


class Run:
    """One job on its way through the stages. `candidates` stays available to those who study the engine."""

    def __init__(self, job: Job, progress: Progress | None = None, spread: Spread = over_threads) -> None:
        self.job = replace(job, settings=job.settings.for_pack(job.pack))
        self.tell, self.spread = progress or (lambda stage, share: None), spread
        self.tell("names", 0)
        self.stages = stages = Stages(self.job)
        self.lists, self.comparer, self.setting = stages.scene.lists, stages.comparer, stages.setting
        self.candidates = self._find_candidates()

    def _find_candidates(self) -> Candidates:
        self.tell("candidates", 0)
        channels, found = list(self.stages.searches), {}
        for name, pairs in zip(channels, self.spread(self.stages, Stages.search, channels), strict=True):
            found[name] = pairs
            self.tell("candidates", len(found) / len(channels))
        return unite(found)

    def _compare(self, everything: bool = False) -> tuple[Ints, Evidence, Floats]:
        """The candidates that have a chance or were asked about, with their evidence and starting scores."""
        a, b, asked = self.candidates.a, self.candidates.b, self.candidates.found_in("verdict") | everything
        self.tell("evidence", 0)
        # Room for every candidate, which costs memory only where it is filled. Joining parts would hold them twice.
        count, slices = len(a), batches(len(a))
        parts = self.spread(self.stages, Stages.compare, [(a[rows], b[rows], asked[rows]) for rows in slices])
        at, scores, filled = np.empty(count, np.int32), np.empty(count), 0
        evidence: Evidence = defaultdict(lambda: np.empty(count, np.float32))
        for done, (kept, part, score) in enumerate(parts, start=1):
            rows = slice(filled, filled + len(kept))
            at[rows], scores[rows], filled = kept + slices[done - 1].start, score, rows.stop
            for term, values in part.items():
                evidence[term][rows] = values
            self.tell("evidence", done / len(slices))
        return at[:filled], select(evidence, slice(filled)), scores[:filled]

    def _weigh(self, at: Ints, evidence: Evidence, start: Floats) -> tuple[Pairing, Fit]:
        self.tell("weights", 0)
        a, b = self.candidates.a[at], self.candidates.b[at]
        verdict = bind(self.job.verdicts, self.lists, a, b, self.setting.one_to_one)
        if not self.setting.one_to_one:  # with no rivals to check it, a run would take distant namesakes for twins
            start = np.where(elsewhere(self.job.pack, self.job.settings, evidence), -CERTAIN, start)
        # Verdicts stay out of the refitting: a scorer corrects these weights, so they must not move under it.
        vouched = self.comparer.vouched(evidence)
        fit = refit(self.stages.model, self.setting, a, b, evidence, start, vouched, self.comparer.reconsider)
        evidence |= fit.reconsidered
        scores = in_threads(lambda rows: fit.weights.score(select(evidence, rows)), batches(len(a)))
        score = np.concatenate(list(scores)).round(decision.DECIMALS)
        return Pairing(a, b, evidence, score, rivals_given(a, b, score, verdict, fit.overlap.room), verdict), fit

    def _stated(self, settings: Settings) -> Context:
        return asdict(settings) | {"one_to_one": self.setting.one_to_one}

    def _context(self, pairs: Pairing, fit: Fit) -> Context:
        comparisons = self.comparer.comparisons
        factors = {factor: terms for c in comparisons for factor, terms in c.terms().items()}
        context: Context = {
            "engine": ENGINE_VERSION,
            "settings": self._stated(self.job.settings),
            "records": {side: rows.stop - rows.start for side, rows in self.lists.sides.items()},
            "twins": fit.overlap.twins,
            "candidates": len(self.candidates.a),
            "channels": self.candidates.counts(),
            "factors": {factor: terms for factor, terms in factors.items() if terms[0] in pairs.evidence},
            "weights": fit.weights.as_data(),
        }
        if self.job.encoder:
            context["encoder"] = self.job.encoder.digest
        for comparison in comparisons:
            for key, learned in comparison.learned(pairs.evidence, pairs.probability).items():
                context[key] = context[key] | learned if key in context else learned
        return context

    def study(self, everything: bool = False) -> Study:
        """The pairs under the unlabelled weights."""
        at, evidence, start = self._compare(everything)
        pairs, fit = self._weigh(at, evidence, start)
        context = self._context(pairs, fit)
        holds = find_holds(self.job.pack, self.job.settings, context, pairs.evidence)
        by_others = np.bitwise_count(self.candidates.found_by[at]) > self.candidates.found_in("verdict")[at]
        unasked = by_others & (start > HOPELESS)
        return Study(self.lists, pairs, at, unasked, fit.weights, fit.overlap.room, holds, context)

    def decide(self, study: Study, settings: Settings) -> Decided:
        def conflicts(a: Ints, b: Ints) -> Mask:
            def work(rows: slice) -> Mask:
                holds = find_holds(self.job.pack, settings, study.context, self.comparer.compare(a[rows], b[rows]))
                return in_conflict(holds, len(a[rows]))

            return np.concatenate(list(in_threads(work, batches(len(a)))))

        decided = decision.decide(study.pairs, study.weights, study.holds, settings, self.setting.one_to_one)
        if self.lists.single:
            form_entities(study.pairs, decided, self.lists.count, conflicts)
        else:
            decision.name_duplicates(study.pairs, decided, self.comparer.likeness())
        return decided

    def result(self, study: Study | None = None) -> Result:
        """A study that is handed in is used up."""
        return self._result(self._scored(study or self.study()), everything=False)

    def ranked(self) -> pl.DataFrame:
        """Every candidate, however hopeless, as a result has its pairs, and with its `log_odds` to rank it by."""
        study = self._scored(self.study(everything=True))
        return self._result(study, everything=True).pairs.with_columns(log_odds=study.pairs.score + study.pairs.rival)

    def _scored(self, study: Study) -> Study:
        return Scorer.from_data(self.job.scorer).correct(study) if self.job.scorer else study

    def _result(self, study: Study, everything: bool) -> Result:
        self.tell("decisions", 0)
        pairs, evidence, decided = study.pairs, study.pairs.evidence, self.decide(study, self.job.settings)
        kept = np.flatnonzero(decision.worth_keeping(pairs, decided) | everything)
        left, right = self.lists.as_given(pairs.a[kept], pairs.b[kept])
        evidence["rival"] = pairs.rival.astype(np.float32)
        evidence["circumstances"] = decided.circumstances.astype(np.float32)
        numbers = [pl.Series(term, evidence.pop(term)[kept], nan_to_null=True) for term in list(evidence)]
        columns = {
            "left": left,
            "right": right,
            "decision": pl.Series(DECISIONS).gather(decided.decision[kept]),
            "reason": pl.Series(list(REASONS)).gather(decided.reason[kept]),
            "probability": pairs.probability[kept],
            "channels": self.candidates.labels(study.at[kept]),
            "evidence": pl.DataFrame(numbers).to_struct(),
        }
        return Result(pl.DataFrame(columns), study.context | {"settings": self._stated(self.job.settings)})
