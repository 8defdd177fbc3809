"""A small neural network: a sub-network for each factor, and one for the record that they all feed."""

import numpy as np

from matching.engine.arrays import Floats
from matching.engine.learning.features import Features
from matching.engine.learning.learner import Learner, Parameters, descend
from matching.engine.learning.lessons import Lessons

FIELD_UNITS = 2
RECORD_UNITS = 4
PENALTY = 3.0
FIRST_SPREAD = 0.4


class Network(Learner):
    label = "neural network"

    def __init__(self, features: Features) -> None:
        super().__init__(features)
        self.unit_owners = np.repeat(np.arange(self.count), FIELD_UNITS)
        self.wired = self.owners[:, None] == self.unit_owners  # a factor's units read its own columns alone
        units = len(self.unit_owners)
        self.shapes = {
            "fields": self.wired.shape,
            "field_bias": (units,),
            "record": (units, RECORD_UNITS),
            "record_bias": (RECORD_UNITS,),
            "from_fields": (units,),
            "from_record": (RECORD_UNITS,),
            "bias": (1,),
        }

    def _unpacked(self, numbers: Floats) -> Parameters:
        parts = np.split(numbers, np.cumsum([np.prod(shape) for shape in self.shapes.values()])[:-1])
        found = {name: part.reshape(shape) for (name, shape), part in zip(self.shapes.items(), parts, strict=True)}
        return found | {"fields": found["fields"] * self.wired}

    @staticmethod
    def _forward(p: Parameters, matrix: Floats) -> tuple[Floats, Floats, Floats]:
        fields = np.tanh(matrix @ p["fields"] + p["field_bias"])
        record = np.tanh(fields @ p["record"] + p["record_bias"])
        return fields, record, fields @ p["from_fields"] + record @ p["from_record"] + p["bias"]

    def fit(self, matrix: Floats, lessons: Lessons) -> Parameters:
        matrix = matrix.astype(np.float32)

        def loss(numbers: Floats) -> tuple[float, Floats]:
            p = self._unpacked(numbers.astype(np.float32))
            fields, record, correction = self._forward(p, matrix)
            value, slope, _ = lessons.loss(correction)
            slope = slope.astype(np.float32)
            at_record = slope[:, None] * p["from_record"] * (1 - record**2)
            at_fields = (slope[:, None] * p["from_fields"] + at_record @ p["record"].T) * (1 - fields**2)
            slopes = (
                *(matrix.T @ at_fields * self.wired, at_fields.sum(axis=0)),
                *(fields.T @ at_record, at_record.sum(axis=0)),
                *(slope @ fields, slope @ record, slope.sum()),
            )
            return value, np.concatenate([np.ravel(part) for part in slopes])

        # It starts as no correction at all.
        size = sum(int(np.prod(shape)) for shape in self.shapes.values())
        first = self._unpacked(np.random.default_rng(0).normal(0, FIRST_SPREAD, size))
        start = [np.ravel(values) * (name in ("fields", "record")) for name, values in first.items()]
        return self._unpacked(descend(loss, np.concatenate(start), PENALTY))

    def contributions(self, parameters: Parameters, matrix: Floats) -> Floats:
        """Measured from a usual pair. A record unit's change is shared out as the fields changed its input."""
        p = parameters
        usual_fields, usual_record, usual = self._forward(p, np.zeros((1, matrix.shape[1])))
        fields, record, _ = self._forward(p, matrix)
        change = fields - usual_fields
        push = change @ p["record"]
        gain = np.divide(record - usual_record, push, out=1 - record**2, where=np.abs(push) > 1e-9)
        by_unit = change * (p["from_fields"] + (gain * p["from_record"]) @ p["record"].T)
        found = by_unit @ np.eye(self.count)[self.unit_owners]
        found[:, -1] += usual
        return found
