"""Coordinates, however they are written."""

import polars as pl

from matching.intake.values import rewrite, without_placeholders

NUMBER = r"\d+(?:\.\d+)?"
# Folded to NFKC and upper case, where º reads as O and ″ as two primes.
ANGLE = (
    rf"^(?<before>[NSEWO])?\s*(?<sign>[-+])?\s*(?<degrees>{NUMBER})(?:[°D:\s]+"
    rf"(?:(?<minutes>{NUMBER})(?:['M:\s]+(?:(?<seconds>{NUMBER})['\"\s]*)?)?)?)?(?<after>[NSEWO])?$"
)
MARKS = {"º": "°", "˚": "°", "′": "'", "’": "'", "‘": "'", "´": "'", "″": '"', "”": '"', "“": '"', "−": "-", "–": "-"}
LETTERS = {"latitude": ["N", "S"], "longitude": ["E", "W", "O"]}  # O is ouest and oeste
LIMITS = {"latitude": 90, "longitude": 180}

DECIMAL = r"[-+]?\d+(?:[.,]\d+)?°?"
SEXAGESIMAL = r"[-+]?\d+°[\d\s.,'\"]*[\d'\"]"
# The ways to write a point in one cell. The first that fits counts.
PAIRS = (
    r"^(?:SRID=4326;)?\s*POINT\s*Z?M?\s*\(\s*(?<longitude>[^\s)]+)\s+(?<latitude>[^\s)]+)[^)]*\)$",
    r"^(?:\{.*\"COORDINATES\"\s*:\s*)?\[\s*(?<longitude>[^\s,\[\]]+)\s*,\s*(?<latitude>[^\s,\[\]]+)[^\[\]]*\](?:.*\})?$",
    r"^(?<latitude>[^NSEWO]+[NS])[\s,;/]*(?<longitude>[^NSEWO]+[EWO])$",
    r"^(?<longitude>[^NSEWO]+[EWO])[\s,;/]*(?<latitude>[^NSEWO]+[NS])$",
    r"^(?<latitude>[NS][^NSEWO]+?)[\s,;/]*(?<longitude>[EWO][^NSEWO]+)$",
    r"^(?<longitude>[EWO][^NSEWO]+?)[\s,;/]*(?<latitude>[NS][^NSEWO]+)$",
    r"^(?:GEO:|\()?(?<latitude>[-+]?\d+\.\d+),(?<longitude>[-+]?\d+(?:\.\d+)?)(?:,[-\d.]+){0,2}\)?$",
    rf"^\(?(?<latitude>{DECIMAL})(?:\s*[;/]\s*|\s*,\s+|\s+)(?<longitude>{DECIMAL})(?:[\s,;]+{DECIMAL}){{0,2}}\)?$",
    rf"^(?<latitude>{SEXAGESIMAL})[\s,;/]+(?<longitude>{SEXAGESIMAL})$",
)


def _fold(cells: pl.Series) -> pl.Series:
    return cells.str.replace_many(MARKS).str.normalize("NFKC").str.to_uppercase()


def degrees(cells: pl.Series, axis: str) -> pl.Series:
    """Null for a cell that is not an angle, or whose hemisphere letter belongs to the other axis."""
    numbers = cells.cast(pl.Float64, strict=False)
    if numbers.null_count() > cells.null_count():
        numbers = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        unread = numbers.is_null() & cells.is_not_null()
        numbers = rewrite(numbers, unread, lambda _: _angles(cells.filter(unread), axis))
    return numbers.fill_nan(None)


def _angles(cells: pl.Series, axis: str) -> pl.Series:
    parts = _fold(cells).str.replace_all(",", ".", literal=True).str.extract_groups(ANGLE).struct.unnest()
    whole, minutes, seconds = (
        pl.col(name).cast(pl.Float64, strict=False) for name in ("degrees", "minutes", "seconds")
    )
    letter = pl.coalesce("before", "after")
    minus = pl.col("sign").eq_missing("-")
    sound = pl.all_horizontal(
        pl.col("before").is_null() | pl.col("after").is_null(),
        letter.is_null() | letter.is_in(LETTERS[axis]),
        ~(minus & letter.is_in(["N", "E"]).fill_null(False)),
        minutes.is_null() | ((minutes < 60) & (whole == whole.floor())),
        seconds.is_null() | (seconds <= 60),
    )
    size = (whole + minutes.fill_null(0) / 60 + seconds.fill_null(0) / 3600).round(9)
    signed = pl.when(minus | letter.is_in(["S", "W", "O"]).fill_null(False)).then(-size).otherwise(size)
    return parts.select(pl.when(sound).then(signed)).to_series()


def split_points(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The latitude and the longitude, as text. A cell that is not a pair is returned whole as the latitude."""
    cells = without_placeholders(cells)
    latitude, longitude = cells.clone(), cells.clear(len(cells))
    rest = pl.DataFrame({"cell": _fold(cells)}).with_row_index().drop_nulls()
    for pattern in PAIRS:
        parts = rest.with_columns(pl.col("cell").str.extract_groups(pattern).struct.unnest())
        found = parts.drop_nulls()
        if found.height:
            latitude.scatter(found["index"], found["latitude"].str.strip_chars())
            longitude.scatter(found["index"], found["longitude"].str.strip_chars())
            rest = rest.filter(parts["latitude"].is_null())
    return latitude, longitude


def looks_like_points(sample: pl.Series) -> bool:
    latitude, longitude = split_points(sample)
    return degrees(longitude, "longitude").count() > latitude.count() / 2


def read_points(latitude: pl.Series, longitude: pl.Series) -> pl.DataFrame:
    """The columns latitude, longitude, problem and dropped, which has two numbers that are no place, as written.

    A point is whole or null: half of one is of no use.
    """
    cells = {"latitude": latitude, "longitude": longitude}
    points = pl.DataFrame({axis: degrees(cells[axis], axis) for axis in cells})
    north, east = pl.col("latitude"), pl.col("longitude")
    usable = ((north.abs() <= 90) & (east.abs() <= 180) & ((north != 0) | (east != 0))).fill_null(False)
    unusable = points.select(~usable).to_series() & (latitude.is_not_null() | longitude.is_not_null())
    problems = rewrite(
        latitude.clear(len(latitude)),
        unusable,
        lambda _: _problems(points.filter(unusable), {axis: cells[axis].filter(unusable) for axis in cells}),
    )
    numbers = points.select(~usable & north.is_not_null() & east.is_not_null()).to_series()
    dropped = rewrite(latitude.clear(len(latitude)), numbers, lambda _: (latitude + ", " + longitude).filter(numbers))
    return points.select(pl.when(usable).then(pl.all())).with_columns(problem=problems, dropped=dropped)


def _problems(points: pl.DataFrame, cells: dict[str, pl.Series]) -> pl.Series:
    unread, outside, missing = [], [], []
    for axis, limit in LIMITS.items():
        cell, number = pl.lit(without_placeholders(cells[axis]).str.slice(0, 60)), pl.col(axis)
        unread.append(pl.when(number.is_null()).then(f'the {axis} "' + cell + '" cannot be read'))
        outside.append(pl.when(number.abs() > limit).then(f"the {axis} " + cell + f" is beyond {limit} degrees"))
        missing.append(pl.when(number.is_not_null()).then(pl.lit(f"it has only a {axis}")))
    origin = pl.when(pl.all_horizontal(pl.all() == 0)).then(pl.lit("0, 0 stands for an unknown place"))
    return points.select("The point is left out: " + pl.coalesce(*unread, *outside, origin, *missing) + ".").to_series()
