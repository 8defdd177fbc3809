"""Similarities of numbers, dates and points."""

import numpy as np
import polars as pl
from rapidfuzz import process
from rapidfuzz.distance import OSA

from matching.engine.arrays import Floats, Ints
from matching.engine.similarities.base import Similarity, Values

EARTH_KM = 6371.0088
DATE_FORMATS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
EXCHANGED, ONE_SLIP, SAME_YEAR, TWO_SLIPS = 0.85, 0.7, 0.5, 0.25


def as_numbers(texts: pl.Series) -> Floats:
    """The first number in each text. A comma before exactly three digits parts thousands; any other is decimal."""
    found = texts.str.extract(r"(-?(?:[0-9]{1,3}(?: [0-9]{3})+|[0-9]*)[0-9.,]*[0-9])")
    continental = found.str.contains(r",([0-9]{1,2}|[0-9]{4,})$|^-?0,|\..*\.")
    bare = (
        found.str.replace_all("[. ]", "").str.replace(",", ".").zip_with(continental, found.str.replace_all("[, ]", ""))
    )
    return bare.cast(pl.Float64, strict=False).to_numpy()


class Euclidean(Similarity):
    """1 / (1 + the difference in units of `scale`), which is by default a tenth of the values' standard deviation."""

    label, floor = "difference", 0.1

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.numbers = as_numbers(values.written)
        known = self.numbers[np.isfinite(self.numbers)]
        spread = float(known.std()) / 10 if len(known) > 2 else 0
        self.scale = values.options.get("scale") or spread or 1

    def keys(self) -> pl.Series:
        return pl.Series((self.numbers / self.scale).round() + 0).cast(pl.String)

    def apart(self, x: Ints, y: Ints) -> Floats:
        return np.abs(self.numbers[x] - self.numbers[y]) / self.scale

    def between(self, x: Ints, y: Ints) -> Floats:
        return 1 / (1 + self.apart(x, y))


class Gaussian(Euclidean):
    def between(self, x: Ints, y: Ints) -> Floats:
        return np.exp(-(self.apart(x, y) ** 2) / 2)


class Ratio(Euclidean):
    """The smaller amount as a share of the larger. An amount of 0 is taken as unknown."""

    label, floor, against = "ratio", 0.3, 1.5

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.amounts = np.where(self.numbers > 0, self.numbers, np.nan)
        self.usual = 1.0  # the ratio of the first amount to the second that counts as agreement

    def between(self, x: Ints, y: Ints) -> Floats:
        one, other = self.amounts[x], self.amounts[y] * self.usual
        return np.minimum(one, other) / np.maximum(one, other)


class Distance(Similarity):
    """For `latitude+longitude`: a half at `scale` kilometres, 0.2 by default."""

    label, floor = "nearness", 0.05

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        halves = values.written.str.extract_groups(r"^\s*([-+.0-9e]+)[ ,;]+([-+.0-9e]+)\s*$").struct.unnest()
        north, east = (np.radians(half.cast(pl.Float64, strict=False).to_numpy()) for half in halves)
        usable = (np.abs(north) <= np.pi / 2) & (np.abs(east) <= np.pi) & ((north != 0) | (east != 0))
        places = np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], axis=1)
        self.places = np.where(usable[:, None], places, np.nan) * EARTH_KM / values.options.get("scale", 0.2)

    def keys(self) -> pl.Series:
        cells = pl.DataFrame((self.places / 2).round() + 0, orient="row")
        return cells.select(pl.concat_str(pl.all(), separator=" ")).to_series()

    def between(self, x: Ints, y: Ints) -> Floats:
        return 1 / (1 + ((self.places[x] - self.places[y]) ** 2).sum(axis=1))


class Date(Similarity):
    """Dates in any usual format, allowing for slips of the pen, an exchanged day and month, and a bare year.

    With `scale`, dates that many days apart are also half alike.
    """

    label, floor, against, refits = "date", 0.0, 3.0, True
    phrases = {
        EXCHANGED: "The day and the month are exchanged",
        ONE_SLIP: "They are one slip apart",
        SAME_YEAR: "The year agrees",
        TWO_SLIPS: "They are two slips apart",
    }

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        text = values.written.str.replace(r"[T ][0-9]{1,2}:[0-9]{2}.*", "").str.replace(r"([0-9])(st|nd|rd|th)", "$1")
        text = text.str.replace(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", "$1 $2 $3").str.extract_all(r"\w+").list.join(" ")
        readings = pl.DataFrame({form: text.str.to_date(form, strict=False) for form in DATE_FORMATS})
        dates = readings.select(
            pl.coalesce(pl.when(pl.col(f).dt.year() > 999).then(f) for f in DATE_FORMATS)
        ).to_series()
        self.digits = dates.dt.to_string("%Y%m%d").fill_null(text.str.replace_all("[^0-9]", ""))
        self.exchanged = dates.dt.to_string("%Y%d%m").fill_null("").to_numpy()
        self.days = dates.cast(pl.Int32).cast(pl.Float64).to_numpy()
        self.texts, self.years = self.digits.to_numpy(), self.digits.str.head(4).to_numpy()
        self.lengths = self.digits.str.len_bytes().to_numpy()

    def keys(self) -> pl.Series:
        return self.digits

    def between(self, x: Ints, y: Ints) -> Floats:
        slips = process.cpdist(self.texts[x], self.texts[y], scorer=OSA.distance, dtype=np.int32)
        shorter = np.minimum(self.lengths[x], self.lengths[y])
        full, same_year = shorter > 4, self.years[x] == self.years[y]
        cases = [
            slips == 0,
            self.exchanged[x] == self.texts[y],
            full & (slips == 1),
            ~full & same_year,
            full & (slips == 2),
        ]
        alike = np.select(cases, [1, EXCHANGED, ONE_SLIP, SAME_YEAR, TWO_SLIPS], 0)
        if scale := self.values.options.get("scale"):
            alike = np.fmax(alike, 1 / (1 + np.abs(self.days[x] - self.days[y]) / scale))
        return np.where(shorter < 4, np.nan, alike)
