"""A learned scorer, as data, and its use in a run.

It adds a term to each factor that holds its correction. So a pair's stored numbers explain its score without it.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from matching.engine.arrays import Evidence, Floats, Ints, in_threads
from matching.engine.decision import DECIMALS, Pairing
from matching.engine.evidence import batches
from matching.engine.learning.features import Features, readings
from matching.engine.learning.learner import Learner, Parameters
from matching.engine.learning.logistic import Logistic
from matching.engine.learning.network import Network
from matching.engine.learning.trees import Trees
from matching.engine.study import Study, rivals_given
from matching.engine.weights import OVERALL, TAUGHT, Curve

FORMAT = 1
LEARNERS: dict[str, type[Learner]] = {"logistic": Logistic, "trees": Trees, "network": Network}
AS_IT_IS = Curve([-30, 30], [-30, 30])


@dataclass(frozen=True)
class Scorer:
    kind: str
    features: Features
    parameters: Parameters
    trust: float = 1.0  # what the learned correction is multiplied by
    calibration: Curve | None = None  # what to add once the rivals are heard
    verdicts: int = 0  # the answers that it learned from
    lists: str = ""  # the digest of the records that those were about

    def contributions(self, read: dict[str, Evidence], rows: Ints) -> Floats:
        learner = LEARNERS[self.kind](self.features)

        def work(some: slice) -> Floats:
            return learner.contributions(self.parameters, self.features.matrix(read, rows[some]))

        return self.trust * np.concatenate(list(in_threads(work, batches(len(rows)))))

    def correct(self, study: Study) -> Study:
        pairs, rows = study.pairs, np.flatnonzero(study.unasked)
        factors = [factor for factor in self.features.factors if factor in study.context["factors"]] + [OVERALL]
        found = dict(zip(self.features.factors, self.contributions(readings(study), rows).T, strict=True))
        found[OVERALL] += sum(values for factor, values in found.items() if factor not in factors)
        added: Evidence = {TAUGHT + factor: np.zeros(len(pairs.a), np.float32) for factor in factors}
        for factor in factors:
            added[TAUGHT + factor][rows] = found[factor].round(3)
        weights = replace(study.weights, curves=study.weights.curves | dict.fromkeys(added, AS_IT_IS))
        score = pairs.score + weights.sum(added, added)
        rival = rivals_given(pairs.a, pairs.b, score, pairs.verdict, study.room)
        if self.calibration:
            added[TAUGHT + OVERALL] = (added[TAUGHT + OVERALL] + self.calibration.weigh(score + rival)).round(3)
        evidence = pairs.evidence | {term: values.astype(np.float32) for term, values in added.items()}
        terms = {factor: [*study.context["factors"].get(factor, ()), TAUGHT + factor] for factor in factors}
        context = study.context | {
            "factors": study.context["factors"] | terms,
            "weights": weights.as_data(),
            "scorer": self.summary,
        }
        corrected = Pairing(pairs.a, pairs.b, evidence, weights.score(evidence).round(DECIMALS), rival, pairs.verdict)
        return replace(study, pairs=corrected, weights=weights, context=context)

    @property
    def summary(self) -> dict[str, Any]:
        digest = hashlib.sha256(json.dumps(self.as_data(), sort_keys=True).encode()).hexdigest()
        return {"kind": self.kind, "label": LEARNERS[self.kind].label, "verdicts": self.verdicts, "digest": digest}

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {
            "format": FORMAT,
            "features": self.features.as_data(),
            "parameters": {name: (values + 0).tolist() for name, values in self.parameters.items()},
            "calibration": self.calibration and self.calibration.as_data(),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Scorer:
        return cls(
            data["kind"],
            Features.from_data(data["features"]),
            {name: np.array(values) for name, values in data["parameters"].items()},
            data["trust"],
            data["calibration"] and Curve(**data["calibration"]),
            data["verdicts"],
            data["lists"],
        )
