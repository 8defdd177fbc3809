"""Similarities of the marks that tell near twins apart: model codes, quantities, numbers and qualifiers."""

import re

import numpy as np
import polars as pl
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Prefix

from matching.engine import search
from matching.engine.arrays import Floats, Groups, Ints, codes, cross, largest
from matching.engine.similarities.base import Similarity, Values
from matching.engine.similarities.wording import listed
from packs.pack import common_data

NUMBER = r"[0-9]+(?:[.,][0-9]+)*"
MOST_CODES = 8  # of a value
SHORTEST_CODE = 4
WITHIN = 0.85  # one code stands inside the other value, as when a colour's letter is added


def _quantity_pattern() -> str:
    units = sorted((unit for sizes in common_data()["units"].values() for unit in sizes), key=len, reverse=True)
    return "({})[ -]?({})".format(NUMBER, "|".join(unit + r"\b" * unit[-1].isalpha() for unit in units))


def in_one_unit(texts: pl.Series) -> pl.Series:
    """With each mass in milligrams and each volume in millilitres, so that equal strengths are equal words."""
    kinds = [common_data()["units"][kind] for kind in ("mass", "volume")]
    units = {unit: (size, next(iter(sizes))) for sizes in kinds for unit, size in sizes.items()}
    pattern = rf"(?i)(^|[ (/])([0-9]+(?:\.[0-9]+)?) ?({'|'.join(units)})\b"

    def converted(found: re.Match[str]) -> str:
        size, unit = units.get(found[3].lower(), (1, found[3]))
        return f"{found[1]}{float(found[2]) * size:.10g} {unit}"

    rows = texts.str.contains(pattern).arg_true()
    return texts.clone().scatter(rows, [re.sub(pattern, converted, text) for text in texts.gather(rows)])


def _picked(words: pl.Series, marks: dict[str, str]) -> pl.Series:
    return words.list.eval(pl.element().filter(pl.element().is_in(list(marks))).replace(marks))


class Marks(Similarity):
    """Of the kinds of mark that both values have, the share in which they have a mark in common."""

    floor = 0.0

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.found = self.marks()
        owner, mark, texts = listed(self.found)
        kind, kinds = codes(texts.str.extract("^([^=]*)"))
        self.has = search.incidence(owner, mark, (len(self.found), len(texts) + 1))
        self.kind_of = search.incidence(np.arange(len(texts)), kind, (len(texts) + 1, len(kinds) + 1))
        self.kinds = self.has @ self.kind_of

    def marks(self) -> pl.Series:
        """A list for each value, of texts written kind=mark."""
        raise NotImplementedError

    def keys(self) -> pl.Series:
        return self.found.list.sort().list.join(" ")

    def between(self, x: Ints, y: Ints) -> Floats:
        agreeing = (self.has[x].multiply(self.has[y]) @ self.kind_of).getnnz(axis=1)
        compared = self.kinds[x].multiply(self.kinds[y]).getnnz(axis=1)
        return np.where(compared > 0, agreeing / np.maximum(compared, 1), np.nan)


class Quantities(Marks):
    """Amounts with units, converted, so that 0.5 g is 500 mg."""

    label = "quantities"
    phrases = {0.0: "The quantities differ", 1.0: "The quantities agree"}

    def marks(self) -> pl.Series:
        pattern, units = _quantity_pattern(), common_data()["units"]
        kinds = {unit: kind for kind, sizes in units.items() for unit in sizes}
        sizes = {unit: float(size) for sizes in units.values() for unit, size in sizes.items()}
        amount = pl.element().str.extract(pattern, 1).str.replace_all(r",([0-9]{3})\b", "$1").str.replace(",", ".")
        unit = pl.element().str.extract(pattern, 2)
        size = amount.cast(pl.Float64, strict=False) * unit.replace_strict(sizes, default=None, return_dtype=pl.Float64)
        found = self.values.written.str.to_lowercase().str.extract_all(rf"\b{pattern}")
        return found.list.eval((unit.replace(kinds) + "=" + size.round(6).cast(pl.String)).drop_nulls())


class Numbers(Marks):
    """Short numbers, such as versions, years and sizes: the share of the value with fewer that the other has too."""

    label = "numbers"

    def marks(self) -> pl.Series:
        return self.values.words.list.eval(pl.element().filter(pl.element().str.contains("^[1-9][0-9]{0,3}$")))

    def between(self, x: Ints, y: Ints) -> Floats:
        counts = np.diff(self.has.indptr)
        return search.cosines(self.has, x, y) / np.maximum(np.minimum(counts[x], counts[y]), 1)


class Qualifiers(Marks):
    """The lexicon's qualifiers, such as North against South, or II against III."""

    label = "qualifiers"

    def marks(self) -> pl.Series:
        marks = {meaning: f"{kind}={meaning}" for kind, meaning in self.values.rules.qualifiers.values()}
        return _picked(self.values.words, marks)


class Kinds(Marks):
    """The lexicon's generic words, such as Street against Place. In "St Anne's Road" only the last is one."""

    label, against, says_little = "kinds", 0.0, True
    phrases = {0.0: "They are of different kinds"}

    def marks(self) -> pl.Series:
        words, marks = self.values.words, {word: f"kind={word}" for word in self.values.rules.generic}
        later = _picked(words.list.slice(1), marks)
        return later.zip_with(later.list.len() > 0, _picked(words, marks))


class Variants(Marks):
    """Words that name one variant of a product among several: its colour, its size, its form, its edition."""

    label, says_little = "variants", True
    phrases = dict.fromkeys((0.0, 0.333, 0.5, 0.667), "They name different colours, sizes, forms or editions")
    section = "variants"

    def marks(self) -> pl.Series:
        kinds = common_data()[self.section].items()
        marks = {word: f"{kind}={same.split()[0]}" for kind, some in kinds for same in some for word in same.split()}
        return _picked(self.values.words, marks)


class Conditions(Variants):
    """0 where only one is marked as an upgrade, refurbished or the like, since a name seldom leaves that out."""

    label, section = "conditions", "conditions"
    phrases = {0.0: "Only one is marked as an upgrade, a bundle, refurbished or the like"}

    def between(self, x: Ints, y: Ints) -> Floats:
        one, other = self.kinds[x].sign(), self.kinds[y].sign()
        return np.where((one + other).getnnz(axis=1) > 0, (one != other).getnnz(axis=1) == 0, np.nan)


class ModelCodes(Similarity):
    """How well the best two codes agree, whatever their punctuation. A code that many records have counts for less."""

    label, floor, against = "model codes", 0.0, 1.5
    phrases = {1.0: "Both have the same model code", WITHIN: "One has the other's model code, written otherwise"}

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        lower, word = values.written.str.to_lowercase(), pl.element()
        pieces = lower.str.extract_all(r"[a-z0-9]+(?:[-/.][a-z0-9]+)*")
        pieces = pieces.list.eval(
            word.filter(word.str.contains("[0-9]") & ~word.str.contains(f"^{_quantity_pattern()}$"))
        )
        pieces = pieces.list.eval(word.str.replace_all("[^a-z0-9]", ""))
        pieces = pieces.list.eval(word.filter(word.str.len_bytes() >= SHORTEST_CODE + word.str.contains("^[0-9]+$")))
        owner, self.code, texts = listed(pieces.list.head(MOST_CODES))
        self.groups = Groups.of(owner, len(pieces))
        self.texts, self.lengths = texts.to_numpy(), texts.str.len_bytes().to_numpy()
        whole = lower.str.replace_all("[^a-z0-9]", "")
        self.whole, self.whole_lengths = whole.to_numpy(), whole.str.len_bytes().to_numpy()
        holders = values.counted("codes", texts, np.bincount(self.code, minlength=len(texts)))
        self.rarity = values.rarity(holders.astype(np.float64)) / np.sqrt(np.maximum(holders / 3, 1))

    def measure(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        groups, count = self.groups, len(x)
        pair, row, column = cross(groups.sizes[x], groups.sizes[y])
        one, other = self.code[groups.starts[x][pair] + row], self.code[groups.starts[y][pair] + column]
        start = process.cpdist(self.texts[one], self.texts[other], scorer=Prefix.similarity, dtype=np.int32)
        close = np.where(one == other, 1, WITHIN * 0.9 * start / np.maximum(self.lengths[one], self.lengths[other]))
        alike = largest(pair, close, count)
        worth = largest(pair, (one == other) * self.rarity[one], count)
        for mine, theirs in ((x, y), (y, x)):
            owner, token = groups.items(mine)
            code = self.code[token]
            whole = self.whole[theirs[owner]]
            fits = process.cpdist(self.texts[code], whole, scorer=fuzz.partial_ratio, score_cutoff=100, dtype=np.uint8)
            within = WITHIN * (fits > 0) * (self.whole_lengths[theirs[owner]] >= self.lengths[code])
            alike = np.maximum(alike, largest(owner, within, count))
            worth = np.maximum(worth, largest(owner, within * self.rarity[code], count))
        known = np.where((alike > 0) | (np.minimum(groups.sizes[x], groups.sizes[y]) > 0), 1, np.nan)
        return known * alike, known * worth

    def between(self, x: Ints, y: Ints) -> Floats:
        return self.measure(x, y)[0]
