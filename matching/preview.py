"""How an upload would be stored, with the choices that a person has made so far."""

from dataclasses import dataclass, field
from typing import Any

import polars as pl
from django.http import QueryDict

from matching import display, samples, storage, uploads
from matching.forms import MappingForm, ReadOptionsForm, marks_given
from matching.intake import Mapping, Table, mapping_targets, swap_points, swapped_against, swapped_in_file, to_records
from matching.intake.restricted import personal_columns, refusal
from matching.intake.targets import ID, point_fields
from matching.models import Reading, Record, Status, Upload
from matching.restricting import Marks, first_marks
from packs.errors import InputError
from packs.pack import Pack

SWAPPED_IN_FILE = "Latitude and longitude look swapped: many more points can be read the other way round."
SWAPPED_AGAINST = (
    "Latitude and longitude look swapped, in this file or in a stored list: "
    "these points lie among the stored ones only the other way round."
)


@dataclass
class Preview:
    options: ReadOptionsForm
    waiting_for: Reading | None = None
    sample: samples.Sample = field(default_factory=samples.Sample)
    columns: MappingForm | None = None
    error: str = ""
    records: display.Listing | None = None
    unmapped: list[str] = field(default_factory=list)
    marks: Marks = field(default_factory=dict)
    has_points: bool = False
    swapped: str = ""

    @property
    def width(self) -> int:
        return self.sample.table.cells.width if self.sample.table else 0

    @property
    def is_sound(self) -> bool:
        return self.records is not None and self.options.is_valid() and not self.error


def preview(upload: Upload, data: QueryDict) -> Preview:
    """Without columns in `data`, they are the source's last ones where those still fit, and otherwise guessed."""
    shown = Preview(ReadOptionsForm(data))
    reading = uploads.reading_of(upload, shown.options.chosen())
    if reading is None:
        shown.sample = samples.take(upload, shown.options.chosen())
    elif reading.is_unfinished:
        shown.waiting_for = reading
        return shown
    elif reading.status == Status.DONE:
        shown.sample = samples.loads(reading.sample)
    else:
        shown.sample = samples.Sample(error=reading.failure)

    table, shown.error = shown.sample.table, shown.sample.error
    shown.options.offer(upload.is_workbook, shown.sample.sheets, vars(table.options) if table else {})
    if table:
        pack = upload.pack
        mapping = MappingForm.given(data) or _first_guess(upload, table, shown.sample.guess)
        mapping = swap_points(mapping, pack) if "swap" in data else mapping
        shown.columns = MappingForm(mapping, mapping_targets(pack), table.cells.columns)
        headers = table.cells.columns
        shown.marks = marks_given(data, headers) or first_marks(upload.source, headers, mapping, pack)
        try:
            if shown.columns.is_valid():
                _add_records(shown, table, shown.columns.mapping(), pack)
                shown.error = refusal(list(filter(shown.marks.get, headers)), shown.columns.mapping(), pack)
        except InputError as error:
            shown.error = str(error)
    return shown


def _first_guess(upload: Upload, table: Table, guess: Mapping) -> Mapping:
    last = upload.source.stored_lists().first() if upload.source else None
    if guess.get(ID) in personal_columns(table.cells.columns, guess, upload.pack):  # an id is never restricted
        guess = {target: header for target, header in guess.items() if target != ID}
    if last is None:
        return guess
    offered = {target for target, _, _ in mapping_targets(last.read_with)}
    remembered = {target: header for target, header in last.mapping.items() if header in table.cells.columns}
    return {
        target: header for target, header in guess.items() if header not in last.columns or target not in offered
    } | remembered


def _add_records(shown: Preview, table: Table, mapping: Mapping, pack: Pack) -> None:
    records = to_records(table, mapping, pack, thorough=False)
    first = [_unsaved(values, pack) for values in records.head(samples.FIRST_ROWS).to_dicts()]
    shown.records = display.listing(pack, records.columns, first)
    shown.unmapped = [header for header in table.cells.columns if header not in mapping.values()]
    shown.has_points = any(name in records for name in point_fields(pack) or ())
    if shown.has_points:
        shown.swapped = _why_swapped(table, mapping, records, pack)


def _unsaved(values: dict[str, Any], pack: Pack) -> Record:
    problems = "\n".join(values["problems"])
    return Record(key=values["id"], row=values["row"], label=values[pack.label] or "", values=values, problems=problems)


def _why_swapped(table: Table, mapping: Mapping, records: pl.DataFrame, pack: Pack) -> str:
    if swapped_in_file(table, mapping, pack):
        return SWAPPED_IN_FILE
    return SWAPPED_AGAINST if swapped_against(records, storage.footprints(pack), pack) else ""
