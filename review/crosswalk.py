"""The matches that stand, as a table."""

import polars as pl

from matching.models import RecordList
from review import overlay, scope
from review.models import Answer, Round
from review.sheet import reason_label

DETAILS = {
    "decided_by": pl.String,
    "person": pl.String,
    "decided_at": pl.String,
    "probability": pl.Float64,
    "reason": pl.String,
}


def crosswalk(round: Round) -> pl.DataFrame:
    """A row for each match. Within one list, `group` numbers the sets of records that the matches join."""
    run = round.run
    matches = [link for link in scope.whole(round).links() if link.decision == overlay.MATCH]
    same = scope.verdicts_of(round).filter(answer=Answer.SAME, replaced_by=None)
    given = {
        overlay.key(subject, other): (author, at.isoformat(timespec="seconds"))
        for subject, other, author, at in same.values_list("subject", "other", "author__username", "created_at")
    }
    groups = overlay.Groups((link.left, link.right) for link in matches)
    rows = [
        (
            link.left,
            link.right,
            groups.root(link.left),
            "person" if link.reason == overlay.BY_VERDICT else "engine",
            *given.get(overlay.key(link.left, link.right), (None, None)),
            link.probability,
            reason_label(link.reason),
        )
        for link in matches
    ]
    schema = {"left": pl.Int64, "right": pl.Int64, "group": pl.Int64}
    label = run.pack.label
    table = (
        pl.DataFrame(rows, schema=schema | DETAILS, orient="row")
        .join(_records(run.lists[0], "left", label), on="left")
        .join(_records(run.lists[-1], "right", label), on="right")
        .with_columns(pl.col("probability").round(4), pl.col("group").rank("dense"))
    )
    group = [] if run.right_list else ["group"]
    records = [f"{side}_{column}" for column in ("id", label, "row") for side in ("left", "right")]
    return table.select(*group, *records, *DETAILS).sort(*group, "left_row", "right_row")


def _records(record_list: RecordList, side: str, label: str) -> pl.DataFrame:
    schema = {side: pl.Int64, f"{side}_id": pl.String, f"{side}_{label}": pl.String, f"{side}_row": pl.Int64}
    rows = record_list.records().values_list("subject", "key", "label", "row")
    return pl.DataFrame(list(rows), schema=schema, orient="row")
