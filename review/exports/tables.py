"""The exports that are tables of one reconciliation."""

from datetime import datetime
from typing import Any

import polars as pl

from matching.intake.grid import unique_headers
from matching.intake.targets import point_fields
from matching.models import Record
from packs.errors import InputError
from review import maps, overlay, scope
from review.exports.snapshot import Snapshot, decided_by, table
from review.fields import all_columns, disagree
from review.models import Answer, Side
from review.sheet import reason_label

STRAY_POINT = "The point lies far"  # how a list's page begins to say so


def _naming(snapshot: Snapshot, *columns: str) -> list[str]:
    return [f"{side}_{column}" for column in ("id", snapshot.pack.label, *columns) for side in Side.values]


def _when(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


def crosswalk(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each match. Within one list, `group` numbers the sets of records that the matches join."""
    same = scope.verdicts_of(snapshot.round).in_force().filter(answer=Answer.SAME)
    given = {
        overlay.key(subject, other): (author, _when(at))
        for subject, other, author, at in same.values_list("subject", "other", "author__username", "created_at")
    }
    groups = overlay.Groups((link.left, link.right) for link in snapshot.matches)
    rows = [
        (
            groups.root(link.left),
            *(left.key, right.key, left.label, right.label, left.row, right.row),
            decided_by(link.reason),
            *given.get(overlay.key(link.left, link.right), (None, None)),
            None if link.probability is None else round(link.probability, 4),
            reason_label(link.reason),
        )
        for left, right, link in snapshot.pairs(Side.LEFT)
    ]
    found = table(
        ["group", *_naming(snapshot, "row"), "decided_by", "person", "decided_at", "probability", "reason"], rows
    )
    if snapshot.round.run.right_list_id:
        return found.drop("group").sort("left_row", "right_row")
    return found.with_columns(pl.col("group").rank("dense")).sort("group", "left_row", "right_row")


def unmatched(snapshot: Snapshot) -> pl.DataFrame:
    """The pack's fields as they were read, and then the file's other columns."""
    listed = snapshot.list_of(snapshot.side)
    snapshot.note_restricted(listed)
    fields = [name for name in listed.fields if name not in snapshot.mask.fields(listed)]
    unwanted = {*listed.mapping.values(), *snapshot.mask.columns(listed)}
    others = [index for index, header in enumerate(listed.columns) if header not in unwanted]
    rows = [
        (
            record.key,
            *map(record.values.get, fields),
            decided_by(snapshot.standings[record.subject_id].reason),
            *(record.cells[index] for index in others),
        )
        for record in snapshot.alone(snapshot.side)
    ]
    return table(unique_headers(["id", *fields, "decided_by", *(listed.columns[index] for index in others)]), rows)


def disagreements(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each field in which the two records of a match differ."""
    pack, rows = snapshot.pack, []
    columns = all_columns(pack)
    snapshot.note_restricted(*snapshot.round.run.lists)
    for left, right, link in sorted(snapshot.pairs(Side.LEFT), key=lambda pair: pair[0].pk):
        for column in columns:
            if disagree(column, left.values, right.values, pack):
                km = _km_apart(snapshot, left, right) if len(column.fields) > 1 else None
                texts = column.text(left), column.text(right)
                rows.append(
                    (left.key, right.key, left.label, right.label, column.label, *texts, km, decided_by(link.reason))
                )
    return table([*_naming(snapshot), "field", "left_value", "right_value", "km_apart", "decided_by"], rows)


def _km_apart(snapshot: Snapshot, one: Record, other: Record) -> float | None:
    first, second = (maps.point_in(record.values, snapshot.pack) for record in (one, other))
    return round(maps.kilometres(first, second), 3) if first and second else None


def points(snapshot: Snapshot) -> pl.DataFrame:
    """For one list, the points of its counterparts. Only where it has none, unless overwriting is asked for."""
    if not snapshot.mask.fields(*snapshot.round.run.lists).isdisjoint(snapshot.pack.number_fields):
        raise InputError("The points of these lists are restricted. An admin can make this file by including them.")
    rows: dict[int, tuple[object, ...]] = {}
    strays = kept = 0
    for record, giver, link in snapshot.pairs(snapshot.side):
        own, offered = (maps.point_in(each.values, snapshot.pack) for each in (record, giver))
        if offered is None or offered == own or record.pk in rows:
            continue
        if own and not snapshot.options.get("overwrite"):
            kept += 1
        elif STRAY_POINT in giver.problems:
            strays += 1
        else:
            moved = _km_apart(snapshot, record, giver)
            rows[record.pk] = record.key, record.label, *offered, giver.key, giver.label, moved, decided_by(link.reason)
    snapshot.note(kept, "Records that keep the point that they have")
    snapshot.note(strays, "Points left out because they lie far from the others of their area")
    label = snapshot.pack.label
    headers = [
        "id",
        label,
        *(point_fields(snapshot.pack) or ()),
        "taken_from_id",
        f"taken_from_{label}",
        "moved_km",
        "decided_by",
    ]
    return table(headers, [rows[pk] for pk in sorted(rows)])


def log(snapshot: Snapshot) -> pl.DataFrame:
    """Every verdict that binds here, undone ones too, with the ids and labels that its author saw."""
    left_source = snapshot.round.reconciliation.left_source_id
    rows = []
    for verdict in scope.verdicts_of(snapshot.round).as_history().reverse().iterator():
        ends: list[dict[str, Any]] = [verdict.seen["record"], verdict.seen["candidates"][0] if verdict.other_id else {}]
        left, right = ends if verdict.source_id == left_source else reversed(ends)
        rows.append(
            (
                verdict.pk,
                *(end.get(name) for name in ("id", "label") for end in (left, right)),
                *(verdict.answer, verdict.comment or None, verdict.author.username, _when(verdict.created_at)),
                *(verdict.origin, "yes" if verdict.is_in_force else "no", verdict.replaces_id),
            )
        )
    headers = ["verdict", "comment", "person", "decided_at", "origin", "in_force", "undoes"]
    return table(["number", *_naming(snapshot), *headers], rows)
