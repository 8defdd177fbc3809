"""DHIS2 organisation units: the units with children are areas, and the rest are records."""

from typing import Any

from matching.intake import limits
from matching.intake.geojson import point_of
from packs.errors import InputError

Unit = dict[str, Any]


def facilities(units: list[Unit], pager: Any) -> tuple[list[Unit], list[str]]:
    by_id = {unit["id"]: unit for unit in units if isinstance(unit.get("id"), str)}
    lineages = [_ancestors(unit, by_id) for unit in units]
    areas = {str(ancestor["id"]) for lineage in lineages for ancestor in lineage if "id" in ancestor}
    records = [
        _record(unit, lineage)
        for unit, lineage in zip(units, lineages, strict=True)
        if str(unit.get("id")) not in areas and not unit.get("children") and unit.get("leaf") is not False
    ]
    notes = []
    if len(records) < len(units):
        notes.append(f"Organisation units with children are read as areas, not records: {len(units) - len(records):,}.")
    if units and not any(lineages):
        notes.append("No unit names its parent, so areas cannot be told from facilities. Export the field parent too.")
    if isinstance(pager, dict) and str(pager.get("pageCount", 1)) not in ("0", "1"):
        notes.append(
            f"This export is partial: it is page {pager.get('page', 1)} of {pager['pageCount']}. "
            "Export again with paging=false to get every unit."
        )
    return records, notes


def _name(unit: Unit) -> Any:
    return unit.get("name") or unit.get("displayName")


def _ancestors(unit: Unit, by_id: dict[str, Unit]) -> list[Unit]:
    """From the root down, by whichever of `ancestors`, `parent` and `path` the export has."""

    def known(reference: Any) -> Unit:
        stub = reference if isinstance(reference, dict) else {"id": reference}
        return stub | by_id.get(str(stub.get("id")), {})

    if isinstance(unit.get("ancestors"), list):
        return [known(ancestor) for ancestor in unit["ancestors"]]
    chain = [unit]
    while chain[0].get("parent"):
        chain.insert(0, known(chain[0]["parent"]))
        if len(chain) > limits.MAX_NESTING:
            raise InputError(f"The parents of the organisation unit {_name(unit)} go round in a circle.")
    path = str(unit.get("path") or "").strip("/").split("/")[:-1]
    return [known(uid) for uid in path[: max(0, len(path) - len(chain) + 1)]] + chain[:-1]


def _record(unit: Unit, ancestors: list[Unit]) -> Unit:
    level = str(unit.get("level"))
    # An export of one region lacks the levels above it.
    top = max(1, int(level) - len(ancestors)) if level.isdecimal() and len(level) < 3 else 1
    areas = {f"Org unit level {number}": _name(area) for number, area in enumerate(ancestors, top)}
    rest = {key: value for key, value in unit.items() if key not in ("geometry", "ancestors", "level", "path")}
    # Under their own names, these two would pass for a type and for a path of names.
    renamed = {new: unit[key] for key, new in (("level", "depth"), ("path", "path of ids")) if key in unit}
    return rest | renamed | areas | point_of(unit.get("geometry"))
