"""Evidence as the columns that a learner takes. Each column belongs to one factor, and is 0 for a usual pair."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from matching.engine.arrays import Evidence, Floats, Ints, Mask, components, dense, largest, sigmoid
from matching.engine.candidates import pair_keys
from matching.engine.decision import best_for
from matching.engine.study import Study
from matching.engine.weights import OVERALL, Curve

QUANTILES = np.linspace(0, 1, 9)
NO_RIVAL = -12.0
LINKED = 2.0
SELDOM = 0.01
LOG_ODDS_A_UNIT = 3.0
FARTHEST = 12.0  # log-odds from the usual, beyond which a weight is just extreme


def _best_other(records: Ints, score: Floats) -> Floats:
    count, best = records.max(initial=0) + 1, best_for(records, score)
    first, second = (largest(records[rows], score[rows], count, NO_RIVAL) for rows in (best, ~best))
    return np.where(best, second[records], first[records])


def _company(study: Study) -> Evidence:
    """Within one list: the groups that the two records would be in, and how much else links those groups."""
    pairs, score = study.pairs, study.pairs.score
    group = components(pairs.a[score > LINKED], pairs.b[score > LINKED], study.lists.count)
    sizes = np.log(np.bincount(group)[group][[pairs.a, pairs.b]])
    between, link = dense(pair_keys(group[pairs.a], group[pairs.b])), sigmoid(score) * study.unasked
    others = np.log(np.maximum(np.bincount(between, link)[between] - link, 0) + 0.01)
    return {"other links": others, "smaller group": sizes.min(axis=0), "larger group": sizes.max(axis=0)}


def readings(study: Study) -> dict[str, Evidence]:
    """By factor, what a scorer may read. It never sees a term that holds a pair, so it cannot make light of one."""
    pairs, evidence = study.pairs, dict(study.pairs.evidence)
    for hold in study.holds:
        for term in evidence.keys() & hold.conflicting:
            evidence[term] = np.where(hold.applies, np.nan, evidence[term])
    found = {
        factor: {"weight": study.weights.sum(evidence, terms)} | {t: evidence[t] for t in terms if t in evidence}
        for factor, terms in study.context["factors"].items()
    }
    score = study.weights.score(evidence)
    leads = [np.tanh((score - _best_other(records, pairs.score)) / 4) for records in (pairs.a, pairs.b)]
    overall = {"weight": score, "least lead": np.minimum(*leads), "most lead": np.maximum(*leads)}
    return found | {OVERALL: overall | (_company(study) if study.lists.single else {})}


@dataclass(frozen=True)
class Column:
    factor: str
    reading: str
    scale: Curve


def _scales(reading: str, values: Floats) -> list[Curve]:
    absent = np.isnan(values)
    present, gaps = values[~absent].astype(np.float64), round(float(absent.mean()), 3)
    knots = np.unique(np.quantile(present, QUANTILES).round(3)) if len(present) else present
    scales = [Curve([0, 1], [-gaps, -gaps], round(1 - gaps, 3))] if SELDOM < gaps < 1 - SELDOM else []
    if len(knots) > 1 and reading == "weight":
        usual, most = round(float(present.mean()), 3), FARTHEST / LOG_ODDS_A_UNIT
        scales.append(Curve([round(usual - FARTHEST, 3), round(usual + FARTHEST, 3)], [-most, most]))
    elif len(knots) > 1:
        scales.append(Curve(knots.tolist(), np.linspace(-1, 1, len(knots)).round(3).tolist()))
    return scales


@dataclass(frozen=True)
class Features:
    columns: list[Column]

    @classmethod
    def fitted(cls, read: dict[str, Evidence], typical: Mask) -> Features:
        return cls(
            [
                Column(factor, reading, scale)
                for factor, values in read.items()
                for reading in values
                for scale in _scales(reading, values[reading][typical])
            ]
        )

    @property
    def factors(self) -> list[str]:
        """The overall one comes last."""
        return [*dict.fromkeys(column.factor for column in self.columns if column.factor != OVERALL), OVERALL]

    @property
    def owners(self) -> Ints:
        """Each column's place in `factors`."""
        factors = self.factors
        return np.array([factors.index(column.factor) for column in self.columns], np.intp)

    def matrix(self, read: dict[str, Evidence], rows: Ints) -> Floats:
        """A column that these lists lack counts as missing."""
        matrix = np.empty((len(rows), len(self.columns)), order="F")
        for n, column in enumerate(self.columns):
            values = read.get(column.factor, {}).get(column.reading)
            matrix[:, n] = column.scale.missing if values is None else column.scale.weigh(values[rows])
        return matrix.round(4)

    def as_data(self) -> list[dict[str, Any]]:
        return [{"factor": c.factor, "reading": c.reading, **c.scale.as_data()} for c in self.columns]

    @classmethod
    def from_data(cls, data: list[dict[str, Any]]) -> Features:
        return cls([Column(c["factor"], c["reading"], Curve(c["at"], c["weight"], c["missing"])) for c in data])
