"""Writing the receipts of decisions.

They are put together as columns of canonical text, and each distinct part is written once.
"""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from matching.engine import decision
from matching.engine.arrays import Evidence, sigmoid
from matching.engine.evidence import DECIMALS
from matching.engine.holds import Hold, find_holds
from matching.engine.job import Context, Job, Settings
from matching.engine.weights import Weights
from matching.receipts.canonical import DECISION, Receipt, canonical, sha256
from matching.receipts.pins import Pins, engine_pins, list_pins, rounded_weights
from matching.receipts.records import Secrecy, as_json, frame_of
from matching.receipts.rule import weight_of
from packs.pack import Pack

AT_ONCE = 20_000

Written = tuple[str, str]
"""A receipt's id, and the canonical JSON of the rest."""


def _each(values: NDArray[Any], write: Callable[[Any], str | None]) -> pl.Series:
    distinct, inverse = np.unique(values, return_inverse=True)
    return pl.Series([write(value) for value in distinct.tolist()], dtype=pl.String).gather(inverse)


def _numbers(values: NDArray[Any], places: int) -> pl.Series:
    return _each(values.astype(np.float64).round(places), canonical)


def _joined(parts: list[pl.Series], count: int) -> pl.Series:
    columns = {
        str(number): part for number, part in enumerate([pl.repeat(None, count, dtype=pl.String, eager=True), *parts])
    }
    return pl.DataFrame(columns).select(pl.concat_str(pl.all(), separator=",", ignore_nulls=True)).to_series()


def _term(term: str, curve: Mapping[str, Any] | None, value: float) -> str | None:
    """Of its curve, a term carries only the one or two corners between which its value lies."""
    if np.isnan(value):
        missing = curve and curve["missing"]
        return f"{canonical(term)}:{canonical({'value': None, 'weight': missing})}" if missing else None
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
    def of(cls, job: Job, context: Context, lists: list[pl.DataFrame], secrecy: Secrecy) -> "Writer":
        """`lists` are the job's, with no id where their files gave none."""
        pins = engine_pins(job.pack, job.lexicon, context, job.counts)
        return cls(job.pack, context, pins | list_pins(job.pack, lists, job.verdicts, secrecy), secrecy)

    @cached_property
    def _weights(self) -> Weights:
        return Weights.from_data(self.context["weights"])

    @cached_property
    def _rounded(self) -> dict[str, Any]:
        return rounded_weights(self.context)

    def _hold(self, hold: Hold, evidence: Evidence) -> str:
        terms, curves = self._weights.with_corrections(hold.conflicting), self._rounded["curves"]
        without = {term: curves[term]["missing"] if term in curves and term in evidence else 0 for term in terms}
        return canonical({"reason": hold.reason, "conflicts": without})

    def write(self, pairs: pl.DataFrame, left: pl.Series, right: pl.Series) -> list[Written]:
        """`pairs` are as a result has them, and `left` and `right` are their records, from `as_json`."""
        evidence = {column.name: column.cast(pl.Float32).to_numpy() for column in pairs["evidence"].struct.unnest()}
        rival, circumstances = evidence.pop("rival").astype(np.float64).round(DECIMALS), evidence.pop("circumstances")
        score = self._weights.score(evidence).round(decision.DECIMALS)
        holds = find_holds(self.pack, Settings(**self.context["settings"]), self.context, evidence)
        unheld = sigmoid(decision.without_conflicts(self._weights, evidence, holds, score) + rival)
        held = [pl.Series([None, self._hold(hold, evidence)]).gather(hold.applies.astype(np.int8)) for hold in holds]
        terms = [
            _each(evidence[term], partial(_term, term, self._rounded["curves"].get(term)))
            for term in sorted(evidence, key=lambda term: term.encode("utf-16-be"))
        ]
        members: dict[str, pl.Series | str] = {
            "circumstances": _each(circumstances, _circumstances),
            "decision": '"' + pairs["decision"] + '"',
            "evidence": "{" + _joined(terms, pairs.height) + "}",
            "format": canonical(DECISION),
            "holds": "[" + _joined(held, pairs.height) + "]",
            "left": left,
            "pins": canonical(self.pins),
            "prior": canonical(self._rounded["prior"]),
            "probability": _numbers(pairs["probability"].to_numpy(), decision.DECIMALS),
            "probability_unheld": _numbers(unheld, decision.DECIMALS),
            "reason": '"' + pairs["reason"] + '"',
            "right": right,
            "rival": _numbers(rival, DECIMALS),
            "score": _numbers(score, decision.DECIMALS),
        }
        whole = pl.concat_str((f'"{name}":' + pl.lit(text) for name, text in members.items()), separator=",")
        return [(sha256(body), body) for body in pl.select("{" + whole + "}").to_series().to_list()]

    def write_all(self, pairs: pl.DataFrame, lists: list[pl.DataFrame]) -> Iterator[Written]:
        """In the order of `pairs`, whose `left` and `right` are positions in the lists."""
        shown = [as_json(records, self.pack, self.secrecy) for records in lists]
        for some in pairs.iter_slices(AT_ONCE):
            yield from self.write(some, shown[0].gather(some["left"]), shown[-1].gather(some["right"]))

    def receipt(
        self, pair: Mapping[str, Any], left: Mapping[str, Any], right: Mapping[str, Any], *, asked: bool = False
    ) -> Receipt:
        """Of one pair, with its `decision`, `reason`, `probability` and `evidence`. A record is its `id` and fields.

        If the left record is a question that someone `asked`, it gets no digests: they would let values be tried out.
        """
        row = {name: pair[name] for name in ("decision", "reason", "probability", "evidence")}
        kinds = {"probability": pl.Float64, "evidence": pl.Struct(dict.fromkeys(row["evidence"], pl.Float64))}
        sides = (left, Secrecy(self.secrecy.marked) if asked else self.secrecy), (right, self.secrecy)
        records = (as_json(frame_of([record], self.pack), self.pack, secrecy) for record, secrecy in sides)
        return as_receipt(*self.write(pl.DataFrame([row], schema_overrides=kinds), *records)[0])


def as_receipt(decision_id: str, body: str) -> Receipt:
    return {"decision_id": decision_id, **json.loads(body)}


def as_line(decision_id: str, body: str, signature: Mapping[str, Any] | None = None) -> str:
    signed = f',"signature":{json.dumps(signature, separators=(",", ":"))}' if signature else ""
    return f'{{"decision_id":"{decision_id}",{body[1:-1]}{signed}}}\n'
