"""The stages in order."""

from collections.abc import Callable
from dataclasses import asdict

import numpy as np
import polars as pl

from matching.engine import decision
from matching.engine.arrays import Floats, Ints, Mask, Pairs, find, in_threads, join_keys
from matching.engine.candidates import Candidates, pair_keys, unite
from matching.engine.comparisons.base import Evidence
from matching.engine.decision import DECISIONS, Decided, Pairing
from matching.engine.entities import form_entities
from matching.engine.evidence import Comparer, batches, joined, select
from matching.engine.fitting import Setting, refit, weights_for
from matching.engine.holds import find_holds, in_conflict
from matching.engine.job import ENGINE_VERSION, Context, Job, Progress, Result
from matching.engine.reasons import REASONS
from matching.engine.scene import Scene
from matching.engine.weights import Model
from packs.pack import starting_weights

HOPELESS = -9.0  # log-odds below which a pair is dropped at once, unless only a conflict put it there
BEST_FEW = 3


def run(job: Job, progress: Progress | None = None) -> Result:
    return Run(job, progress).result()


class Run:
    """One job on its way through the stages. `candidates` stays available to those who study the engine."""

    def __init__(self, job: Job, progress: Progress | None = None) -> None:
        self.job, self.tell = job, progress or (lambda stage, share: None)
        self.model = Model.from_data(starting_weights(job.pack) if job.weights is None else job.weights)
        self.tell("names", 0)
        self.scene = Scene(job)
        self.lists = self.scene.lists
        self.comparer = Comparer(self.scene)
        self.candidates = self._find_candidates()
        none = self.candidates.a[:0]
        nothing = self.comparer.compare(none, none) | self.comparer.reconsider(none, none, np.zeros(0))
        curves = {term: self.comparer.curves.get(term, term) for term in nothing}
        one_to_one = job.pack.one_to_one if job.settings.one_to_one is None else job.settings.one_to_one
        self.setting = Setting(
            self.lists.sizes,
            self.lists.single,
            one_to_one and not self.lists.single,
            {term: name for term, name in curves.items() if name in self.model.curves},
        )

    def _rows(self, pairs: tuple[tuple[int, int], ...]) -> Pairs:
        left, right = np.array(pairs, np.int64).reshape(-1, 2).T
        return self.lists.rows("left", left), self.lists.rows("right", right)

    def _find_candidates(self) -> Candidates:
        self.tell("candidates", 0)
        searches = {name: search for c in self.comparer.comparisons for name, search in c.channels().items()}
        if said := self.job.verdicts.same + self.job.verdicts.different:
            searches["verdict"] = lambda: self._rows(said)
        found = {}
        for name, pairs in zip(searches, in_threads(_call, searches.values()), strict=True):
            found[name] = pairs
            self.tell("candidates", len(found) / len(searches))
        return unite(found)

    def _verdicts(self) -> Ints:
        """By candidate, as in Pairing. A record that has its counterpart, or has none, is ruled out elsewhere."""
        verdicts, a, b = self.job.verdicts, self.candidates.a, self.candidates.b
        found, closed = np.zeros(len(a), np.int8), np.zeros(self.lists.count, bool)
        if verdicts == type(verdicts)():
            return found
        for side, alone in (("left", verdicts.left_alone), ("right", verdicts.right_alone)):
            closed[self.lists.rows(side, np.array(alone, np.int64))] = True
        same, different = (
            find(join_keys(a, b), pair_keys(*self._rows(p))) for p in (verdicts.same, verdicts.different)
        )
        same, different = same[same >= 0], different[different >= 0]
        if self.setting.one_to_one:
            closed[a[same]] = closed[b[same]] = True
        found[closed[a] | closed[b]] = found[different] = -1
        found[same] = 1
        return found

    def _compare(self, asked: Mask) -> tuple[Ints, Evidence, Floats]:
        """The candidates that have a chance or were asked about, with their evidence and starting scores."""
        weights, candidates = weights_for(self.model, self.setting), self.candidates
        wary: Context = {"areas": {level.term: {"reliable": True} for level in self.scene.areas.levels}}

        def work(rows: slice) -> tuple[Ints, Evidence, Floats]:
            evidence = self.comparer.compare(candidates.a[rows], candidates.b[rows])
            score = weights.score(evidence)
            holds = find_holds(self.job.pack, self.job.settings, wary, evidence)
            unheld = decision.without_conflicts(weights, evidence, holds, score)
            kept = (score > HOPELESS) | (unheld > HOPELESS / 3) | asked[rows] | (evidence.get("wording", score) == 1)
            return np.flatnonzero(kept) + rows.start, select(evidence, kept), score[kept]

        self.tell("evidence", 0)
        parts, slices = [], batches(len(candidates.a))
        for part in in_threads(work, slices):
            parts.append(part)
            self.tell("evidence", len(parts) / len(slices))
        at, evidence, scores = zip(*parts, strict=True)
        return np.concatenate(at), joined(list(evidence)), np.concatenate(scores)

    def result(self) -> Result:
        job, setting, candidates = self.job, self.setting, self.candidates
        verdict = self._verdicts()
        asked = (
            candidates.found_by >> candidates.channels.index("verdict") & 1 if "verdict" in candidates.channels else 0
        )
        at, evidence, start = self._compare(np.broadcast_to(asked == 1, len(verdict)))
        a, b, verdict = candidates.a[at], candidates.b[at], verdict[at]

        self.tell("weights", 0)
        fit = refit(self.model, setting, a, b, evidence, start + 50.0 * verdict, self.comparer.reconsider)
        evidence |= fit.reconsidered
        score = np.concatenate(
            list(in_threads(lambda rows: fit.weights.score(select(evidence, rows)), batches(len(a))))
        )
        score = score.round(decision.DECIMALS)
        rival = np.where(verdict == 0, setting.rivals(a, b, np.where(verdict == 0, score, -np.inf)), 0).round(3)
        pairs = Pairing(a, b, evidence, score, rival, verdict)

        self.tell("decisions", 0)
        context: Context = {
            "engine": ENGINE_VERSION,
            "settings": asdict(job.settings) | {"one_to_one": setting.one_to_one},
            "records": {side: rows.stop - rows.start for side, rows in self.lists.sides.items()},
            "twins": fit.twins,
            "candidates": len(candidates.a),
            "channels": candidates.counts(),
            "factors": {
                factor: terms
                for comparison in self.comparer.comparisons
                for factor, terms in comparison.terms().items()
                if terms[0] in evidence
            },
            "weights": fit.weights.as_data(),
        }
        probability = pairs.probability
        for comparison in self.comparer.comparisons:
            context |= comparison.learned(evidence, probability)
        holds = find_holds(job.pack, job.settings, context, evidence)
        decided = decision.decide(pairs, fit.weights, holds, job.settings, setting.one_to_one)
        if self.lists.single:
            form_entities(pairs, decided, self.lists.count, lambda x, y: self._conflicts(context, x, y))
        else:
            twin_key = join_keys(self.scene.neighbourhood, self.scene.names.wording[: self.lists.count] + 1)
            decision.name_duplicates(pairs, decided, twin_key)
        kept = decision.worth_keeping(pairs, decided, BEST_FEW)
        return Result(self._table(pairs, decided, np.flatnonzero(kept), candidates.labels(at[kept])), context)

    def _conflicts(self, context: Context, a: Ints, b: Ints) -> Mask:
        def work(rows: slice) -> Mask:
            evidence = self.comparer.compare(a[rows], b[rows])
            return in_conflict(find_holds(self.job.pack, self.job.settings, context, evidence), len(a[rows]))

        return np.concatenate(list(in_threads(work, batches(len(a)))))

    def _table(self, pairs: Pairing, decided: Decided, at: Ints, channels: pl.Series) -> pl.DataFrame:
        left, right = self.lists.as_given(pairs.a[at], pairs.b[at])
        numbers = select(pairs.evidence, at) | {"rival": pairs.rival[at].astype(np.float32)}
        columns = {
            "left": left,
            "right": right,
            "decision": pl.Series(DECISIONS).gather(decided.decision[at]),
            "reason": pl.Series(list(REASONS)).gather(decided.reason[at]),
            "probability": pairs.probability[at],
            "channels": channels,
            "evidence": pl.DataFrame(numbers, nan_to_null=True).to_struct(),
        }
        return pl.DataFrame(columns)


def _call(search: Callable[[], Pairs]) -> Pairs:
    return search()
