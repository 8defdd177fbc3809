"""Tables of things as GeoJSON, and the master list as a FHIR R4 bundle by the IHE mCSD profiles."""

import json
import uuid
from collections.abc import Iterable, Iterator
from typing import IO, Any

import polars as pl

from matching.engine.rules import rules_of
from matching.engine.text import ASIDE, fold
from matching.intake.targets import point_fields
from packs.lexicon import Lexicon
from packs.pack import Pack
from review import maps

MCSD = "https://profiles.ihe.net/ITI/mCSD"
# Releases of mCSD differ in which of these marks a facility, and a resource may have both.
FACILITY = [
    {"coding": [{"system": f"{MCSD}/CodeSystem/IHE.mCSD.Organization.Location.Types", "code": "facility"}]},
    {"coding": [{"system": "urn:ietf:rfc:3986", "code": "urn:ihe:iti:mcsd:2019:facility"}]},
]
BUILDING = {"coding": [{"system": "http://terminology.hl7.org/CodeSystem/location-physical-type", "code": "bu"}]}
AREA_PARTS = ("country", "state", "district", "city")

Json = dict[str, Any]


def _write(head: Json, name: str, items: Iterable[Json], file: IO[bytes]) -> None:
    """An object that ends in one long array, an item a line."""
    file.write(f'{json.dumps(head)[:-1]}, "{name}": ['.encode())
    for index, item in enumerate(items):
        file.write(f"{',' if index else ''}\n{json.dumps(item, ensure_ascii=False)}".encode())
    file.write(b"\n]}\n")


def write_geojson(table: pl.DataFrame, pack: Pack, file: IO[bytes]) -> None:
    """A row without a point is a feature without geometry."""
    own = {"id", *(point_fields(pack) or ())}

    def feature(row: Json) -> Json:
        point = maps.point_in(row, pack)
        geometry = {"type": "Point", "coordinates": [point[1], point[0]]} if point else None
        properties = {name: value for name, value in row.items() if name not in own}
        return {"type": "Feature", "id": row["id"], "geometry": geometry, "properties": properties}

    _write({"type": "FeatureCollection"}, "features", map(feature, table.iter_rows(named=True)), file)


def says_closed(names: pl.Series, lexicon: Lexicon) -> pl.Series:
    """Only a word that stands apart, as in "Tofawa Clinic (closed)": within a name, "Ferme" is a farm."""
    rules = rules_of(lexicon)
    words = [word for word, meaning in rules.qualifiers.items() if meaning == ("status", "closed")]
    parts = rules.rewrite(fold(names.str.replace_all(r"[)\]]", ","))).str.split(ASIDE)
    return parts.list.eval(pl.element().str.strip_chars().is_in(words)).list.any()


def write_mcsd(table: pl.DataFrame, closed: pl.Series, pack: Pack, file: IO[bytes]) -> None:
    """A transaction that puts each resource under its entity's id, so that sending it again updates them."""
    rows = zip(table.iter_rows(named=True), closed, strict=True)
    entries = (entry for row, is_closed in rows for entry in _facility(row, pack, is_active=not is_closed))
    _write({"resourceType": "Bundle", "type": "transaction"}, "entry", entries, file)


def _filled(**parts: Any) -> Json:
    """FHIR allows no empty value."""
    return {name: value for name, value in parts.items() if value}


def _facility(row: Json, pack: Pack, *, is_active: bool) -> Iterator[Json]:
    def values(kind: str, *, identifying: bool = False) -> list[str]:
        names = (f.name for f in pack.fields if f.kind == kind and f.identifying == identifying)
        return list(filter(None, map(row.get, names)))

    def address_of(kind: str) -> str:
        return uuid.uuid5(uuid.NAMESPACE_URL, f"{kind}/{row['id']}").urn

    point = maps.point_in(row, pack)
    shared = _filled(
        identifier=[{"value": code} for code in values("code", identifying=True)],
        name=row[pack.label],
        alias=[alias.strip() for names in values("names") for alias in names.split(";") if alias.strip()],
        type=[*FACILITY, *({"text": kind} for kind in values("category"))],
        telecom=[{"system": "phone", "value": phone} for phone in values("phone")],
    )
    areas = dict(zip(AREA_PARTS, map(row.get, pack.fields_of("area")), strict=False))
    location = _filled(
        status="active" if is_active else "inactive",
        description=f"Records: {row['records']}",
        physicalType=BUILDING,
        address=_filled(line=values("text"), postalCode=next(iter(values("code")), None), **areas),
        position=point and {"longitude": point[1], "latitude": point[0]},
        managingOrganization={"reference": address_of("Organization")},
    )
    for kind, own in (("Organization", {"active": is_active}), ("Location", location)):
        meta = {"profile": [f"{MCSD}/StructureDefinition/IHE.mCSD.Facility{kind}"]}
        yield {
            "fullUrl": address_of(kind),
            "resource": {"resourceType": kind, "id": row["id"], "meta": meta, **shared, **own},
            "request": {"method": "PUT", "url": f"{kind}/{row['id']}"},
        }
