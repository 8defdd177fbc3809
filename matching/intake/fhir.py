"""FHIR Location resources as records."""

from typing import Any

Resource = dict[str, Any]

ADDRESS_PARTS = ("country", "state", "district", "city", "postalCode")
JURISDICTION = ("jdn", "jurisdiction")  # FHIR's physical type, and mCSD's type
MCSD_KINDS = ("facility", "urn:ihe:iti:mcsd:2019:facility")
MAX_LEVELS = 10


def from_bundle(entries: list[Resource], links: Any) -> tuple[list[Resource], list[str]]:
    records, notes = locations([_first(entry.get("resource")) for entry in entries])
    if any(link.get("relation") == "next" for link in _all(links)):
        notes.append("This bundle is partial: it links to a next page.")
    return records, notes


def locations(resources: list[Resource]) -> tuple[list[Resource], list[str]]:
    places = [resource for resource in resources if resource.get("resourceType") == "Location"]
    areas = {str(place.get("id")): place for place in places if _is_area(place)}
    records = [_record(place, areas) for place in places if not _is_area(place)]
    notes = []
    if len(places) < len(resources):
        notes.append(f"Left out as resources other than Location: {len(resources) - len(places):,}.")
    if len(records) < len(places):
        notes.append(f"Jurisdictions are read as areas, not records: {len(places) - len(records):,}.")
    return records, notes


def _all(value: Any) -> list[Resource]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def _first(value: Any) -> Resource:
    return next(iter(_all(value)), {})


def _is_area(place: Resource) -> bool:
    concepts = _all(place.get("type")) + _all(place.get("physicalType"))
    codes = (str(coding.get("code")) for concept in concepts for coding in _all(concept.get("coding")))
    return any(code.rpartition(":")[2] in JURISDICTION for code in codes)


def _type(place: Resource) -> Any:
    for concept in _all(place.get("type")):
        coding = _first(concept.get("coding"))
        if coding.get("code") not in MCSD_KINDS:
            return concept.get("text") or coding.get("display") or coding.get("code")
    return None


def _hierarchy(place: Resource, areas: dict[str, Resource]) -> str | None:
    names = [place.get("name")]
    for _ in range(MAX_LEVELS):
        place = areas.get(str(_first(place.get("partOf")).get("reference")).replace(":", "/").rpartition("/")[2], {})
        if not place:
            break
        names.insert(0, place.get("name"))
    return "".join(f" > {name or ''}" for name in names) if len(names) > 1 else None


def _record(place: Resource, areas: dict[str, Resource]) -> Resource:
    address, position = _first(place.get("address")), _first(place.get("position"))
    phones = [contact for contact in _all(place.get("telecom")) if contact.get("system") == "phone"]
    found = {
        "id": place.get("id"),
        "name": place.get("name"),
        "type": _type(place),
        "code": _first(place.get("identifier")).get("value"),
        "phone": _first(phones).get("value"),
        "address": address.get("line") or address.get("text"),
        **{part: address.get(part) for part in ADDRESS_PARTS},
        "latitude": position.get("latitude"),
        "longitude": position.get("longitude"),
        "hierarchy": _hierarchy(place, areas),
    }
    rest = {key: value for key, value in place.items() if key not in (*found, "resourceType", "position")}
    return {key: value for key, value in found.items() if value is not None} | rest
