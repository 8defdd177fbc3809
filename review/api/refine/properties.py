"""The properties that a query can give, and those that can be fetched for matched records."""

from typing import Any

from pydantic import BaseModel, Field

from matching.masking import Mask
from matching.models import Record
from packs.pack import Pack
from review.api.errors import Refusal
from review.api.refine.service import Service
from review.lookup import number
from review.models import Entity, Membership

AREA, POINT, ID, ENTITY, COLUMN = "area", "point", "id", "entity", "column:"
MOST_IDS, MOST_PROPERTIES = 1_000, 100


class Wanted(BaseModel):
    id: str


class Extension(BaseModel):
    ids: list[str] = Field(max_length=MOST_IDS)
    properties: list[Wanted] = Field(max_length=MOST_PROPERTIES)


def _fields(pack: Pack) -> dict[str, str]:
    return {field.name: field.label for field in pack.given_fields}


def askable(pack: Pack) -> dict[str, str]:
    """Each one's id and name."""
    areas = {AREA: "Area, of any level"} if pack.fields_of("area") else {}
    return areas | ({POINT: "Point in one cell"} if pack.number_fields else {}) | _fields(pack)


def fetchable(service: Service) -> dict[str, str]:
    listed, mask = service.listed, Mask.of(service.request.user)
    hidden, columns = mask.fields(listed), mask.columns(listed)
    fields = {name: label for name, label in _fields(listed.read_with).items() if name in listed.fields}
    return {
        ID: f"Id in {listed.source}",
        ENTITY: "Entity",
        **{name: label for name, label in fields.items() if name not in hidden},
        **{COLUMN + header: f"{header} (as in the file)" for header in listed.columns if header not in columns},
    }


def _cell(value: str | float | None) -> list[dict[str, Any]]:
    return [] if value is None else [{"str" if isinstance(value, str) else "float": value}]


def extend(service: Service, asked: Extension) -> dict[str, Any]:
    """An id that the list does not have, or no longer, gets empty cells."""
    listed, wanted = service.listed, list(dict.fromkeys(each.id for each in asked.properties))
    names = askable(listed.read_with) | fetchable(service)
    if unknown := [name for name in wanted if name not in names]:
        raise Refusal("invalid", f"There is no property {unknown[0][:50]!r} to fetch.")
    subjects = [subject for text in asked.ids if (subject := number(text))]
    records = list(Record.objects.filter(record_list=listed, subject__in=subjects))
    Mask.of(service.request.user).hide(records)
    homes = dict(Membership.objects.filter(subject__in=subjects).values_list("subject", "entity"))
    pack, known = listed.read_with, {}
    for record in records:
        home, values = homes.get(record.subject_id), record.values
        known[str(record.subject_id)] = {
            AREA: ", ".join(filter(None, map(values.get, pack.fields_of("area")))) or None,
            POINT: ", ".join(str(values[name]) for name in pack.number_fields if values.get(name) is not None) or None,
            **values,
            **{COLUMN + header: cell for header, cell in zip(listed.columns, record.cells, strict=True)},
            ID: record.key,
            ENTITY: Entity.code_of(home) if home else None,
        }
    return {
        "meta": [{"id": name, "name": names[name]} for name in wanted],
        "rows": {text: {name: _cell(known.get(text, {}).get(name)) for name in wanted} for text in asked.ids},
    }
