"""GeoJSON features as records."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any


def features(items: list[dict[str, Any]]) -> tuple[list[dict[str, Any]], list[str]]:
    records = []
    shapes = 0
    for feature in items:
        properties, geometry = feature.get("properties"), feature.get("geometry")
        own = ({"id": feature["id"]} if "id" in feature else {}) | point_of(geometry)
        shapes += "latitude" in own and isinstance(geometry, dict) and geometry.get("type") != "Point"
        for key, value in properties.items() if isinstance(properties, dict) else ():
            own[f"{key} (property)" if key in own else key] = value
        records.append(own)
    return records, [f"Lines and outlines are read as their centres: {shapes:,}."] if shapes else []


def point_of(geometry: Any) -> dict[str, str]:
    """A geometry's latitude and longitude; for an outline, such as a building's, the mean of its corners."""
    corners = dict.fromkeys(_corners(geometry.get("coordinates"))) if isinstance(geometry, dict) else {}
    if not corners:
        return {}
    longitude, latitude = next(iter(corners))
    if len(corners) > 1:
        try:
            longitude, latitude = (f"{fmean(map(float, axis)):.7f}" for axis in zip(*corners, strict=True))
        except ValueError, OverflowError:
            longitude = latitude = "an outline that is not made of numbers"
    return {"latitude": latitude, "longitude": longitude}


def _corners(coordinates: Any) -> Iterator[tuple[str, str]]:
    match coordinates:
        case [str(longitude), str(latitude), *_]:
            yield longitude, latitude
        case list():
            for part in coordinates:
                yield from _corners(part)
