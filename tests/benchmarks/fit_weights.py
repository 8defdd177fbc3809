"""Fit the place pack's starting weights on cases with known answers.

    uv run python -m tests.benchmarks.fit_weights CASES_FOLDER

It is logistic regression on the curves' heights, with each pair's rival term as an offset. Since that term and the
run's own refitting depend on the weights, it alternates between running the engine and fitting.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import yaml
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import lsq_linear

from matching.engine.arrays import sigmoid
from matching.engine.evidence import select
from matching.engine.fitting import refit, weights_for
from matching.engine.pipeline import Run
from matching.engine.rivals import rival_term
from matching.engine.weights import Curve, Model
from tests.benchmarks.cases import AREAS, PACK, POINT, load_cases
from tests.benchmarks.variations import without_types

ROUNDS = 5
RIDGE = 0.3
SMOOTH = 2.0
CENTRED = 20.0
OWN_LEVEL = 1000.0  # the penalty on each case's own intercept, which keeps the curves from standing in for it
NOISE = 0.001, 0.004  # the chance that a pair is labelled true, or false, by mistake
CASE_WEIGHT = 2000  # each case counts as this many true pairs, whatever its size
VARIATION_WEIGHT = 0.3


@dataclass(frozen=True)
class Shape:
    at: tuple
    slope: int  # 1 if the weight may only rise with the value, -1 if it may only fall, 0 if either
    zero: int | None = None  # the value, by its index, that weighs nothing
    refit: bool = False


STATES = (0, 1, 2, 3, 4)  # an alias weighs as the same name does: only by how far it narrows the field
SHAPES = {
    "shared": Shape((0, 0.2, 0.4, 0.6, 0.8, 1, 1.4, 2, 3), 1, zero=0),
    "agreement": Shape((0, 0.2, 0.4, 0.6, 0.8, 0.93, 1), 1),
    "spelling": Shape((0, 0.3, 0.5, 0.7, 0.9, 1), 1, refit=True),
    "area_habit": Shape((-2, 0, 1, 2, 4), 1, zero=1),
    "first_words": Shape((0, 0.5, 1), 1, zero=0),
    "namesakes": Shape((1, 2, 4, 10, 50), -1, zero=0),
    "contradiction": Shape((0, 0.15, 0.4, 0.7, 1, 2), -1, zero=0),
    "omission": Shape((0, 0.3, 0.7, 1.2, 2.5), -1, zero=0),
    "place_name": Shape((0, 1), -1, zero=0),
    "wording": Shape((0, 1), 1, refit=True),
    "numeral": Shape((-1, 0, 1), 1),
    "direction": Shape((-1, 0, 1), 1),
    "type": Shape((0, 0.25, 0.5, 0.75, 1), 1, zero=2, refit=True),
    "type_habit": Shape((-3, -1, 0, 1, 3), 1, zero=2),
    "type_column_habit": Shape((-3, -1, 0, 1, 3), 1, zero=2),
    "area": Shape(STATES, 1, zero=4, refit=True),
    "area_beside_points": Shape(STATES, 1, zero=4, refit=True),
    "distance": Shape((0, 0.003, 0.02, 0.06, 0.2, 0.6, 2, 5, 12, 40, 150), -1, refit=True),
    "nearer": Shape((0, 1, 3, 10, 50, 500), -1, zero=0, refit=True),
    "street": Shape((0, 0.4, 1), 1),
    "house_number": Shape((0, 1), 1),
    "postcode": Shape((0, 1), 1, zero=1),
}
# Too rare in the cases to be fitted, and so set by judgement.
GIVEN = {
    "part": Curve([-1, 0, 1], [-2.0, -1.5, 1.5]),
    "status": Curve([-1, 0, 1], [-1.0, -1.0, 1.0]),
    "phone": Curve([0, 1], [-0.7, 6.0], share=[0.4, 0.6], refit=0.7),
    "code": Curve([0, 1], [-4.0, 14.0], share=[0.02, 0.98], refit=0.7),
}
# With so few cases, what is constant within a case is poorly measured, so it is kept near what theory says.
SCALARS = {"base": (-np.inf, np.inf), "overlap": (0, 1.25), "narrows": (0.25, 1)}


def variations(case):
    yield case
    if case.right is None:
        return
    if case.both_have("latitude"):
        yield case.without("no points", *POINT)
    if case.both_have("admin2"):
        yield case.without("no areas", *AREAS)
    yield case.overlapping(0.2)
    yield case.overlapping(0.05)
    yield without_types(case)
    if case.both_have("latitude") or case.both_have("admin2"):
        yield case.as_one_list()
        yield case.overlapping(0.2).as_one_list()


class Lesson:
    """One case's candidates and their evidence, which do not depend on the weights."""

    def __init__(self, case):
        self.case, self.run = case, Run(case.job(weights=first_guess().as_data()))
        self.a, self.b = self.run.candidates.a, self.run.candidates.b
        self.evidence = self.run.comparer.compare(self.a, self.b)
        left, right = self.run.lists.as_given(self.a, self.b)
        self.true = case.truth.is_true(left, right)
        known = case.truth.weight(left, right)
        worth = CASE_WEIGHT * (1 if case.variation == "as it is" else VARIATION_WEIGHT)
        self.weight = known * min(worth / self.true.sum(), 2)

    def study(self, model):
        """The run's fit, and each pair's score and rival term."""
        setting = self.run.setting
        fit = refit(
            model,
            setting,
            self.a,
            self.b,
            self.evidence,
            weights_for(model, setting).score(self.evidence),
            self.run.comparer.vouched(self.evidence),
            self.run.comparer.reconsider,
        )
        score = fit.weights.score(self.evidence | fit.reconsidered)
        likely = score > -12
        rival = np.zeros(len(score))
        rival[likely] = rival_term(self.a[likely], self.b[likely], score[likely], fit.overlap.room)
        return fit, score, rival

    def loss(self, model):
        _, score, rival = self.study(model)
        return self.weight @ np.minimum(np.logaddexp(0, np.where(self.true, -1, 1) * (score + rival)), 6)

    def rows(self, model, fit, score, rival):
        """Features, offsets, labels and weights. Pairs that are plainly false are thinned out and weigh more."""
        setting = self.run.setting
        chance = np.where(self.true, 1, np.clip(30 * sigmoid(score + rival), 0.01, 1))
        at = np.flatnonzero((self.weight > 0) & (np.random.default_rng(0).random(len(score)) < chance))
        evidence = select(self.evidence | fit.reconsidered, at)
        heights = {name: np.zeros((len(at), len(shape.at))) for name, shape in SHAPES.items()}
        surprise = {name: np.zeros(len(at)) for name, shape in SHAPES.items() if shape.refit}
        narrows, offset = np.full(len(at), -setting.crowd), rival[at].copy()
        for term, name in setting.curves.items():
            if name == "narrows":
                narrows += np.nan_to_num(evidence[term])
            elif name in GIVEN:
                offset += fit.weights.curves[term].weigh(evidence[term])
            else:
                where = model.curves[name].locate(evidence[term])
                heights[name][where.rows, where.below] += 1 - where.beyond
                heights[name][where.rows, where.below + 1] += where.beyond
                if term in fit.tallies:
                    curve = replace(model.curves[name], refit=max(model.curves[name].refit, 0.1))
                    moved = np.subtract(curve.refitted(fit.tallies[term]).weight, curve.weight)
                    surprise[name][where.rows] += where.read(moved / curve.refit)
        constants = np.full((len(at), 2), (1, setting.prior_odds(fit.overlap)))
        steps = [heights[name] @ _heights_from_steps(shape) for name, shape in SHAPES.items()]
        features = np.column_stack([constants, narrows, *steps, *surprise.values()])
        said = sigmoid(np.where(self.true, 1, -1) * (score + rival))[at]
        believed = said / (said + np.where(self.true[at], *NOISE))
        return features.astype(np.float32), offset, self.true[at], believed * self.weight[at] / chance[at]


def _heights_from_steps(shape):
    """A curve is fitted as its first height and the steps from there, so that bounds keep it monotonic."""
    size = len(shape.at)
    matrix = np.tril(np.ones((size, size))) if shape.slope else np.eye(size)
    return matrix if shape.zero is None else matrix - matrix[shape.zero]


def first_guess():
    slopes = {"shared": 2.5, "agreement": 4, "contradiction": -1}
    curves = {
        name: Curve(
            list(s.at), [slopes.get(name, 0) * value for value in s.at], 0, [1 / len(s.at)] * len(s.at), 1e-6 * s.refit
        )
        for name, s in SHAPES.items()
    }
    return Model(-1, 0, 0.5, curves | GIVEN | {"narrows": Curve([0, 20], [0, 12])})


def _solve(features, offset, true, weight, lesson):
    """Newton's method, each step a least-squares problem within bounds."""
    low, high = map(list, zip(*SCALARS.values(), strict=True))
    own = np.eye(lesson.max() + 1, dtype=np.float32)[lesson]
    refitted = sum(shape.refit for shape in SHAPES.values())
    features = np.hstack([features, own])
    penalty = np.diag([RIDGE] * (features.shape[1] - own.shape[1]) + [OWN_LEVEL] * own.shape[1])
    for shape in SHAPES.values():
        first = len(low)
        low += [-np.inf] + [0 if shape.slope > 0 else -np.inf] * (len(shape.at) - 1)
        high += [np.inf] + [0 if shape.slope < 0 else np.inf] * (len(shape.at) - 1)
        if shape.zero is None:  # or a term that is seldom missing would drift against the base
            middle = _heights_from_steps(shape).mean(axis=0)
            penalty[first : len(low), first : len(low)] += CENTRED * np.outer(middle, middle)
        if shape.slope:
            bends = np.diff(np.eye(len(shape.at) - 1), axis=0)
            penalty[first + 1 : len(low), first + 1 : len(low)] += SMOOTH * bends.T @ bends
    bounds = low + [1e-3] * refitted + [-np.inf] * own.shape[1], high + [1] * refitted + [np.inf] * own.shape[1]

    def loss(values):
        score = features @ values + offset
        return weight @ np.logaddexp(0, np.where(true, -score, score)) + values @ penalty @ values / 2

    values = np.clip(np.zeros(features.shape[1]), *bounds)
    for _ in range(25):
        probability = sigmoid(features @ values + offset)
        scaled = features * np.sqrt(weight * probability * (1 - probability))[:, None].astype(np.float32)
        hessian = (scaled.T @ scaled).astype(np.float64) + penalty + 1e-2 * np.eye(len(values))
        gradient = features.T @ (weight * (probability - true)) + penalty @ values
        root = cholesky(hessian)
        target = root @ values - solve_triangular(root, gradient, trans="T")
        step = lsq_linear(root, target, bounds, method="bvls").x - values
        before = loss(values)
        while loss(values + step) > before and np.abs(step).max() > 1e-6:
            step /= 2
        values = values + step
        if np.abs(step).max() < 5e-3:
            break
    return values


def _usual_shares(lessons, fits):
    found = defaultdict(list)
    for lesson, fit in zip(lessons, fits, strict=True):
        for term, tally in fit.tallies.items():
            if tally.sum() > 50:
                found[lesson.run.setting.curves[term]].append(tally / tally.sum())
    shares = {name: np.mean(some, axis=0) + 0.005 for name, some in found.items()}
    return {name: (share / share.sum()).round(4).tolist() for name, share in shares.items()}


def fit_curves(lessons, model=None, rounds=ROUNDS):
    model = model or first_guess()
    for _ in range(rounds):
        studies = [lesson.study(model) for lesson in lessons]
        shares = _usual_shares(lessons, [study[0] for study in studies])
        model = replace(model, curves={n: replace(c, share=shares.get(n, c.share)) for n, c in model.curves.items()})
        parts = [lesson.rows(model, *study) for lesson, study in zip(lessons, studies, strict=True)]
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        lesson = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
        values = iter(_solve(*columns, lesson).tolist())
        base, overlap, narrows = (round(next(values), 3) for _ in SCALARS)
        curves = {}
        for name, shape in SHAPES.items():
            heights = _heights_from_steps(shape) @ [next(values) for _ in shape.at]
            curves[name] = replace(model.curves[name], weight=(heights.round(2) + 0).tolist())
        for name, shape in SHAPES.items():
            curves[name] = (
                replace(curves[name], refit=round(next(values), 3)) if shape.refit else replace(curves[name], share=[])
            )
        narrowing = Curve([0, 20], [0, round(20 * narrows, 2)])
        model = Model(base, model.within_one_list, overlap, curves | GIVEN | {"narrows": narrowing})
    return model


def fit_model(lessons, start=None, rounds=ROUNDS):
    """The curves are fitted on two lists, where rivals pin them down. One list only adds its own base."""
    model = fit_curves([lesson for lesson in lessons if not lesson.run.setting.single], start, rounds)
    choices = [replace(model, within_one_list=step / 4) for step in range(-4, 3)]
    return min(choices, key=lambda choice: sum(lesson.loss(choice) for lesson in lessons if lesson.run.setting.single))


def write(model):
    data = model.as_data()
    data["curves"] = {name: {key: value for key, value in c.items() if value} for name, c in data["curves"].items()}
    header = "# Starting weights, in log-odds, written by tests/benchmarks/fit_weights.py.\n"
    header += "# docs/benchmarks.md names the lists that they were fitted on, and their publishers.\n"
    text = yaml.safe_dump(data, default_flow_style=None, sort_keys=False, width=120)
    (PACK.folder / "weights.yaml").write_text(header + text)


def lessons_from(cases):
    return [Lesson(variation) for case in cases for variation in variations(case)]


if __name__ == "__main__":
    write(fit_model(lessons_from(load_cases(sys.argv[1]))))
