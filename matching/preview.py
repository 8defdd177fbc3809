"""How an upload would be stored, with the choices that a person has made so far."""

from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from matching.forms import MappingForm, ReadOptionsForm
from matching.intake import Table, guess_mapping, mapping_targets, to_records
from matching.models import Upload
from matching.storage import read_upload
from packs.errors import InputError
from packs.pack import Pack, load_pack

SAMPLE_ROWS = 12


@dataclass
class Preview:
    options: ReadOptionsForm
    columns: MappingForm | None = None
    table: Table | None = None
    error: str = ""
    headers: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    sample: list[tuple[Any, ...]] = field(default_factory=list)
    unmapped: list[str] = field(default_factory=list)

    @property
    def is_sound(self) -> bool:
        return bool(self.sample) and self.options.is_valid()


def preview(upload: Upload, data: QueryDict) -> Preview:
    """Without columns in `data`, they are the source's last ones where those still fit, and otherwise guessed."""
    pack = load_pack(upload.pack_name)
    shown = Preview(ReadOptionsForm(data))
    try:
        shown.table = table = read_upload(upload, shown.options.chosen())
        shown.headers = table.cells.columns
        if not any(key.startswith("column-") for key in data):
            data = QueryDict(mutable=True)
            data.update({f"column-{target}": header for target, header in _first_guess(upload, table, pack).items()})
        shown.columns = MappingForm(data, mapping_targets(pack), table.cells.columns)
        if shown.columns.is_valid():
            _add_sample(shown, table, shown.columns.mapping(), pack)
    except InputError as error:
        shown.error = str(error)
    shown.options.offer(shown.table.sheets if shown.table else [])
    return shown


def _first_guess(upload: Upload, table: Table, pack: Pack) -> dict[str, str]:
    guess = guess_mapping(table, pack)
    last = upload.source.stored_lists().first() if upload.source else None
    if last is None:
        return guess
    remembered = {target: header for target, header in last.mapping.items() if header in table.cells.columns}
    return {target: header for target, header in guess.items() if header not in last.columns} | remembered


def _add_sample(shown: Preview, table: Table, mapping: dict[str, str], pack: Pack) -> None:
    records = to_records(table, mapping, pack, thorough=False)
    labels = {"row": "Row", "id": "Id"} | {field.name: field.label for field in pack.fields if field.name in records}
    shown.labels = list(labels.values())
    shown.sample = records.head(SAMPLE_ROWS).select(*labels).rows()
    shown.unmapped = [header for header in table.cells.columns if header not in mapping.values()]
