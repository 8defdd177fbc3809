"""What verdicts teach, on cases with known answers, as Markdown tables.

    uv run python -m tests.benchmarks.learning CASES_FOLDER [scorers] [order] [encoder=NAME] [CASE...]

The records that got a verdict never count in a figure.
"""

import sys
from dataclasses import replace

import numpy as np
import polars as pl

from matching.encoders import load_encoder
from matching.engine.arrays import dense, pairs_within
from matching.engine.binding import bind
from matching.engine.evaluation import figures, outcomes
from matching.engine.job import Verdicts
from matching.engine.learning.order import teaching_order
from matching.engine.learning.scorer import LEARNERS
from matching.engine.learning.training import UNLABELLED, train
from matching.engine.pipeline import Run
from matching.engine.study import rivals_given
from matching.matcher import Matcher
from packs.compared import uses_encoder
from packs.pack import load_pack, pack_names
from tests.benchmarks.accuracy import show
from tests.benchmarks.cases import load_cases

CASES = ("lagos-no-points", "uganda", "pittsburgh-venues", "dblp-acm", "abt-buy", "amazon-google", "yale-names")
TAUGHT_SHARE = 0.3
SPLITS = 3
COUNTS = (25, 50, 100, 200)
NON_MATCHES_KEPT = 0.1


def families(case):
    """Within one list, the records that share the first word of their label."""
    words = case.left[case.pack.label].str.to_lowercase().str.extract(r"(\w+)").fill_null("")
    return words.rank("dense").to_numpy().astype(np.int64) - 1


def drawn(case, share, seed):
    """Left records. Within one list whole families, so that no entity is both taught and tested."""
    groups = families(case) if case.right is None else np.arange(case.left.height)
    return np.random.default_rng(seed).random(groups.max() + 1)[groups] < share


def verdicts_on(case, asked):
    x, y = case.truth.pairs
    if case.right is not None:
        alone = asked & case.truth.known[0] & ~np.isin(np.arange(len(asked)), x)
        return Verdicts(_tuples(x[asked[x]], y[asked[x]]), left_alone=tuple(np.flatnonzero(alone).tolist()))
    x, y = pairs_within(dense(np.where(asked, families(case), len(asked) + np.arange(len(asked)))))
    true = case.truth.is_true(x, y)
    return Verdicts(_tuples(x[true], y[true]), _tuples(x[~true], y[~true]))


def _tuples(x, y):
    return tuple(zip(x.tolist(), y.tolist(), strict=True))


class Trying:
    """One run, weighed once and then decided under many sets of verdicts."""

    def __init__(self, case, **options):
        self.case, self.run = case, Run(case.job(**options))
        self.job, self.study = self.run.job, self.run.study()

    def given(self, verdicts):
        pairs = self.study.pairs
        verdict = bind(verdicts, self.run.lists, pairs.a, pairs.b, self.job.one_to_one)
        rival = rivals_given(pairs.a, pairs.b, pairs.score, verdict, self.study.room)
        return replace(self.study, pairs=replace(pairs, verdict=verdict, rival=rival))

    def pairs(self, study, training=None, match_at=None):
        settings = training.proposal(self.job)[0] if training else self.job.settings
        scorer = training and training.scorer and training.scorer.as_data()
        self.run.job = replace(
            self.job, scorer=scorer, settings=replace(settings, match_at=match_at or settings.match_at)
        )
        return self.run.result(replace(study, pairs=replace(study.pairs, evidence=dict(study.pairs.evidence)))).pairs

    def judged(self, pairs, left_out):
        found = outcomes(pairs, self.run.lists.as_given(self.run.candidates.a, self.run.candidates.b), self.case.truth)
        ends = ("left", "right") if self.case.right is None else ("left",)
        return found.filter(~np.logical_or.reduce([left_out[found[end].to_numpy()] for end in ends]))


def under_protocol(case, judged, left_out):
    """With a tenth of the non-matches or, within one list, as many pairs of one family that differ as that match."""
    right, wrong, true = (
        judged.select(e.sum()).item()
        for e in (pl.col("true") & pl.col("match"), ~pl.col("true") & pl.col("match"), pl.col("true"))
    )
    if case.right is None:
        sizes = np.bincount(families(case)[~left_out])
        wrong *= true / ((sizes * (sizes - 1) // 2).sum() - true)
    else:
        wrong *= NON_MATCHES_KEPT
    return {
        "precision": 100 * right / (right + wrong),
        "recall": 100 * right / true,
        "f1": 200 * right / (right + wrong + true),
    }


def scorers(case, encoder):
    trying, rows = Trying(case, encoder=encoder), []
    for seed in range(SPLITS):
        asked = drawn(case, TAUGHT_SHARE, seed)
        study = trying.given(verdicts := verdicts_on(case, asked))
        trainings = {UNLABELLED: None} | {kind: train(study, verdicts, [kind], insist=True) for kind in LEARNERS}
        for name, training in (trainings | {"chosen": (chosen := train(study, verdicts))}).items():
            judged = trying.judged(trying.pairs(study, training), asked)
            rows.append({"scorer": name} | judged.select(figures()).row(0, named=True))
        even = trying.judged(trying.pairs(study, chosen, 0.5), asked)
        rows.append({"scorer": "chosen, at 0.5, sampled pairs"} | under_protocol(case, even, asked))
    means = (
        pl.DataFrame(rows)
        .group_by("scorer", maintain_order=True)
        .agg(pl.col("precision", "recall", "f1", "reach", "queue").mean())
    )
    return means.select(pl.lit(case.name + ", encoder" * bool(encoder)).alias("case"), pl.all())


def order(case):
    """Verdicts on the queue of one half of the left records; F1 on the other half."""
    trying, rows = Trying(case), []
    queue = (
        trying.pairs(trying.study).filter(decision="review").sort("probability", descending=True, maintain_order=True)
    )
    queue = queue.unique("left", keep="first", maintain_order=True)
    for seed in range(SPLITS):
        pool = drawn(case, 0.5, seed)
        open_ = queue.filter((pool & case.truth.known[0])[queue["left"].to_numpy()])
        places = {
            "teaching": teaching_order(
                open_["evidence"].struct.unnest(), open_["probability"].to_numpy(), trying.study.context
            ),
            "random": np.random.default_rng(seed).permutation(open_.height),
        }
        for name, place in places.items():
            row = {"order": name, "queue": open_.height}
            for count in (0, *COUNTS):
                verdicts = verdicts_on(
                    case, np.isin(np.arange(case.left.height), open_["left"].to_numpy()[place < count])
                )
                # Only what they teach counts here, and not the rivals that they settle.
                pairs = trying.pairs(trying.study, train(trying.given(verdicts), verdicts))
                row[str(count)] = trying.judged(pairs, pool).select(figures())["f1"].item()
            rows.append(row)
    means = pl.DataFrame(rows).group_by("order", maintain_order=True).mean().cast({"queue": pl.Int64})
    return means.select(pl.lit(case.name).alias("case"), pl.all())


def bare(case):
    """With a similarity map that someone might write in a minute, in place of the pack."""
    shared = [field.name for field in case.pack.fields if case.both_have(field.name)]
    pack = Matcher.from_similarities({name: ["ngrams", "rare_words"] for name in shared}).pack
    return replace(case, name=f"{case.name}, bare map", pack=pack)


def main(folder, *words):
    encoder = next((load_encoder(word.partition("=")[2]) for word in words if word.startswith("encoder=")), None)
    found = {case.name: case for name in pack_names() for case in load_cases(folder, load_pack(name))}
    cases = [found[name] for name in [word for word in words if word in found] or CASES]
    for case in cases if "scorers" in words else ():
        for used in dict.fromkeys([None, encoder if uses_encoder(case.pack) else None]):
            show("Scorers, on the same splits", scorers(case, used))
    for case in (case for case in cases if case.right is not None and "order" in words):
        for each in [case] if case.pack.is_of_places else [case, bare(case)]:
            show("F1 after so many verdicts", order(each))


if __name__ == "__main__":
    main(*sys.argv[1:])
