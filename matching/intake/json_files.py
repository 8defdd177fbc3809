"""JSON and JSON Lines: find the records, and flatten each into a row."""

import json
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from matching.intake import dhis2, fhir, geojson, limits
from matching.intake.grid import grid_of, tidy, unique_headers
from matching.intake.table import Progress, ReadOptions, Table
from packs.errors import InputError

Item = dict[str, Any]

# Numbers keep their spelling, so that codes stay text.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
SPACE = re.compile(r"\s*")


def read_json(text: str, progress: Progress) -> Table:
    if text.count(",") + text.count("{") + text.count("[") > limits.MAX_CELLS:
        raise InputError(f"The file holds more than the limit of {limits.MAX_CELLS:,} values.")
    try:
        items, notes = _records(list(_documents(text)))
        keys: dict[str, int] = {}
        cells = tidy(grid_of(_rows(items, keys, progress)))
    except RecursionError:
        raise limits.too_deep() from None
    if not keys:
        raise InputError(" ".join(["The file holds no records: a list of JSON objects is needed.", *notes]))
    cells.columns = unique_headers(list(keys))
    # "address.state" also answers to "state", but "parent.name" is not the record's name.
    titles = {
        header: [key.rpartition(".")[2] if _is_group(key) else key]
        for header, key in zip(cells.columns, keys, strict=True)
    }
    rows = pl.int_range(1, cells.height + 1, eager=True).alias("row")
    return Table(cells, rows, ReadOptions(), notes=notes, titles=titles)


def _is_group(key: str) -> bool:
    *groups, last = key.lower().split(".")
    return last not in ("id", "name", "code", "type", "text") or groups[-1:] in (["attributes"], ["fields"], ["tags"])


def _documents(text: str) -> Iterator[Any]:
    position = 0
    while (gap := SPACE.match(text, position)) and gap.end() < len(text):
        try:
            document, position = DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise InputError(f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None
        yield document


def _records(documents: list[Any]) -> tuple[list[Item], list[str]]:
    whole = documents[0] if len(documents) == 1 else documents
    notes: list[str] = []
    if isinstance(whole, dict):
        if "organisationUnits" in whole:
            return dhis2.facilities(_objects(whole["organisationUnits"]), whole.get("pager"))
        if whole.get("resourceType") == "Bundle":
            return fhir.from_bundle(_objects(whole.get("entry", [])), whole.get("link"))
        if whole.get("type") == "FeatureCollection":
            return geojson.features(_objects(whole.get("features")))
        whole, notes = _unwrap(whole)
    items = _objects(whole)
    if items and all("resourceType" in item for item in items):
        return fhir.locations(items)
    if items and all(item.get("type") == "Feature" for item in items):
        return geojson.features(items)
    return items, notes


def _unwrap(document: Item) -> tuple[list[Any], list[str]]:
    """An API's answer wraps its records in an object. Without such a list, the object is the one record."""
    lists = dict(_lists(document, ""))
    if not lists or "resourceType" in document or "id" in document:
        return [document], []
    key = max(lists, key=lambda key: len(lists[key]))
    others = ", ".join(other for other in lists if other != key)
    return lists[key], [f"Read the records under {key}. The other lists are: {others}."] if others else []


def _lists(document: Item, prefix: str) -> Iterator[tuple[str, list[Any]]]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _lists(value, f"{prefix}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield prefix + key, value


def _objects(items: Any) -> list[Item]:
    if not isinstance(items, list):
        raise InputError("The file holds no records: a list of JSON objects is needed.")
    limits.check_shape(len(items), 1)
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise InputError(f"Item {number} of the list is not a JSON object, so it cannot be a record.")
    return items


def _rows(items: list[Item], keys: dict[str, int], progress: Progress) -> Iterator[list[str | None]]:
    """`keys` holds the position of each column so far, and grows."""
    for number, item in enumerate(items, 1):
        cells = {keys.setdefault(key, len(keys)): text for key, text in _flatten(item, "", 1)}
        yield [cells.get(position) for position in range(len(keys))]
        progress(number / len(items))


def _flatten(item: Item, prefix: str, depth: int) -> Iterator[tuple[str, str | None]]:
    if depth > limits.MAX_NESTING:
        raise limits.too_deep()
    for key, value in item.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.", depth + 1)
        elif value is None or isinstance(value, str):
            yield prefix + key, value
        elif isinstance(value, list) and all(isinstance(part, str) for part in value):
            yield prefix + key, f"[{', '.join(value)}]" if key == "coordinates" and value else "; ".join(value)
        else:
            yield prefix + key, json.dumps(value, ensure_ascii=False)
