"""The records worth comparing with a question: the union of the channels. No channel is evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from matching.engine.arrays import Floats, Ints, Mask
from matching.engine.comparisons.exact import HOLDERS, bare, phone_keys
from matching.engine.comparisons.point import NEIGHBOURS
from matching.engine.job import Encoder
from matching.engine.points import in_space, nearest
from matching.engine.rarity import counts_of
from matching.engine.rules import rules_of
from matching.engine.words import Role
from matching.find.gazetteer import Gazetteer
from matching.find.index import Index
from matching.find.vectors import Reading
from packs.lexicon import Lexicon
from packs.pack import Pack

Values = Mapping[str, Any]

K = {"vector": 12, "word": 8, "area": 6, "point": NEIGHBOURS, "nearby": 6, "identifier": HOLDERS + 1, "encoder": 8}
"""The most that each channel proposes: for each area level and each identifier, where there are several."""
CHANNELS = {
    "vector": "nearest spelling",
    "word": "shared rare word",
    "area": "nearest spelling in the area",
    "point": "nearest point",
    "nearby": "nearest spelling near the point",
    "identifier": "shared phone or code",
    "encoder": "nearest meaning",
}
LEAST = 0.15  # cosine
AROUND = 400  # records nearest to the point, among which spellings are sought
RARE = 200  # holders of a word, or a hundredth of the list if that is more


@dataclass(frozen=True)
class Retrieved:
    by_channel: dict[str, Ints]  # rows of the index
    filters: dict[str, str]  # the areas within which the channel `area` looked, by field
    fitting: Ints  # every record whose name has all of the question's, retrieved or not
    is_generic: bool  # the question has a name, and no word of it identifies

    @cached_property
    def rows(self) -> Ints:
        return np.unique(np.concatenate([np.empty(0, np.int32), *self.by_channel.values()]))

    def channels_of(self, row: int) -> list[str]:
        return [name for name, rows in self.by_channel.items() if row in rows]


def best(scores: Floats, count: int, least: float = LEAST, within: Mask | None = None) -> Ints:
    """Of equals, the first, which in an index depends on the records' content alone."""
    rows = np.flatnonzero(scores >= least if within is None else within & (scores >= least))
    rounded = scores[rows].round(4)
    if len(rows) > count:
        kept = rounded >= np.partition(rounded, -count)[-count]
        rows, rounded = rows[kept], rounded[kept]
    return rows[np.argsort(-rounded, kind="stable")[:count]]


class Retriever:
    def __init__(self, index: Index, pack: Pack, lexicon: Lexicon, encoder: Encoder | None) -> None:
        self.index, self.pack, self.encoder = index, pack, encoder
        self.rules, self.counts = rules_of(lexicon), counts_of(pack)
        self.counts.keep_at_hand()
        self.gazetteer = Gazetteer(index, pack.fields_of("area"), self.rules)
        self.point = [*pack.fields_of("latitude")[:1], *pack.fields_of("longitude")[:1]]
        self.given = [f.name for f in pack.fields if index.records[f.name].null_count() < index.records.height]
        self._holders = {field: self._holders_of(field) for field in identifier_fields(pack)}
        self._encoded = index.encoded.astype(np.float32) / 127
        self._located, self._places = self._usable_points()

    def _keys(self, field: str, texts: pl.Series) -> pl.Series:
        return phone_keys(texts) if self.pack.field(field).kind == "phone" else bare(texts)

    def _holders_of(self, field: str) -> pl.DataFrame:
        """Sorted by key. A list's ids may be the codes of its register."""
        columns = self.index.census.facts.get(f"columns of {field}", [field])
        parts = [self._keys(field, self.index.records[name]).to_frame("key").with_row_index("row") for name in columns]
        none = pl.DataFrame(schema={"row": pl.UInt32, "key": pl.String})
        return pl.concat([none, *parts]).drop_nulls().sort("key", "row").rechunk()

    def has_any(self, field: str) -> bool:
        return field in self.given or (field in self._holders and self._holders[field].height > 0)

    def holding(self, field: str, text: str) -> Ints:
        holders = self._holders[field]
        if holders.is_empty() or (key := self._keys(field, pl.Series([text]))[0]) is None:
            return np.empty(0, np.int32)
        some = holders.slice(holders["key"].search_sorted(key, "left"), K["identifier"])
        return np.array([row for row, found in some.rows() if found == key], np.int32)

    def _usable_points(self) -> tuple[Ints, Floats]:
        if len(self.point) < 2:
            return np.empty(0, np.int32), np.empty((0, 3))
        places = in_space(*(self.index.records[field].to_numpy() for field in self.point))
        located = np.flatnonzero(np.isfinite(places[:, 0]) & (self.index.census.by_record.get("point faults", 0) == 0))
        return located, np.asfortranarray(places[located], np.float32)

    def read(self, texts: list[str]) -> Reading:
        return Reading(pl.Series(texts, dtype=pl.String), self.rules, self.counts)

    def retrieve(self, question: Values) -> Retrieved:
        index, name = self.index, question.get(self.pack.label) or ""
        others = ";".join(question.get(field, "") for field in self.pack.fields_of("names"))
        reading = self.read([", ".join(question.get(field, "") for field in index.worded), name, others])
        (text, gram), (sounded, sound) = reading.grams(), reading.sounds()
        alike = index.names.cosines(gram[text == 1])
        if others.strip(";"):
            alike = np.maximum(alike, index.names.cosines(gram[text == 2]))
        fitting = index.names.having_all(gram[text == 1])
        alike[fitting] = np.maximum(alike[fitting], LEAST)  # however much more their names say
        by_words = index.words.cosines(sound[sounded == 0], max(RARE, index.census.size // 100))
        found = {"vector": best(alike, K["vector"]), "word": best(by_words, K["word"])}

        filters, in_areas = self._in_areas(question, alike)
        if filters:
            found["area"] = in_areas
        if len(self._located) and all(field in question for field in self.point):
            place = in_space(*(np.array([question[field]]) for field in self.point)).astype(np.float32)
            around = self._located[nearest(place[0], self._places, AROUND)[1]]
            found |= {"point": around[: K["point"]], "nearby": around[best(alike[around], K["nearby"])]}
        if held := [self.holding(field, question[field]) for field in self._holders if field in question]:
            found["identifier"] = np.concatenate(held)
        if self.encoder and index.encoder and name and index.census.size:
            found["encoder"] = best(self._encoded @ self.encoder.encode([name])[0], K["encoder"])
        is_generic = bool(name) and not reading.having(Role.IDENTIFYING)[1]
        return Retrieved(found, filters, fitting, is_generic)

    def _areas_of(self, question: Values) -> dict[str, str]:
        """By field, those of the question's areas that the list has."""
        gazetteer = self.gazetteer
        fields = [field for field in gazetteer.fields if field in question]
        names = map(gazetteer.nearest, gazetteer.names_of([question[field] for field in fields]))
        return {field: name for field, name in zip(fields, names, strict=True) if field in gazetteer.levels(name)}

    def within_areas(self, question: Values, rows: Ints) -> Ints:
        """Those of the rows that lie where the question says. A point says too much to go by names alone."""
        for field, name in self._areas_of(question).items():
            rows = rows[self.gazetteer.holds(field, name, rows)]
        return rows[:0] if len(self._located) and self.point[0] in question else rows

    def _in_areas(self, question: Values, alike: Floats) -> tuple[dict[str, str], Ints]:
        """Within each level that the list knows the question's area on, and within those above where they agree."""
        areas = self._areas_of(question)
        found: list[Ints] = [np.empty(0, np.int32)]
        rows = np.flatnonzero(alike > 0) if areas else found[0]
        scores, above = alike[rows], np.ones(len(rows), bool)
        for field, name in areas.items():
            within = self.gazetteer.holds(field, name, rows)
            above = within & above if (within & above).any() else within
            found.append(rows[best(scores, K["area"], 0, above)])
        return {field: question[field] for field in areas}, np.concatenate(found)


def email_fields(pack: Pack) -> list[str]:
    """Those that are compared as e-mail addresses, or are called so."""
    compared = {spec["field"] for spec in pack.comparisons if "email" in spec.get("by", ())}
    return [field.name for field in pack.fields if field.name in compared | {"email"}]


def code_fields(pack: Pack) -> list[str]:
    """Codes that single a record out, as a postcode does not."""
    return [field.name for field in pack.fields if field.kind == "code" and field.identifying]


def identifier_fields(pack: Pack) -> list[str]:
    return [*pack.fields_of("phone"), *code_fields(pack), *email_fields(pack)]
