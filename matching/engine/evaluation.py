"""Scoring a run against known answers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints, Mask, Pairs, components, find, join_keys, pairs_within, split_keys
from matching.engine.candidates import Candidates

BANDS = (0.05, 0.2, 0.4, 0.6, 0.8, 0.95)


@dataclass(frozen=True)
class Truth:
    """Known answers, by the records' positions. A pair is judged only if the fate of one of its records is known."""

    pairs: Pairs
    known: tuple[Mask, Mask]  # by left and by right record; for one list, the same twice
    single: bool = False

    def keys(self, left: Ints, right: Ints) -> Ints:
        return join_keys(np.minimum(left, right), np.maximum(left, right)) if self.single else join_keys(left, right)

    @cached_property
    def true_keys(self) -> Ints:
        return np.unique(self.keys(*self.pairs))

    def is_true(self, left: Ints, right: Ints) -> Mask:
        return find(self.true_keys, self.keys(left, right)) >= 0

    def judged(self, left: Ints, right: Ints) -> Mask:
        one, other = self.known[0][left], self.known[1][right]
        return one & other if self.single else one | other

    def weight(self, left: Ints, right: Ints) -> Floats:
        """With partial truth, a false pair has two chances to be judged and a true pair one. This evens them out."""
        return np.where(self.judged(left, right), self.known[0][left] * 0.5 + self.known[1][right] * 0.5, 0.0)

    def closure(self, left: Ints, right: Ints) -> Pairs:
        """Within one list, every pair that these connect."""
        return pairs_within(components(left, right, len(self.known[0]))) if self.single else (left, right)


def outcomes(decided: pl.DataFrame, candidates: Pairs, truth: Truth) -> pl.DataFrame:
    """A row for each pair that is true, matched or offered for review, and that the truth can judge.

    `decided` has the columns left, right and decision, as a result's pairs have.
    """
    left, right = (decided[side].to_numpy() for side in ("left", "right"))
    matched, asked = ((decided["decision"] == decision).to_numpy() for decision in ("match", "review"))
    reached = matched | (asked & truth.is_true(left, right))
    sets = {
        "true": truth.true_keys,
        "match": truth.keys(*truth.closure(left[matched], right[matched])),
        "review": truth.keys(left[asked], right[asked]),
    }
    keys = np.unique(np.concatenate(list(sets.values())))
    keys = keys[truth.judged(*split_keys(keys))]
    sets["reached"] = truth.keys(*truth.closure(left[reached], right[reached]))
    sets["candidate"] = truth.keys(*candidates)
    columns = {name: find(np.sort(members), keys) >= 0 for name, members in sets.items()}
    return pl.DataFrame(dict(zip(("left", "right"), split_keys(keys), strict=True)) | columns)


def figures() -> list[pl.Expr]:
    """Percentages over rows of `outcomes`, or over each group of them."""
    true, match = pl.col("true"), pl.col("match")
    right = (true & match).sum()
    shares = {
        "candidate_recall": (true & (pl.col("candidate") | match)).sum() / true.sum(),
        "precision": right / match.sum(),
        "recall": right / true.sum(),
        "f1": 2 * right / (true.sum() + match.sum()),
        "reach": (true & pl.col("reached")).sum() / true.sum(),
        "queue": pl.col("review").sum() / true.sum(),
    }
    return [
        true.sum().alias("true_pairs"),
        *((100 * share).fill_nan(None).alias(name) for name, share in shares.items()),
    ]


def calibration(decided: pl.DataFrame, truth: Truth) -> pl.DataFrame:
    """For each band of probability, what the engine said on average and the share of its pairs that are true."""
    left, right = (decided[side].to_numpy() for side in ("left", "right"))
    probability: Floats = decided["probability"].to_numpy()
    weight = truth.weight(left, right)
    band = np.searchsorted(BANDS, probability, side="right")
    pairs = pl.DataFrame({"band": band, "said": probability, "true": truth.is_true(left, right), "weight": weight})
    means = [
        ((pl.col(name) * pl.col("weight")).sum() / pl.col("weight").sum()).alias(name) for name in ("said", "true")
    ]
    table = pairs.filter(weight > 0).group_by("band").agg(pl.len().alias("pairs"), *means).sort("band")
    edges = (0, *BANDS, 1)
    return table.with_columns(
        band=pl.Series([f"{edges[n]:g} to {edges[n + 1]:g}" for n in table["band"]], dtype=pl.String)
    )


def calibration_error(table: pl.DataFrame) -> float:
    """The mean gap between what was said and what is true, in points, over the pairs that were not plainly refused."""
    open_ = table.filter(pl.col("said") >= BANDS[0])
    gap = ((pl.col("said") - pl.col("true")).abs() * pl.col("pairs")).sum() / pl.col("pairs").sum()
    return float(open_.select(100 * gap).fill_nan(0).item())


def by_channel(candidates: Candidates, positions: Pairs, truth: Truth) -> pl.DataFrame:
    """How many of the true pairs each channel finds, and how many no other does."""
    true, whole = truth.is_true(*positions), max(len(truth.true_keys), 1)
    alone = np.bitwise_count(candidates.found_by) == 1
    found = {name: candidates.found_in(name) for name in candidates.channels}
    rows = [(n, int(f.sum()), 100 * (f & true).sum() / whole, int((f & true & alone).sum())) for n, f in found.items()]
    return pl.DataFrame(rows, ["channel", "candidates", "candidate_recall", "found_by_no_other"], orient="row")


def by_list(judged: pl.DataFrame, truth: Truth) -> pl.DataFrame:
    """For each list, what became of the records whose fate is known. `judged` is the table of `outcomes`."""
    rows = []
    for n, side in enumerate(("left",) if truth.single else ("left", "right")):

        def having(condition: pl.Expr, n: int = n, side: str = side) -> Mask:
            pairs = judged.filter(condition)
            records = pl.concat([pairs["left"], pairs["right"]]) if truth.single else pairs[side]
            return np.bincount(records.to_numpy(), minlength=len(truth.known[n])) > 0

        true, match = pl.col("true"), pl.col("match")
        twinned = having(true)
        alone = truth.known[n] & ~twinned
        counts = {
            "with_counterpart": twinned,
            "not_a_candidate": twinned & ~having(true & (pl.col("candidate") | match)),
            "matched_rightly": having(true & match),
            "matched_wrongly": twinned & having(~true & match),
            "without_counterpart": alone,
            "matched_anyway": alone & having(match),
        }
        rows.append({"list": side} | {name: int(mask.sum()) for name, mask in counts.items()})
    return pl.DataFrame(rows)
