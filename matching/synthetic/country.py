"""A made-up country and the facilities that really stand in it."""

import math

import numpy as np
import polars as pl

from matching.synthetic.chance import Chance
from matching.synthetic.words import distinct_words, made_up_words, village_names

KM_PER_DEGREE = 111.195
CENTRE_LATITUDE, WEST_LONGITUDE = 6.0, 20.0
WARD_KM = 12.0
FACILITIES_PER_WARD = 6  # one to 24 square kilometres, about as in Nigeria
SPAN = 3  # a district is 3 wards across, and a region 3 districts

PUBLIC_TYPES = ["Health Post", "Primary Health Centre", "Dispensary", "Health Centre", "Health Clinic", "Maternity"]
PRIVATE_TYPES = ["Clinic", "Medical Centre", "Hospital", "Nursing Home", "Maternity Home", "Specialist Hospital"]
EVERYDAY_WORDS = (
    "Grace, Hope, Mercy, Unity, Faith, Good Shepherd, Royal, Life Care, Victory, Peace, Trinity, Crown, Sunrise, City, "
    "Saint Mary, Saint Luke, Saint Joseph, Holy Family, Divine, Star, New Era, Riverside, Hilltop, Family Care, "
    "Green Valley, Bethel, Crescent, Premier, Alpha, Good Health, Saint Anne, Cedar, Lakeside, Golden Gate, Harmony"
)
OWNERS = ["Mission", "Community", "Model", "Police", "Barracks", "Market", "Railway", "Prison", "College", "Estate"]
SIBLINGS = [("I", "II"), ("North", "South"), ("East", "West"), ("A", "B"), ("1", "2")]


def facilities(rng: np.random.Generator, count: int) -> pl.DataFrame:
    """A name comes in parts, `stem`, `type` and `qualifier`, so that each list can write it in its own way."""
    villages = _villages(rng, max(1, count * 3 // 2), math.ceil(count / FACILITIES_PER_WARD))
    chance = Chance(rng, count)
    homes = villages[chance.index(rng.lognormal(0, 0.8, villages.height))]
    village = pl.col("village")
    private, general = chance.of(0.2), chance.of(0.03)
    everyday = chance.pick(EVERYDAY_WORDS.split(", "), 0.6)
    private_stem = pl.when(chance.of(0.55)).then(everyday).otherwise(made_up_words(rng, count, short=0.4))
    places = homes.with_columns(
        stem=pl.when(general)
        .then(pl.when(chance.of(0.5)).then(village))
        .when(private)
        .then(pl.concat_str(private_stem, pl.when(chance.of(0.15)).then(village), separator=" ", ignore_nulls=True))
        .otherwise(village),
        type=pl.when(general)
        .then(pl.lit("General Hospital"))
        .when(private)
        .then(chance.pick(PRIVATE_TYPES, 1))
        .otherwise(chance.pick(PUBLIC_TYPES, 0.7)),
    )
    # A village's further facilities mostly say whose they are.
    further = ~pl.struct("home", "stem").is_first_distinct() & chance.of(0.7)
    owned = pl.concat_str("stem", chance.pick(OWNERS, 0.5), separator=" ")
    places = places.with_columns(stem=pl.when(further).then(owned).otherwise("stem"))
    return scatter(_with_siblings(places, chance), rng, 0.6).drop("home")


def scatter(places: pl.DataFrame, rng: np.random.Generator, km: float | np.ndarray) -> pl.DataFrame:
    """Move each point by a normal step on each axis."""
    steps = rng.normal(0, km, (2, places.height)) / KM_PER_DEGREE
    return places.with_columns(pl.col("latitude") + pl.Series(steps[0]), pl.col("longitude") + pl.Series(steps[1]))


def _villages(rng: np.random.Generator, count: int, wards: int) -> pl.DataFrame:
    """Wards are squares of a grid, nested in districts and regions. Some are far more crowded than others."""
    across = math.ceil(math.sqrt(wards))
    row, column = np.divmod(Chance(rng, count).index(rng.lognormal(0, 0.7, wards)), across)
    areas = {}
    for level, span in (("admin1", SPAN * SPAN), ("admin2", SPAN), ("admin3", 1)):
        squares = math.ceil(across / span)
        areas[level] = distinct_words(rng, squares * squares).gather(row // span * squares + column // span)
    degrees = min(WARD_KM / KM_PER_DEGREE, 120 / across)
    villages = pl.DataFrame(
        {
            **areas,
            "village": village_names(rng, count),
            "latitude": CENTRE_LATITUDE + (row + rng.random(count) - across / 2) * degrees,
            "longitude": WEST_LONGITUDE + (column + rng.random(count)) * degrees,
        }
    )
    seat = pl.col("admin3").is_first_distinct() & Chance(rng, count).of(0.6)
    return villages.with_columns(village=pl.when(seat).then("admin3").otherwise("village")).with_row_index("home")


def _with_siblings(places: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    """Turn some facilities into a twin of the one before, told apart only by I and II, or North and South."""
    position = np.arange(places.height)
    second = (position % 2 == 1) & (chance.rng.random(places.height) < 0.05)
    first = np.append(second[1:], False)
    kind = chance.index(np.ones(len(SIBLINGS)))[position - second]
    qualifiers = pl.Series([word for pair in SIBLINGS for word in pair]).gather(2 * kind + second)
    twinned = places.select(pl.all().gather(position - second))
    return twinned.with_columns(qualifier=pl.when(pl.Series(first | second)).then(qualifiers))
