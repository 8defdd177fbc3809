"""The areas that a list names, and which records lie in each."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from rapidfuzz import fuzz, process

from matching.engine.areas import NEAR_SPELLING, area_names, listed_pairs
from matching.engine.arrays import Ints, Mask, codes, renamed
from matching.engine.rules import Rules
from matching.find.index import Index

SHORTEST_MISSPELT = 5  # letters


class Gazetteer:
    """An area is known by its name as the engine compares it: “Gwale LGA” is "gwale"."""

    def __init__(self, index: Index, fields: list[str], rules: Rules) -> None:
        self.rules = rules
        by_field = index.census.facts.get("area names", {})
        self._names: dict[str, Mapping[str, str]] = {field: by_field[field] for field in fields if field in by_field}
        self.fields = list(self._names)  # from the widest down
        self._of_record: dict[str, Ints] = {}
        self._number: dict[str, dict[str, int]] = {}
        self._written: dict[str, dict[str, str]] = {}
        aliases = listed_pairs(rules)[0].to_list()
        for field, names in self._names.items():
            self._of_record[field], distinct = codes(renamed(index.records[field], names))
            number = self._number[field] = {name: n for n, name in enumerate(distinct)}
            self._written[field] = {name: text for text, name in sorted(names.items(), reverse=True)}
            for one, other in zip(aliases[::2], aliases[1::2], strict=True):
                for alias, name in ((one, other), (other, one)):
                    if name in number:
                        number.setdefault(alias, number[name])
        paths = pl.DataFrame(self._of_record)
        self._one_of_each = (
            paths.with_row_index().unique(self.fields)["index"].to_numpy() if self.fields else np.arange(0)
        )
        self._all = sorted({name for names in self._number.values() for name in names})
        self._known = {text: name for names in self._names.values() for text, name in names.items()}

    def names_of(self, texts: list[str]) -> list[str]:
        if all(text in self._known for text in texts):
            return [self._known[text] or "" for text in texts]
        names = area_names(pl.Series(texts, dtype=pl.String), self.rules, prefixes=[])
        return [self._known.get(text) or name or "" for text, name in zip(texts, names.to_list(), strict=True)]

    def levels(self, name: str) -> list[str]:
        return [field for field in self.fields if name in self._number[field]]

    def nearest(self, name: str) -> str:
        """The name itself if the list has it, or else a near spelling that it has, or else ""."""
        if self.levels(name):
            return name
        if len(name) < SHORTEST_MISSPELT:
            return ""
        found = process.extractOne(name, self._all, scorer=fuzz.ratio, score_cutoff=NEAR_SPELLING)
        return found[0] if found else ""

    def written(self, field: str, name: str) -> str | None:
        """As the list writes it."""
        return self._written[field].get(name)

    def holds(self, field: str, name: str, rows: Ints | slice = slice(None)) -> Mask:
        return np.asarray(self._of_record[field][rows] == self._number[field].get(name, -2))

    def has_path(self, names: Mapping[str, str]) -> bool:
        """Whether some record lies in all of these areas, which are given by field."""
        return bool(np.all([self.holds(field, name, self._one_of_each) for field, name in names.items()], axis=0).any())
