"""Files for DHIS2's Import/Export app: points for units that it has, and the units that it lacks."""

import hashlib
import re
import string
from collections import Counter
from collections.abc import Callable

import polars as pl

from matching.models import Record
from packs.errors import InputError
from packs.models import parsed
from review import maps, search
from review.entities import sweeps
from review.exports import tables
from review.exports.catalogue import UID
from review.exports.json_files import says_closed
from review.exports.snapshot import Snapshot, table
from review.models import Membership

# DHIS2 reads these by position.
HEADERS = [
    "Name",
    "UID",
    "Code",
    "Parent UID",
    "Short name",
    "Description",
    "Opening date",
    "Closed date",
    "Comment",
    "Feature type",
    "Coordinates",
]
LONGEST_NAME, LONGEST_SHORT_NAME, LONGEST_CODE = 230, 50, 50
PARENT_HEADERS = ("parent id", "parent uid", "parent")
CLEAR_MAJORITY = 0.9


def points(snapshot: Snapshot) -> pl.DataFrame:
    _require_uids(snapshot)
    offered = tables.points(snapshot)
    units = offered.filter(pl.col("id").str.contains(f"^{UID}$"))
    snapshot.note(offered.height - units.height, "Left out because their id is not a UID")
    return units


def new_units(snapshot: Snapshot) -> pl.DataFrame:
    """The other list's records without counterpart. One without a parent would become a root, and is left out."""
    _require_uids(snapshot)
    snapshot.note_restricted(*snapshot.round.run.lists)
    units = [r for r in snapshot.records.values() if r.record_list_id == snapshot.list_of(snapshot.side).pk]
    parent_of = _parents(snapshot, units)
    new = _one_of_each(snapshot, snapshot.alone(snapshot.other_side), units)
    names = pl.Series([record.label or "" for record in new], dtype=pl.String)
    closed = says_closed(names, parsed(snapshot.round.run.lexicon_version.text))
    snapshot.note(int(closed.sum()), "Left out because their name says that they are closed")
    new = [record for record, is_closed in zip(new, closed, strict=True) if not is_closed]
    source = snapshot.list_of(snapshot.other_side).source
    code_field = next((f.name for f in snapshot.pack.fields if f.kind == "code" and f.identifying), "")
    codes = Counter(record.values.get(code_field) for record in [*units, *new])
    rows, orphans = [], 0
    for record in new:
        parent = parent_of(record) or snapshot.options.get("parent")
        orphans += not parent
        if parent and record.label:
            code, point = record.values.get(code_field), maps.point_in(record.values, snapshot.pack)
            rows.append(
                (
                    record.label[:LONGEST_NAME],
                    _uid(f"{source.name} {record.subject_id} {record.label}"),
                    code if code and codes[code] == 1 and len(code) <= LONGEST_CODE else None,
                    parent,
                    record.label[:LONGEST_SHORT_NAME].rstrip(),
                    *(None, None, None),
                    f"From {source}, id {record.key}",
                    *(("POINT", f"[{point[1]},{point[0]}]") if point else ("NONE", None)),
                )
            )
    snapshot.note(orphans, "Left out because their area points to no single parent unit, and no other parent was named")
    snapshot.note(len(new) - len(rows) - orphans, "Left out because they have no name")
    return table(HEADERS, rows)


def _one_of_each(snapshot: Snapshot, new: list[Record], units: list[Record]) -> list[Record]:
    """Other reconciliations may know that a record is a duplicate, or is one of the units by way of a third list."""
    sweeps.catch_up()
    entity_of = dict(Membership.objects.values_list("subject", "entity"))
    first: dict[int, Record] = {}
    for record in [*units, *new]:
        first.setdefault(entity_of.get(record.subject_id, -record.pk), record)
    kept = [record for record in first.values() if record.record_list_id == snapshot.list_of(snapshot.other_side).pk]
    snapshot.note(len(new) - len(kept), "Left out because their entity has a unit already, there or in this file")
    return kept


def _require_uids(snapshot: Snapshot) -> None:
    listed = snapshot.list_of(snapshot.side)
    if not any(re.fullmatch(UID, key) for key in listed.records().values_list("key", flat=True)):
        raise InputError(f"The ids of {listed.source} are not DHIS2 UIDs. Upload it with its UID column as the id.")


def _parents(snapshot: Snapshot, units: list[Record]) -> Callable[[Record], str | None]:
    """The parent that nearly all units of a record's area have: of those matched from there, or named like it."""
    headers = [search.words(header) for header in snapshot.list_of(snapshot.side).columns]
    column = next((headers.index(header) for header in PARENT_HEADERS if header in headers), None)
    if column is None:
        snapshot.notes.append(f"{snapshot.list_of(snapshot.side).source} has no column of parent UIDs.")
        return lambda record: None
    levels = [name for name in snapshot.pack.fields_of("area") if name in snapshot.list_of(snapshot.other_side).fields]

    def area(record: Record) -> tuple[str, ...]:
        return tuple(search.words(record.values.get(name) or "") for name in levels)

    votes: dict[tuple[str, ...], Counter[str]] = {}
    for unit, placed in [*((unit, unit) for unit in units), *(pair[:2] for pair in snapshot.pairs(snapshot.side))]:
        if any(area(placed)) and re.fullmatch(UID, unit.cells[column] or ""):
            votes.setdefault(area(placed), Counter())[unit.cells[column]] += 1
    clear = {
        key: parent
        for key, counts in votes.items()
        for parent, n in counts.items()
        if n >= CLEAR_MAJORITY * counts.total()
    }
    return lambda record: clear.get(area(record))


def _uid(seed: str) -> str:
    """The same for a record every time, so that importing twice does not create its unit twice."""
    first, *rest = hashlib.sha256(seed.encode()).digest()[:11]
    signs = string.ascii_letters + string.digits
    return string.ascii_letters[first % len(string.ascii_letters)] + "".join(signs[byte % len(signs)] for byte in rest)
