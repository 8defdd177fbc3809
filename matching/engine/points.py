"""Points on the globe, and which of them cannot be believed."""

from enum import IntEnum

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints, Mask, Pairs, dense, join_keys, repeats, split_keys
from matching.engine.lists import Lists
from packs.pack import Pack

EARTH_KM = 6371.0
HALVINGS = 24
REGION_SIZED, DISTRICT_SIZED, WARD_SIZED = 9, 11, 15  # halvings that give squares of about 80, 20 and 1 km
CROWD = 10  # places of different names at one spot, from which it is a centroid or a default
STRAY_KM = 50.0  # a point nearer than this to the middle of its area is never a stray
STRAY_SPREADS = 5.0  # nor one within this many times the distance that holds three quarters of the area's points
STRAY_COMPANY = 3  # different far points of one area in one region, from which they are a town
STRAY_AMONG = 8  # points that an area needs before any is judged by the others


class Fault(IntEnum):
    NONE = 0
    PLACEHOLDER = 1
    SWAPPED = 2
    STRAY = 3
    CROWDED = 4


FAULTS = {
    Fault.PLACEHOLDER: "is 0,0 or not on the globe",
    Fault.SWAPPED: "has its latitude and longitude swapped",
    Fault.STRAY: "lies far outside its own area",
    Fault.CROWDED: "is shared by many different places",
}


def in_space(latitude: Floats, longitude: Floats) -> Floats:
    """Kilometres from the centre of the Earth, so that straight lines order points as the globe does."""
    up, around = np.radians(latitude), np.radians(longitude)
    return EARTH_KM * np.stack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)], axis=1)


def kilometres(one: Floats, other: Floats) -> Floats:
    gap = one - other
    return 2 * EARTH_KM * np.arcsin(np.minimum(np.sqrt(np.einsum("ij,ij->i", gap, gap)) / (2 * EARTH_KM), 1))


def nearest(place: Floats, places: Floats, count: int) -> tuple[Floats, Ints]:
    """The straight distances to the nearest places, and which they are. For one place, this is quicker than a tree."""
    squares = (places[:, 0] - place[0]) ** 2 + (places[:, 1] - place[1]) ** 2 + (places[:, 2] - place[2]) ** 2
    near = np.flatnonzero(squares <= (np.partition(squares, count)[count] if len(places) > count else np.inf))
    near = near[np.argsort(squares[near], kind="stable")[:count]]
    return np.sqrt(squares[near]), near


def stray_points(latitude: Floats, longitude: Floats, area: Ints) -> tuple[Mask, Mask]:
    """The points far from the others of their area, and those of them that would fit with their numbers swapped.

    A missing coordinate is NaN. Areas are numbers; the points of area -1 are judged as one group.
    """
    stray, swapped = np.zeros(len(area), bool), np.zeros(len(area), bool)
    at = np.flatnonzero(np.isfinite(latitude + longitude))
    places = in_space(latitude[at], longitude[at])
    frame = pl.DataFrame({"area": area[at], "x": places[:, 0], "y": places[:, 1], "z": places[:, 2]})
    middle = frame.select(pl.col("x", "y", "z").median().over("area")).to_numpy().reshape(-1, 3)
    away = kilometres(places, middle)
    spread = (pl.col("km").quantile(0.75, "lower") * STRAY_SPREADS).clip(STRAY_KM)
    limit = pl.when(pl.len() >= STRAY_AMONG).then(spread).otherwise(np.inf).over("area")
    limits = frame.with_columns(km=away).select(limit).to_series().to_numpy()
    far = away > limits
    fits = kilometres(in_space(longitude[at[far]], latitude[at[far]]), middle[far]) <= limits[far] / 2
    swapped[at[far]] = fits
    # A far point may simply be a far place: one with no area, or one among other places of its own area.
    square = dense(
        join_keys(area[at[far]], _curve(latitude[at[far]], longitude[at[far]]) >> 2 * (HALVINGS - REGION_SIZED))
    )
    spot = _spots(latitude[at[far]], longitude[at[far]])
    company = np.bincount(split_keys(np.unique(join_keys(square, spot)))[0])[square]
    stray[at[far]] = fits | ((area[at[far]] >= 0) & (company < STRAY_COMPANY))
    return stray, swapped


class Points:
    """Each record's point. One with a fault counts as missing, so it neither vetoes nor supports a pair."""

    def __init__(self, lists: Lists, pack: Pack, district: Ints, name: Ints, anchors: Pairs) -> None:
        fields = pack.fields_of("latitude")[0], pack.fields_of("longitude")[0]
        latitude, longitude = (lists.records[field].fill_null(np.nan).to_numpy().copy() for field in fields)
        placeholder = (np.abs(latitude) < 1e-3) & (np.abs(longitude) < 1e-3)
        placeholder |= (np.abs(latitude) > 90) | (np.abs(longitude) > 180)
        for field in filter(lists.has, pack.fields_of("dropped_point")):
            placeholder |= lists.records[field].is_not_null().to_numpy()
        latitude[placeholder] = np.nan
        given = np.isfinite(latitude + longitude)

        def faults() -> Ints:
            found = np.zeros(lists.count, np.int8)
            for rows in lists.sides.values():
                stray, swapped = stray_points(latitude[rows], longitude[rows], district[rows])
                fault = found[rows]
                fault[_crowded(latitude[rows], longitude[rows], name[rows])] = Fault.CROWDED
                fault[stray] = Fault.STRAY
                fault[swapped] = Fault.SWAPPED
            if _lists_are_swapped(latitude, longitude, anchors):
                found[given] = Fault.SWAPPED
            return found

        self.fault = lists.by_record("point faults", faults, of_question=Fault.NONE)
        self.fault[placeholder] = Fault.PLACEHOLDER
        self.usable: Mask = given & (self.fault == Fault.NONE)
        latitude[~self.usable] = np.nan
        self.places = in_space(latitude, longitude)
        self.curve = np.where(self.usable, _curve(latitude, longitude), -1)

    def squares(self, halvings: int) -> Ints:
        """By record, its square on a map that was halved this often both ways; -1 for none."""
        return self.curve >> 2 * (HALVINGS - halvings)

    def apart(self, a: Ints, b: Ints) -> Floats:
        return kilometres(self.places.take(a, axis=0), self.places.take(b, axis=0))


def _interleaved(numbers: Ints) -> Ints:
    """The bits spread out to every second place."""
    for shift, mask in (
        (16, 0x0000FFFF0000FFFF),
        (8, 0x00FF00FF00FF00FF),
        (4, 0x0F0F0F0F0F0F0F0F),
        (2, 0x3333333333333333),
        (1, 0x5555555555555555),
    ):
        numbers = (numbers | numbers << shift) & mask
    return numbers


def _curve(latitude: Floats, longitude: Floats) -> Ints:
    """Each point's place on a curve through the map, on which near points mostly sort together."""
    row, column = ((np.nan_to_num(d + 180) * (2**HALVINGS / 361)).astype(np.int64) for d in (latitude, longitude))
    return _interleaved(row) << 1 | _interleaved(column)


def _spots(latitude: Floats, longitude: Floats) -> Ints:
    return dense(join_keys(*(np.rint((degrees + 180) * 1e6).astype(np.int64) for degrees in (latitude, longitude))))


def _crowded(latitude: Floats, longitude: Floats, name: Ints) -> Ints:
    at = np.flatnonzero(np.isfinite(latitude + longitude))
    spot = _spots(latitude[at], longitude[at])
    busy = repeats(spot) >= CROWD
    names = np.bincount(split_keys(np.unique(join_keys(spot[busy], name[at[busy]] + 1)))[0], minlength=len(at))
    return at[(names[spot] >= CROWD) | (np.bincount(spot)[spot] >= 5 * CROWD)]


def _lists_are_swapped(latitude: Floats, longitude: Floats, anchors: Pairs) -> bool:
    """Whether most evident twins are far apart, and would be close with one list's two columns exchanged."""
    a, b = anchors
    one = in_space(latitude[a], longitude[a])
    given, turned = (kilometres(one, in_space(x[b], y[b])) for x, y in ((latitude, longitude), (longitude, latitude)))
    return bool(((given > STRAY_KM) & (turned < STRAY_KM / 5)).sum() * 2 > np.isfinite(given).sum())
