"""How two registers write down the same facilities: one with care, and one as such lists usually are."""

import numpy as np
import polars as pl

from matching.synthetic.chance import Chance
from matching.synthetic.country import PUBLIC_TYPES, scatter
from matching.synthetic.words import made_up_words

SHORT_TYPES = {
    "Health Post": "HP",
    "Primary Health Centre": "PHC",
    "Dispensary": "Disp.",
    "Health Centre": "HC",
    "General Hospital": "Gen. Hosp.",
    "Specialist Hospital": "Specialist Hosp",
    "Hospital": "Hosp.",
    "Medical Centre": "Med. Centre",
    "Maternity": "Mat.",
}
SAME_QUALIFIERS = {"I": "1", "II": "2", "1": "I", "2": "II"}
# A slip of the finger or of the ear: its share of the names, what it finds, and what it leaves.
SLIPS = (
    (0.03, r"^(\w{3,4})(\w)(\w)", "${1}${3}${2}"),
    (0.03, r"^(\w{3,})\w(\w{2})", "${1}${2}"),
    (0.03, r"([aeiou])([lmnrst])", "${1}${2}${2}"),
    (0.04, r"(\w{2})u", "${1}o"),
    (0.04, r"(\w{2})i", "${1}e"),
    (0.03, r"(\w)l", "${1}r"),
    (0.15, r"mb", "nb"),
    (0.10, r" ", "-"),
    (0.60, r"^Saint ", "St. "),
)


def careful(places: pl.DataFrame, rng: np.random.Generator) -> pl.DataFrame:
    chance = Chance(rng, places.height)
    named = places.with_columns(name=_spaced("stem", "type", "qualifier"))
    return _without_points(scatter(named, rng, 0.02), chance.of(0.02))


def careless(places: pl.DataFrame, rng: np.random.Generator) -> pl.DataFrame:
    chance = Chance(rng, places.height)
    return _points(_areas(_names(places, chance), chance), chance)


def _spaced(*parts: str | pl.Expr) -> pl.Expr:
    return pl.concat_str(parts, separator=" ", ignore_nulls=True)


def _names(places: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    stem, kind = pl.col("stem"), pl.col("type")
    other_type = pl.when(kind.is_in(PUBLIC_TYPES)).then(chance.pick(PUBLIC_TYPES, 0.7)).otherwise(kind)
    places = places.with_columns(chance.sometimes(0.12, other_type, "type")).with_columns(written=kind)
    changes = [
        chance.sometimes(0.015, made_up_words(chance.rng, chance.size), "stem"),
        chance.sometimes(0.04, stem.str.extract(r"^(\w{6,})").fill_null(stem), "stem"),
        chance.sometimes(0.15, stem.str.replace(" ", "").str.to_titlecase(), "stem"),
        *(chance.sometimes(share, stem.str.replace(found, left), "stem") for share, found, left in SLIPS),
        chance.sometimes(0.3, kind.replace(SHORT_TYPES), "written"),
        chance.sometimes(0.4, pl.col("written").str.replace("Centre", "Center"), "written"),
        chance.sometimes(0.05, pl.when(stem.is_null()).then("written"), "written"),
        chance.sometimes(0.3, pl.col("qualifier").replace(SAME_QUALIFIERS), "qualifier"),
        chance.sometimes(0.2, None, "qualifier"),
        _spaced("stem", "written", "qualifier").alias("name"),
        chance.sometimes(0.12, _spaced("written", "stem", "qualifier"), "name"),
        chance.sometimes(0.04, pl.format("{} ({})", "name", "admin3"), "name"),
        chance.sometimes(0.12, pl.col("name").str.to_uppercase(), "name"),
        chance.sometimes(0.02, pl.col("name").str.to_lowercase(), "name"),
        chance.sometimes(0.08, None, "type"),
    ]
    for change in changes:
        places = places.with_columns(change)
    return places


def _areas(places: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    """A renamed district is renamed in all of its records. A wrong ward is another of the same district."""
    districts = places["admin2"].unique().sort()
    renamed = districts.filter(chance.rng.random(len(districts)) < 0.12)
    new_names = made_up_words(chance.rng, len(renamed))
    places = places.with_columns(
        pl.col("admin2").replace(renamed, new_names),
        chance.sometimes(0.08, pl.col("admin3").reverse().over("admin2"), "admin3"),
    )
    return places.with_columns(pl.col("admin2") + " District", chance.sometimes(0.12, None, "admin3"))


def _points(places: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    """Most were taken at the door, some in the village or from a map, and a few are simply wrong."""
    km = np.array([0.05, 0.5, 3.0, 25.0])[chance.index(np.array([0.62, 0.24, 0.10, 0.04]))]
    places = scatter(places, chance.rng, km)
    at_centre, rounded, swapped = chance.of(0.02), chance.of(0.04), chance.of(0.004)
    places = places.with_columns(
        pl.when(swapped)
        .then(other)
        .when(at_centre)
        .then(pl.col(axis).median().over("admin2"))
        .when(rounded)
        .then(pl.col(axis).round(2))
        .otherwise(axis)
        .alias(axis)
        for axis, other in (("latitude", "longitude"), ("longitude", "latitude"))
    )
    return _without_points(places, chance.of(0.12) | (pl.col("latitude").abs() > 90))


def _without_points(places: pl.DataFrame, where: pl.Expr) -> pl.DataFrame:
    return places.with_columns(pl.when(~where).then(pl.col("latitude", "longitude").round(5)))
