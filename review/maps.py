"""Small maps as plain geometry, which a template draws as SVG. No tile or outline is fetched from anywhere."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from packs.pack import Pack

Point = tuple[float, float]  # latitude, longitude

KM_PER_DEGREE = 111.195
WIDTH, HEIGHT, MARGIN = 300, 220, 36
LEAST_KM, MOST_KM_FOR_NEIGHBOURS = 0.4, 8.0  # across the frame
BADGE_OFFSET = 19
LABEL_LENGTH, LETTER_WIDTH, LINE_HEIGHT = 20, 5.2, 12
SQUARES_ACROSS = 56


def point_in(values: Mapping[str, Any], pack: Pack) -> Point | None:
    numbers = [values.get(name) for kind in ("latitude", "longitude") for name in pack.fields_of(kind)[:1]]
    match numbers:
        case [float() | int() as latitude, float() | int() as longitude]:
            return latitude, longitude
    return None


def kilometres(one: Point, other: Point) -> float:
    north, east = (math.radians(other[axis] - one[axis]) for axis in (0, 1))
    narrowing = math.cos(math.radians(one[0])) * math.cos(math.radians(other[0]))
    chord = math.sin(north / 2) ** 2 + narrowing * math.sin(east / 2) ** 2
    return 2 * math.degrees(math.asin(math.sqrt(min(chord, 1)))) * KM_PER_DEGREE


def in_words(km: float) -> str:
    if km < 0.9995:
        return f"{km * 1000:.0f} m"
    return f"{round(km, 1):g} km" if km < 10 else f"{km:,.0f} km"


def distance(one: Point | None, other: Point | None) -> str:
    return in_words(kilometres(one, other)) if one and other else ""


@dataclass(frozen=True)
class Scale:
    label: str
    length: float

    @classmethod
    def within(cls, room: float, km_per_unit: float) -> Scale:
        """The longest round distance that fits."""
        power = 10.0 ** math.floor(math.log10(room * km_per_unit))
        km = max(step * power for step in (1, 2, 5) if step == 1 or step * power <= room * km_per_unit)
        return cls(in_words(km), round(km / km_per_unit, 1))


@dataclass(frozen=True)
class Spot:
    point: Point | None
    title: str
    symbol: str = ""  # a neighbour has none
    kind: str = ""
    subject: int = 0


@dataclass(frozen=True)
class Mark:
    spot: Spot
    x: float
    y: float
    label: str
    label_x: float
    label_y: float


@dataclass(frozen=True)
class Map:
    marks: list[Mark]
    neighbours: list[Mark]
    missing: list[Spot]
    scale: Scale
    outside_url: str
    description: str


def draw(spots: Sequence[Spot], neighbours: Sequence[Spot] = ()) -> Map | None:
    """It holds every spot that has a point, and the neighbours that fall inside. Those come nearest first."""
    placed = [(spot, spot.point) for spot in spots if spot.point]
    around = [(spot, spot.point) for spot in neighbours if spot.point]
    if not placed:
        return None
    first = placed[0][1]
    south, north, west, east = (edge(point[axis] for _, point in placed) for axis in (0, 1) for edge in (min, max))
    middle = (south + north) / 2, (west + east) / 2
    narrowing = max(math.cos(math.radians(middle[0])), 0.01)
    for_neighbours = min(
        max((2 * kilometres(middle, point) for _, point in around[:3]), default=0), MOST_KM_FOR_NEIGHBOURS
    )
    km_per_unit = max(
        max((north - south) * KM_PER_DEGREE, LEAST_KM, for_neighbours) / (HEIGHT - 2 * MARGIN),
        (east - west) * narrowing * KM_PER_DEGREE / (WIDTH - 2 * MARGIN),
    )

    def position(point: Point) -> tuple[float, float]:
        units = KM_PER_DEGREE / km_per_unit
        x, y = WIDTH / 2 + (point[1] - middle[1]) * narrowing * units, HEIGHT / 2 - (point[0] - middle[0]) * units
        return round(x, 1), round(y, 1)

    marks: list[Mark] = []
    for spot, point in placed:
        marks.append(_with_badge(spot, *position(point), marks))
    inside = [
        (spot, x, y)
        for spot, point in around
        for x, y in [position(point)]
        if 4 < x < WIDTH - 4 and 8 < y < HEIGHT - 24
    ]
    zoom = min(max(round(math.log2(156 / km_per_unit)) + 1, 3), 17)
    return Map(
        marks,
        _labelled(inside, marks),
        [spot for spot in spots if not spot.point],
        Scale.within(WIDTH / 3, km_per_unit),
        f"https://www.openstreetmap.org/?mlat={first[0]:.5f}&mlon={first[1]:.5f}#map={zoom}/{first[0]:.5f}/{first[1]:.5f}",
        " ".join(
            f"{spot.title} lies {distance(first, point)} from {placed[0][0].title}." for spot, point in placed[1:]
        ),
    )


def _with_badge(spot: Spot, x: float, y: float, earlier: list[Mark]) -> Mark:
    """The badge stands beside its dot, on the side with most room, so that points that coincide can be told apart."""
    taken = [place for mark in earlier for place in ((mark.x, mark.y), (mark.label_x, mark.label_y))]
    sides = [(x + BADGE_OFFSET * math.sin(turn), y - BADGE_OFFSET * math.cos(turn)) for turn in range(6)]
    best = max(sides, key=lambda side: min([BADGE_OFFSET * 1.5, *(math.dist(side, place) for place in taken)]))
    return Mark(spot, x, y, spot.symbol, round(best[0], 1), round(best[1], 1))


def _labelled(neighbours: list[tuple[Spot, float, float]], marks: list[Mark]) -> list[Mark]:
    """A neighbour's name is written where it covers nothing else."""
    taken = [(x - 11, x + 11, y) for m in marks for x, y in ((m.x, m.y), (m.label_x, m.label_y))]
    neighbours = [each for each in neighbours if all(math.dist(each[1:], (m.x, m.y)) > 6 for m in marks)]
    taken += [(x - 3, x + 3, y) for _, x, y in neighbours]
    labelled = []
    for spot, x, y in neighbours:
        label = spot.title if len(spot.title) <= LABEL_LENGTH else f"{spot.title[: LABEL_LENGTH - 1].rstrip()}…"
        length = len(label) * LETTER_WIDTH
        free = [
            start
            for start in (x + 6, x - 6 - length)
            if 2 < start < WIDTH - length - 2
            and not any(
                start < right and left < start + length and abs(y - at) < LINE_HEIGHT for left, right, at in taken
            )
        ]
        taken += [(start, start + length, y) for start in free[:1]]
        labelled.append(Mark(spot, x, y, label if free else "", round(free[0], 1) if free else x, round(y + 3.5, 1)))
    return labelled


@dataclass(frozen=True)
class Grid:
    """Squares over the land that two lists cover, numbered row by row from the north-west."""

    north: float
    west: float
    height: float  # of a square, in degrees
    width: float
    rows: int
    columns: int

    @classmethod
    def covering(cls, south: float, west: float, north: float, east: float) -> Grid:
        narrowing = max(math.cos(math.radians((south + north) / 2)), 0.01)
        height = max(north - south, (east - west) * narrowing, 0.01) / SQUARES_ACROSS
        width = height / narrowing
        rows, columns = math.ceil((north - south) / height) + 4, math.ceil((east - west) / width) + 4
        return cls(north + 2 * height, west - 2 * width, height, width, rows, columns)

    def square(self, latitude: float | None, longitude: float | None) -> int | None:
        if latitude is None or longitude is None:
            return None
        row, column = (self.north - latitude) // self.height, (longitude - self.west) // self.width
        return int(row * self.columns + column) if 0 <= row < self.rows and 0 <= column < self.columns else None
