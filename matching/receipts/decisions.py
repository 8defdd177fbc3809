"""Writing the receipts of decisions.

They are put together as columns of canonical text, and each distinct part is written once.
"""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from matching.engine import decision
from matching.engine.arrays import Evidence, sigmoid
from matching.engine.evidence import DECIMALS
from matching.engine.holds import Hold, find_holds
from matching.engine.job import Context, Job, Settings
from matching.engine.weights import Weights
from matching.receipts.canonical import DECISION, Receipt, canonical, sha256
from matching.receipts.pins import Pins, engine_pins, list_pins, rounded_weights
from matching.receipts.records import Secrecy, as_json, as_shown
from matching.receipts.rule import weight_of
from packs.pack import Pack

AT_ONCE = 50_000
OUTCOME = ("decision", "reason", "probability")

Written = tuple[str, str]
"""A receipt's id, and the canonical JSON of the rest."""


def _each(values: NDArray[Any], write: Callable[[Any], str]) -> list[str]:
    if len(values) == 1:
        return [write(values.item())]
    distinct, inverse = np.unique(values, return_inverse=True)
    return list(np.array([write(value) for value in distinct.tolist()], object)[inverse])


def _numbers(values: ArrayLike, places: int) -> list[str]:
    return _each(np.asarray(values, np.float64).round(places), canonical)


def _joined(columns: list[list[str]], count: int, brackets: str) -> Iterator[str]:
    for row in zip([""] * count, *columns, strict=True):
        yield f"{brackets[0]}{','.join(filter(None, row))}{brackets[1]}"


def _term(term: str, curve: Mapping[str, Any] | None, value: float) -> str:
    """Of its curve, a term carries only the one or two corners between which its value lies."""
    if np.isnan(value):
        missing = curve and curve["missing"]
        return f"{canonical(term)}:{canonical({'value': None, 'weight': missing})}" if missing else ""
    value = round(value, DECIMALS)
    corners = list(zip(curve["at"], curve["weight"], strict=True)) if curve else []
    above = bisect_right(corners, value, key=lambda corner: corner[0])
    near = corners[max(above - 1, 0) : above + (above == 0 or corners[above - 1][0] < value)]
    weight = round(weight_of(value, near), decision.DECIMALS)
    return f"{canonical(term)}:{canonical({'value': value, 'curve': near, 'weight': weight})}"


def _circumstances(bits: float) -> str:
    return canonical(sorted(name for name, bit in decision.BIT.items() if int(bits) & bit))


@dataclass(frozen=True)
class Writer:
    """For the pairs of one run."""

    pack: Pack
    context: Context
    pins: Pins
    secrecy: Secrecy

    @classmethod
    def of(cls, job: Job, context: Context, lists: list[pl.DataFrame], secrecy: Secrecy) -> Writer:
        """`lists` are the job's, with no id where their files gave none."""
        pins = engine_pins(job.pack, job.lexicon, context, job.counts)
        return cls(job.pack, context, pins | list_pins(job.pack, lists, job.verdicts, secrecy), secrecy)

    @cached_property
    def _weights(self) -> Weights:
        """Sorted, since a sum can round otherwise in another order, and PostgreSQL keeps none."""
        weights = self.context["weights"]
        return Weights.from_data(weights | {"curves": dict(sorted(weights["curves"].items()))})

    @cached_property
    def _rounded(self) -> dict[str, Any]:
        return rounded_weights(self.context)

    def _hold(self, hold: Hold, evidence: Evidence, applies: bool) -> str:
        terms, curves = hold.conflicting, self._rounded["curves"]
        without = {term: curves[term]["missing"] if term in curves and term in evidence else 0 for term in terms}
        return canonical({"reason": hold.reason, "conflicts": without}) if applies else ""

    def _write(self, pairs: Mapping[str, Any], evidence: Evidence, left: list[str], right: list[str]) -> list[Written]:
        """`pairs` has the columns `decision`, `reason` and `probability`, and the records are canonical JSON."""
        rival, circumstances = evidence.pop("rival").astype(np.float64).round(DECIMALS), evidence.pop("circumstances")
        count, score = len(left), self._weights.score(evidence).round(decision.DECIMALS)
        holds = find_holds(self.pack, Settings(**self.context["settings"]), self.context, evidence)
        holds = [hold for hold in holds if hold.applies.any()]
        unheld = sigmoid(decision.without_conflicts(self._weights, evidence, holds, score) + rival)
        held = [_each(hold.applies, partial(self._hold, hold, evidence)) for hold in holds]
        terms = [
            _each(evidence[term], partial(_term, term, self._rounded["curves"].get(term)))
            for term in sorted(evidence, key=lambda term: term.encode("utf-16-be"))
        ]
        members: dict[str, Iterable[str]] = {
            "circumstances": _each(circumstances, _circumstances),
            "decision": _each(np.array(pairs["decision"]), canonical),
            "evidence": _joined(terms, count, "{}"),
            "format": [canonical(DECISION)] * count,
            "holds": _joined(held, count, "[]"),
            "left": left,
            "pins": [canonical(self.pins)] * count,
            "prior": [canonical(self._rounded["prior"])] * count,
            "probability": _numbers(pairs["probability"], decision.DECIMALS),
            "probability_unheld": _numbers(unheld, decision.DECIMALS),
            "reason": _each(np.array(pairs["reason"]), canonical),
            "right": right,
            "rival": _numbers(rival, DECIMALS),
            "score": _numbers(score, decision.DECIMALS),
        }
        form = "{" + ",".join(f'"{name}":%s' for name in members) + "}"
        return [(sha256(body := form % row), body) for row in zip(*members.values(), strict=True)]

    def write_all(self, pairs: pl.DataFrame, lists: list[pl.DataFrame]) -> Iterator[Written]:
        """For pairs as a result has them, in their order."""
        shown = [as_json(records, self.pack, self.secrecy) for records in lists]
        for some in pairs.iter_slices(AT_ONCE):
            evidence = {column.name: column.cast(pl.Float32).to_numpy() for column in some["evidence"].struct.unnest()}
            left, right = shown[0].gather(some["left"]).to_list(), shown[-1].gather(some["right"]).to_list()
            yield from self._write(some.select(OUTCOME).to_dict(as_series=False), evidence, left, right)

    def receipt(
        self, pair: Mapping[str, Any], left: Mapping[str, Any], right: Mapping[str, Any], *, asked: bool = False
    ) -> Receipt:
        """Of one pair, with its `decision`, `reason`, `probability` and `evidence`. A record is its `id` and fields.

        If the left record is a question that someone `asked`, it gets no digests: they would let values be tried out.
        """
        evidence = {term: np.array([value], np.float32) for term, value in pair["evidence"].items()}
        sides = (left, Secrecy(self.secrecy.marked) if asked else self.secrecy), (right, self.secrecy)
        records = ([canonical(as_shown(record, self.pack, secrecy))] for record, secrecy in sides)
        return as_receipt(*self._write({name: [pair[name]] for name in OUTCOME}, evidence, *records)[0])


def as_receipt(decision_id: str, body: str) -> Receipt:
    return {"decision_id": decision_id, **json.loads(body)}


def as_line(decision_id: str, body: str, signature: Mapping[str, Any] | None = None) -> str:
    signed = f',"signature":{json.dumps(signature, separators=(",", ":"))}' if signature else ""
    return f'{{"decision_id":"{decision_id}",{body[1:-1]}{signed}}}\n'
