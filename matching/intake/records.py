"""A table's cells as the pack's fields, with each row's problems."""

import polars as pl

from matching.engine.lists import with_made_fields
from matching.intake import problems
from matching.intake.paths import read_paths
from matching.intake.points import read_points, split_points
from matching.intake.report import Check, Kind, Report
from matching.intake.table import Table
from matching.intake.targets import ID, PATH, POINT, REVERSED_POINT, Mapping, check_mapping, point_fields
from matching.intake.values import as_code, one_line, without_placeholders
from packs.pack import Pack


def to_records(table: Table, mapping: Mapping, pack: Pack, *, thorough: bool = True) -> pl.DataFrame:
    """One record for each row: `id`, `row`, the mapped fields, and `problems`, a list of sentences.

    A row with a problem is kept, without the bad value. `thorough` also compares the rows with each other, for
    likely duplicates and for points far from their area; matching does that in its own way.
    """
    return with_report(table, mapping, pack, thorough=thorough)[0]


def with_report(table: Table, mapping: Mapping, pack: Pack, *, thorough: bool = True) -> tuple[pl.DataFrame, Report]:
    """The records of `to_records`, and their problems by kind."""
    mapping = {target: header for target, header in mapping.items() if header}
    check_mapping(mapping, table.cells.columns, pack)
    fields = {
        field.name: _text(table.cells[mapping[field.name]], field.kind)
        for field in pack.fields
        if field.name in mapping and field.kind not in ("latitude", "longitude")
    }
    found: list[Check] = []
    if PATH in mapping:
        paths = read_paths(one_line(table.cells[mapping[PATH]]), fields.get(pack.label), pack).to_dict()
        found.append((Kind.SHORT_PATH, paths.pop("problem")))
        fields = paths | fields
    if (names := point_fields(pack)) and (cells := point_cells(table, mapping, pack)):
        latitude, longitude, problem, dropped = read_points(*cells)
        fields.update(zip(names, (latitude, longitude), strict=True))
        fields.update(dict.fromkeys(pack.fields_of("dropped_point") if dropped.count() else (), dropped))
        found.append((Kind.UNUSABLE_POINT, problem))

    ids = table.rows.cast(pl.String)
    given = as_code(one_line(table.cells[mapping[ID]])) if ID in mapping else None
    ordered = {field.name: fields[field.name] for field in pack.fields if field.name in fields}
    records = pl.DataFrame({ID: ids if given is None else given.fill_null(ids), "row": table.rows, **ordered})
    records = with_made_fields(records, pack)

    found[:0] = problems.missing_fields(records, pack)
    if given is not None:
        found += problems.bad_ids(records, given)
    if table.overlong is not None:
        shifted = problems.say(table.overlong, "The row has more cells than the header, so some may be shifted.")
        found.append((Kind.EXTRA_CELLS, shifted))
    if thorough:
        found += problems.between_rows(records, pack)
    report = Report.of(found, records, pack)
    return records.with_columns(problems=report.by_record("sentence")), report


def _text(cells: pl.Series, kind: str) -> pl.Series:
    text = without_placeholders(one_line(cells))
    return as_code(text) if kind in ("code", "phone") else text


def point_cells(table: Table, mapping: Mapping, pack: Pack) -> tuple[pl.Series, pl.Series] | None:
    """The latitude and the longitude as written. Columns of their own come before a point in one cell."""
    headers = [mapping.get(name) for name in point_fields(pack) or ()]
    if not all(headers):
        if mapping.get(POINT):
            return split_points(table.cells[mapping[POINT]])
        if mapping.get(REVERSED_POINT):
            return split_points(table.cells[mapping[REVERSED_POINT]])[::-1]
    if not any(headers):
        return None
    empty = pl.repeat(None, table.cells.height, dtype=pl.String, eager=True)
    latitude, longitude = (table.cells[header] if header else empty for header in headers)
    return latitude, longitude
