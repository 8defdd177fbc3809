"""Fit a pack's starting weights to cases with known answers, and score it.

    uv run python -m tests.benchmarks.fit_packs CASES_FOLDER PACK [write] [left-out] [encoder=NAME]

It starts from the curves that the similarities give by themselves, and is drawn back toward them, so that a term
keeps its default where the cases say little. No curve may fall. `left-out` scores each case with weights fitted
on the pack's other cases, or, where there are none, scores each half of the case with those fitted on the other.
With an encoder, its terms are fitted afterwards as a correction, so that the other weights serve without it too.
"""

import sys
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl
import yaml
from scipy import linalg, optimize

from matching.encoders import load_encoder
from matching.engine.arrays import components, scramble, sigmoid
from matching.engine.evaluation import figures, outcomes
from matching.engine.fitting import weights_for
from matching.engine.pipeline import Run
from matching.engine.weights import Model
from packs.pack import DATA, load_pack, read_yaml
from tests.benchmarks.accuracy import show
from tests.benchmarks.cases import load_cases

ROUNDS = 12
NEWTON_STEPS = 2
STEP = 0.6  # rivals answer each change, so only this much of it is made in a round
LONG_LISTS = {"narrows": {"at": [7, 20], "weight": [7, 20]}}  # a cosine is worth no more for the lists being short
HEADER = "# Starting weights, in log-odds, written by tests/benchmarks/fit_packs.py.\n"
HEADER += "# docs/benchmarks.md names the lists that they were fitted on.\n"


@dataclass(frozen=True)
class Plan:
    start: dict = field(default_factory=dict)  # in place of the default weights
    pull: float = 2.0
    twins_weight: float = 1.0  # above 1 where the cases' own answers miss many twins
    kept: tuple[str, ...] = ()  # factors, terms and the base, that stay as they start
    overlaps: tuple[float, ...] = ()  # each case is also fitted cut down to these, or the best of a bad lot would match
    base_into: str = ""  # the term that takes over the base, except at 0, where the candidates have too few pairs


PLANS = {
    "product": Plan(
        {"most_room": 0.004, "curves": LONG_LISTS},
        pull=0.3,
        twins_weight=2.5,
        kept=("name.conditions", "name+model.quantities", "name~name+manufacturer+model+description.found_substance"),
        overlaps=(0.3,),
        base_into="name.ngrams",
    ),
    # The one case lists sites, whose names say little. A list of suppliers may have nothing but names.
    "organisation": Plan({"base": 1.5}, pull=0.5, kept=("base", "name")),
    "catalogue": Plan({"curves": LONG_LISTS}),
}


def unfitted(pack):
    return read_yaml(DATA / "weights.yaml") | PLANS.get(pack.name, Plan()).start


def halves(case):
    """By left and by right record, 0 or 1. Twins fall in the same half."""
    x, y = case.truth.pairs
    offset = 0 if case.right is None else case.left.height
    entity = components(x, y + offset, offset + len(case.truth.known[1]))
    half = (scramble(entity) % 2).astype(int)
    return half[: case.left.height], half[offset:]


class Remembering:
    """An encoder that encodes each text once, however many runs ask."""

    def __init__(self, encoder):
        self.encoder, self.digest, self.known = encoder, encoder.digest, {}

    def encode(self, texts):
        new = [text for text in texts if text not in self.known]
        self.known |= zip(new, self.encoder.encode(new), strict=True)
        return np.array([self.known[text] for text in texts])


class Lesson:
    """A case's candidates, compared once."""

    def __init__(self, case, half=None, weights=None, encoder=None):
        self.run = run = Run(case.job(weights=weights or unfitted(case.pack), encoder=encoder))
        self.a, self.b = run.candidates.a, run.candidates.b
        self.evidence = run.comparer.compare(self.a, self.b)
        left, right = run.lists.as_given(self.a, self.b)
        self.true, self.judged = case.truth.is_true(left, right), case.truth.judged(left, right)
        if half is not None:
            self.judged = self.judged & (halves(case)[0][left] == half)

    def weighed(self, model):
        """The pairs' log-odds under the model, with rivals, and their evidence."""
        self.run.stages.model = model
        start = weights_for(model, self.run.setting).score(self.evidence)
        pairs, _ = self.run._weigh(np.arange(len(self.a)), dict(self.evidence), start)
        return pairs.score + pairs.rival, pairs.evidence


def variations(case):
    return [case, *(replace(case.overlapping(x), pack=case.pack) for x in PLANS.get(case.pack.name, Plan()).overlaps)]


def fitted_on(pack, cases, half=None, encoder=None):
    cases = [each for case in cases for each in variations(case)]
    plan = PLANS.get(pack.name, Plan())
    weights = fit([Lesson(case, half) for case in cases], plan)
    if encoder:
        lessons = [Lesson(case, half, weights, encoder) for case in cases]
        others = [term for lesson in lessons for term in lesson.run.setting.curves if not term.endswith("encoder")]
        correction = fit(lessons, replace(plan, kept=("base", *others), base_into=""))
        weights["curves"] |= correction["curves"]
    return weights


def steps(curve):
    return np.diff(curve.weight, prepend=0)


def design(curves, evidence, rows):
    """A column for the base, and one for each curve's first weight and each rise after it."""
    columns = [np.ones(len(rows))]
    for term, curve in curves.items():
        values = evidence[term][rows] if term in evidence else np.full(len(rows), np.nan)
        rises = np.triu(np.ones((len(curve.at), len(curve.at))))
        columns += [np.nan_to_num(np.interp(values, curve.at, rise)) for rise in rises]
    return np.stack(columns, axis=1)


def regress(x, offset, true, weight, now, first, pull, bounds):
    """Logistic regression within bounds, drawn toward `first`, by Newton's method."""

    def loss(new):
        z = offset + x @ new
        return weight @ (np.logaddexp(0, z) - true * z) + pull @ (new - first) ** 2

    for _ in range(NEWTON_STEPS):
        p = sigmoid(offset + x @ now)
        slope = x.T @ (weight * (p - true)) + 2 * pull * (now - first)
        root = linalg.cholesky((x.T * (weight * p * (1 - p))) @ x + np.diag(2 * pull))
        aim = root @ now - linalg.solve_triangular(root, slope, trans="T")
        step = optimize.lsq_linear(root, aim, np.transpose(bounds), method="bvls").x - now
        now = min((now + step / 2**n for n in range(8)), key=loss)
    return now


def fit(lessons, plan):
    start = lessons[0].run.stages.model
    terms = {term for lesson in lessons for term in lesson.run.setting.curves}
    weighed = {term for term in terms if not {term, term.split(".")[0]} & set(plan.kept)}
    curves = {term: curve for term, curve in start.curves.items() if term in weighed}
    first = now = np.concatenate([[start.base], *map(steps, curves.values())])
    bounds, pull = [(start.base, start.base + 1e-9) if "base" in plan.kept else (-np.inf, np.inf)], [0.01]
    for term, curve in curves.items():  # an agreement that is not rare at all earns nothing
        bounds += [(0, 1e-9) if term.endswith(".rarity") else (-np.inf, 0), *[(0, np.inf)] * (len(curve.at) - 1)]
        pull += [plan.pull] * len(curve.at)
    model, pull = start, np.array(pull)
    for _ in range(ROUNDS):
        parts = []
        for lesson in lessons:
            odds, evidence = lesson.weighed(model)
            rows = np.flatnonzero(lesson.judged & (lesson.true | (odds > -10)))
            true = lesson.true[rows]
            weight = np.where(true, plan.twins_weight, 1) * min(2000 / true.sum(), 1)
            parts.append((design(curves, evidence, rows), odds[rows], true, weight))
        x, odds, true, weight = map(np.concatenate, zip(*parts, strict=True))

        now = now + STEP * (regress(x, odds - x @ now, true, weight, now, first, pull, bounds) - now)
        rises = np.split(now[1:], np.cumsum([len(curve.at) for curve in curves.values()])[:-1])
        fitted = {
            t: replace(c, weight=np.cumsum(r).round(2).tolist())
            for (t, c), r in zip(curves.items(), rises, strict=True)
        }
        model = replace(start, base=round(float(now[0]), 2), curves=start.curves | fitted)
    if curve := fitted.get(plan.base_into):
        raised = [curve.weight[0], *(round(weight + model.base, 2) for weight in curve.weight[1:])]
        fitted[plan.base_into], model = replace(curve, weight=raised), replace(model, base=0.0)
    return replace(model, curves={"narrows": start.curves["narrows"], **fitted}).as_data()


def judge(case, weights, half=None, encoder=None):
    run = Run(case.job(weights=weights, encoder=encoder))
    judged = outcomes(run.result().pairs, run.lists.as_given(run.candidates.a, run.candidates.b), case.truth)
    return judged if half is None else judged.filter(halves(case)[0][judged["left"].to_numpy()] == half)


def left_out(pack, case, cases, encoder=None):
    if others := [other for other in cases if other is not case]:
        return judge(case, fitted_on(pack, others, None, encoder), None, encoder)
    return pl.concat(judge(case, fitted_on(pack, [case], half, encoder), 1 - half, encoder) for half in (0, 1))


def write(pack, weights):
    Model.from_data(weights)
    weights["curves"] = {term: {k: v for k, v in curve.items() if v} for term, curve in weights["curves"].items()}
    (pack.folder / "weights.yaml").write_text(
        HEADER + yaml.safe_dump(weights, default_flow_style=None, sort_keys=False)
    )


def main(folder, name, *wanted):
    pack = load_pack(name)
    cases = load_cases(folder, pack)
    names = [word.removeprefix("encoder=") for word in wanted if word.startswith("encoder=")]
    encoder = Remembering(load_encoder(names[0])) if names else None
    if "write" in wanted:
        write(pack, fitted_on(pack, cases, None, encoder))
    ways = {"unfitted": lambda case: judge(case, unfitted(pack)), "shipped": lambda case: judge(case, None)}
    if "left-out" in wanted:
        ways["left out"] = lambda case: left_out(pack, case, cases)
    if encoder:
        ways["shipped, encoder"] = lambda case: judge(case, None, None, encoder)
    if encoder and "left-out" in wanted:
        ways["left out, encoder"] = lambda case: left_out(pack, case, cases, encoder)
    rows = [
        judged(case).select(pl.lit(case.name).alias("case"), pl.lit(way).alias("weights"), *figures())
        for case in cases
        for way, judged in ways.items()
    ]
    show(pack.title, pl.concat(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
