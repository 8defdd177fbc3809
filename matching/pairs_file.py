"""A result as one table that accounts for every record."""

import numpy as np
import polars as pl

from matching.engine.job import Job, Result
from matching.engine.reasons import REASONS
from matching.engine.weights import Weights

ALONE = "No counterpart was found"


def standing(job: Job, result: Result) -> dict[str, pl.Series]:
    """By side and record: match, review, or no_match for a record with neither."""
    lists = {"left": job.left} if job.right is None else {"left": job.left, "right": job.right}
    found = {side: np.zeros(records.height, np.int8) for side, records in lists.items()}
    for rank, decision in enumerate(("review", "match"), start=1):
        pairs = result.pairs.select("left", "right").filter(result.pairs["decision"] == decision)
        for side in ("left", "right"):
            found.get(side, found["left"])[pairs[side].to_numpy()] = rank
    return {side: pl.Series(["no_match", "review", "match"]).gather(ranks) for side, ranks in found.items()}


def named(job: Job, side: str, positions: pl.Series) -> dict[str, pl.Series]:
    records = job.right if side == "right" and job.right is not None else job.left
    return {f"{side}_id": records["id"].gather(positions), f"{side}_name": records[job.pack.label].gather(positions)}


def pairs_table(job: Job, result: Result) -> pl.DataFrame:
    """The matches, the reviews, and a row for each record that has neither. Evidence is each factor's weight."""
    pairs = result.pairs.filter(pl.col("decision") != "no_match")
    pairs = pairs.sort("decision", "left", "probability", "right", descending=[False, False, True, False])
    evidence = {column.name: column.to_numpy() for column in pairs["evidence"].struct.unnest()}
    weights = Weights.from_data(result.context["weights"])
    numbers = {"distance_km": evidence["distance"]} if "distance" in evidence else {}
    numbers |= {
        f"{name}_weight": weights.sum(evidence, terms).round(2) for name, terms in result.context["factors"].items()
    }
    numbers |= {
        "rival_weight": evidence["rival"].round(2),
        "prior_weight": np.full(pairs.height, round(weights.prior, 2)),
    }

    last = [name for name in ("channels", "decision_id") if name in pairs]
    decided = pairs.select("decision", "probability", *last, pl.col("reason").replace(REASONS))
    tables = [decided.with_columns(**named(job, "left", pairs["left"]), **named(job, "right", pairs["right"]))]
    tables[0] = tables[0].hstack(pl.DataFrame({name: values + 0 for name, values in numbers.items()}, nan_to_null=True))
    for side, state in standing(job, result).items():
        alone = pl.DataFrame(named(job, side, (state == "no_match").arg_true()))
        tables.append(alone.with_columns(decision=pl.lit("no_match"), reason=pl.lit(ALONE)))
    columns = [
        "left_id",
        "right_id",
        "decision",
        "probability",
        "reason",
        "left_name",
        "right_name",
        *numbers,
        *last,
    ]
    return pl.concat(tables, how="diagonal").select(columns)
