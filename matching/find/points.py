"""A point in free text."""

import re

import polars as pl

from matching.find.patterns import without
from matching.intake.points import LIMITS, degrees

_SEXAGESIMAL = r"(?:\.\d+)?\s?[°º](?:\s?\d{1,2}(?:\.\d+)?['′’](?:\s?\d{1,2}(?:\.\d+)?(?:[\"″”]|''))?)?"
_NUMBER = rf"[-+−]?\d{{1,3}}(?:{_SEXAGESIMAL}|\.\d+)"
_ANGLE = rf"(?:[NSEW]\s?{_NUMBER}|{_NUMBER}(?:\s?[NSEW]\b)?)"
_AXIS = r"(?i:lat(?:itude)?|lng|lon(?:g(?:itude)?)?)\b[\s.:=]{0,3}"
_POINT = re.compile(
    rf"(?<!\w)(?:(?i:gps|geo|coordinates|location)[\s:=]{{0,3}})?(?P<wkt>POINT\s?)?\(?"
    rf"(?P<axis>{_AXIS})?(?<![\d.])(?P<first>{_ANGLE})[\s,;/]{{1,3}}(?:{_AXIS})?(?P<second>{_ANGLE})(?!\w|\.\d)\)?"
)


def angle(text: str, axis: str) -> float | None:
    found = degrees(pl.Series([text.strip()]), axis)[0]
    return found if found is not None and abs(found) <= LIMITS[axis] else None


def first_point(text: str) -> tuple[tuple[float, float] | None, str]:
    """Its latitude and longitude, and the text without it."""
    for found in _POINT.finditer(text):
        north, east = found["first"], found["second"]
        if found["wkt"] or re.match("(?i)l[on]", found["axis"] or "") or re.search("[EW]", north):
            north, east = east, north
        latitude, longitude = angle(north, "latitude"), angle(east, "longitude")
        if latitude is not None and longitude is not None:
            return (latitude, longitude), without(text, *found.span())
    return None, text
