"""Files of answers about pairs, which name records by their ids: verdicts, decisions and known truth."""

import re

import numpy as np
import polars as pl

from matching.engine.arrays import Ints, codes, components, lookup, padded, pairs_within
from matching.engine.decision import DECISIONS
from matching.engine.evaluation import Truth
from matching.engine.job import Verdicts
from matching.intake.values import as_code, one_line, without_placeholders
from packs.errors import InputError

VERDICTS = ("same", "different", "none", "unsure")

Said = tuple[tuple[int, int], ...]


def _headers(cells: pl.DataFrame, name: str) -> list[str]:
    return [header for header in cells.columns if re.sub(r"[\W_]+", "_", header.strip().lower()) == name]


def _without(cells: pl.DataFrame, name: str, value: str) -> pl.DataFrame:
    """The rows that do not have this value in a column of that name."""
    for header in _headers(cells, name):
        cells = cells.filter(one_line(cells[header]).str.to_lowercase().ne_missing(value))
    return cells


def _columns(cells: pl.DataFrame, *names: str) -> pl.DataFrame:
    found = {}
    for name in names:
        headers = _headers(cells, name)
        if len(headers) != 1:
            fault = f"{' and '.join(headers)} could each be {name}" if headers else f"{name} is not there"
            raise InputError(f"The columns {', '.join(names)} are needed, and {fault}.")
        found[name] = one_line(cells[headers[0]])
    return pl.DataFrame(found)


def _positions(ids: pl.Series, records: pl.DataFrame, side: str) -> Ints:
    """Where each id stands in its list; -1 for an empty one."""
    known = records["id"]
    ids = ids.zip_with(
        ids.is_in(known.implode()).fill_null(False), as_code(without_placeholders(ids))
    )  # NA may be an id
    if (twice := ids.is_in(known.filter(known.is_duplicated()).implode())).any():
        raise InputError(f"Several records of the {side} have the id {ids.filter(twice)[0]!r}, so it names none.")
    once = known.is_first_distinct()
    found = padded(once.arg_true().to_numpy().astype(np.int32))[lookup(ids, known.filter(once))]
    if (unknown := ids.is_not_null() & pl.Series(found < 0)).any():
        raise InputError(f"No record of the {side} has the id {ids.filter(unknown)[0]!r}.")
    return found


def _pairs(cells: pl.DataFrame, left: pl.DataFrame, right: pl.DataFrame | None) -> tuple[Ints, Ints]:
    if right is None:
        return _positions(cells["left_id"], left, "list"), _positions(cells["right_id"], left, "list")
    return _positions(cells["left_id"], left, "left list"), _positions(cells["right_id"], right, "right list")


def _refuse_contradictions(
    same: Said, different: Said, none: Said, left: pl.DataFrame, right: pl.DataFrame | None, one_to_one: bool
) -> None:
    """All the verdicts must be able to hold at once. Here the right list's records follow the left's."""
    ids, shift = (left["id"], 0) if right is None else (pl.concat([left["id"], right["id"]]), left.height)
    joined, apart, alone = (np.array(said, np.int32).reshape(-1, 2) for said in (same, different, none))
    shifts = np.array([0, shift])
    joined, apart = joined + shifts, apart + shifts
    uses = np.bincount(joined.ravel(), minlength=len(ids))
    entity = components(joined[:, 0], joined[:, 1], len(ids))
    lone = (alone + shifts)[alone >= 0]
    faults = {
        "has a counterpart by one verdict and none by another": lone[uses[lone] > 0],
        "is the same as two records, which needs --many": np.flatnonzero((uses > 1) & one_to_one),
        "is said to differ from a record that other verdicts join it to": apart[
            (entity[apart[:, 0]] == entity[apart[:, 1]]) & (right is None), 0
        ],
    }
    for fault, records in faults.items():
        if len(records):
            raise InputError(f"The record {ids[int(records[0])]!r} {fault}.")


def read_verdicts(cells: pl.DataFrame, left: pl.DataFrame, right: pl.DataFrame | None, one_to_one: bool) -> Verdicts:
    """Of several rows about one pair, the last counts. The site's log of verdicts says which were undone."""
    cells = _without(cells, "in_force", "no")
    cells = _columns(cells, "left_id", "right_id", "verdict").with_columns(pl.col("verdict").str.to_lowercase())
    said: dict[tuple[int, int], str] = {}
    for row, x, y in zip(cells.iter_rows(), *(side.tolist() for side in _pairs(cells, left, right)), strict=True):
        about = f"The row for {' and '.join(filter(None, row[:2])) or 'no id'}"
        if row[2] not in VERDICTS:
            raise InputError(f"{about} says {row[2] or 'nothing'}; a verdict is one of {', '.join(VERDICTS)}.")
        if (x >= 0) + (y >= 0) != (1 if row[2] == "none" else 2) and row[2] != "unsure":
            raise InputError(f"{about} says {row[2]}, which needs {'one id' if row[2] == 'none' else 'both ids'}.")
        said[(max(x, y), min(x, y)) if right is None else (x, y)] = row[2]
    same, different, none = (tuple(pair for pair in said if said[pair] == verdict) for verdict in VERDICTS[:3])
    _refuse_contradictions(same, different, none, left, right, one_to_one)
    return Verdicts(same, different, tuple(x for x, _ in none if x >= 0), tuple(y for _, y in none if y >= 0))


def read_lessons(cells: pl.DataFrame, left: pl.DataFrame, right: pl.DataFrame | None, verdicts: Verdicts) -> Verdicts:
    """Of the verdicts that these cells gave, those that may teach. Bulk verdicts only echo the engine."""
    cells = _without(cells, "in_force", "no")
    if (kept := _without(cells, "origin", "bulk")).height == cells.height:
        return verdicts
    considered = read_verdicts(kept, left, right, one_to_one=False)
    return Verdicts(*(tuple(sorted(set(said) & set(vars(verdicts)[key]))) for key, said in vars(considered).items()))


def read_truth(cells: pl.DataFrame, left: pl.DataFrame, right: pl.DataFrame | None, complete: bool) -> Truth:
    """For two lists, `left_id` and `right_id`, one of them empty for a record known to have no counterpart.
    For one list, `id` and `entity`."""
    known = np.full(left.height, complete), np.full((left if right is None else right).height, complete)
    if right is None:
        cells = _columns(cells, "id", "entity").drop_nulls()
        positions = _positions(cells["id"], left, "list")
        x, y = (positions[rows] for rows in pairs_within(codes(cells["entity"])[0]))
        known[0][positions] = known[1][positions] = True
    else:
        x, y = _pairs(_columns(cells, "left_id", "right_id"), left, right)
        known[0][x[x >= 0]] = known[1][y[y >= 0]] = True
    paired = (x >= 0) & (y >= 0)
    return Truth((x[paired], y[paired]), known, right is None)


def read_decisions(cells: pl.DataFrame, left: pl.DataFrame, right: pl.DataFrame | None) -> pl.DataFrame:
    """A pairs file's left, right and decision."""
    cells = _columns(cells, "left_id", "right_id", "decision").drop_nulls(["left_id", "right_id"])
    if len(strange := cells["decision"].filter(~cells["decision"].fill_null("").is_in(DECISIONS))):
        raise InputError(f"A decision is one of {', '.join(DECISIONS)}, not {strange[0] or 'empty'}.")
    return pl.DataFrame(dict(zip(("left", "right"), _pairs(cells, left, right), strict=True))).hstack(
        cells[["decision"]]
    )
