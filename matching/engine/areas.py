"""Administrative areas: which levels of the two lists correspond, and which of their names mean the same."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from rapidfuzz import fuzz, process

from matching.engine.arrays import (
    Ints,
    Mask,
    Pairs,
    codes,
    components,
    dense,
    find,
    join_keys,
    lookup,
    padded,
    split_keys,
)
from matching.engine.habits import find_prefixes, without_prefixes
from matching.engine.lists import Lists
from matching.engine.rules import Rules
from matching.engine.text import ASIDE, fold, plain

NEAR_SPELLING = 82  # rapidfuzz's ratio
ALIAS_PAIRS = 3  # evident twins that must link two areas
ALIAS_SHARE = 0.3  # and their share of the twins of one of the two
BLOCKING_AGREEMENT = 0.85  # candidates are sought within the lowest level on which twins agree this often


class Agreement(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1  # different, and one of the two occurs nowhere in the other list
    ALSO_DIFFERENT = 2  # as was the level above
    NEAR = 3
    ALIAS = 4
    SAME = 5


def area_names(texts: pl.Series, rules: Rules, prefixes: list[str] | None = None) -> pl.Series:
    """Names without words such as "District", unless nothing else is left."""
    code, distinct = codes(texts)
    folded = fold(distinct)
    folded = without_prefixes(folded, find_prefixes(folded, rules) if prefixes is None else prefixes)
    left_out, meant = {*rules.area_words, *rules.fillers, ASIDE}, rules.qualifier_meanings
    names = [
        " ".join(meant.get(word, word) for word in text.split() if word not in left_out)
        for text in rules.rewrite(folded).to_list()
    ]
    if not all(names):
        names = [name or whole for name, whole in zip(names, plain(distinct).to_list(), strict=True)]
    return pl.Series([*(name or None for name in names), None], dtype=pl.String)[code]


@dataclass
class Column:
    """One area field of one list."""

    field: str
    rows: slice
    names: pl.Series
    path: Ints  # the same for records that agree here and on every level above; -1 for none


def _names_in(lists: Lists, rows: slice, field: str, rules: Rules) -> pl.Series:
    texts, census = lists.records[field][rows], lists.census
    if census and lists.is_excerpt:
        known, written = census.facts.get("area names", {}).get(field, {}), texts.to_list()
        if all(text is None or text in known for text in written):
            return pl.Series([known.get(text) for text in written], dtype=pl.String)
    names = area_names(texts, rules)
    if census and not lists.is_excerpt:
        pairs = pl.DataFrame({"written": texts, "name": names}).drop_nulls("written").unique().sort("written")
        census.facts.setdefault("area names", {})[field] = dict(pairs.iter_rows())
    return names


def columns_of(lists: Lists, rows: slice, fields: list[str], rules: Rules) -> list[Column | None]:
    columns: list[Column | None] = []
    path: Ints = np.zeros(rows.stop - rows.start, np.int32)
    for field in fields:
        if not lists.side_has(rows, field):
            columns.append(None)
            continue
        names = _names_in(lists, rows, field, rules)
        code = codes(names)[0]
        path = dense(join_keys(path, code + 1))
        columns.append(Column(field, rows, names, np.where(code < 0, -1, path)))
    return columns


def corresponding(
    first: list[Column | None], second: list[Column | None], may_shift: bool
) -> list[tuple[Column, Column]]:
    """Levels pair up by their number, unless the names show that one list starts lower than the other."""

    def shifted(by: int) -> list[tuple[Column, Column]]:
        pairs = zip(first[max(by, 0) :], second[max(-by, 0) :], strict=False)
        return [(one, other) for one, other in pairs if one and other]

    def overlap(by: int) -> float:
        sets = [(set(one.names.unique()) - {None}, set(other.names.unique()) - {None}) for one, other in shifted(by)]
        shares = [
            len(one & other) / len(one | other) for one, other in sets if len(one & other) > 1 or by == 0 < len(one)
        ]
        return sum(shares) * (2 if by == 0 else 1)

    shifts = sorted(range(1 - len(first), len(first)), key=abs) if may_shift else []
    return shifted(max(shifts, key=overlap, default=0))


@lru_cache(maxsize=16)
def listed_pairs(rules: Rules) -> list[pl.Series]:
    """The lexicon's aliases, and then the areas that it keeps apart. The two names of a pair follow each other."""
    return [
        area_names(pl.Series([text for pair in pairs for text in pair], dtype=pl.String), rules, prefixes=[])
        for pairs in (rules.area_aliases, rules.distinct_areas)
    ]


class Level:
    """One level on which two records' areas can be compared. Arrays are by record."""

    def __init__(self, lists: Lists, columns: tuple[Column, Column], term: str, rules: Rules) -> None:
        self.lists, self.columns, self.term = lists, columns, term
        one, other = columns
        self.name, self.names = codes(one.names if lists.single else pl.concat([one.names, other.names]))
        self.path = one.path if lists.single else np.append(one.path, other.path)
        self._texts = self.names.to_numpy()
        self._sizes = [np.bincount(self.name[c.rows] + 1, minlength=len(self.names) + 1)[1:] for c in columns]
        whole = lists.counted(f"records in {term}", self.names, self._sizes[1])
        if lists.is_excerpt:
            self._sizes = [whole, whole]
        self._in_both = (self._sizes[0] > 0) & (self._sizes[1] > 0)
        self._linked = self._in_both.copy()
        qualifiers = set(rules.qualifier_meanings.values())
        kept = [" ".join(sorted(word for word in name.split() if word in qualifiers)) for name in self._texts]
        self._qualifiers = codes(pl.Series([words or None for words in kept], dtype=pl.String))[0]
        self._listed, self._refused = map(self._keys, listed_pairs(rules))
        self._aliases: Ints = np.empty(0, np.int64)
        self.aliases: list[dict[str, Any]] = []

    def _keys(self, texts: pl.Series) -> Ints:
        if texts.is_empty():
            return np.empty(0, np.int64)
        found = lookup(texts, self.names).reshape(-1, 2)
        x, y = found[(found >= 0).all(axis=1)].T
        return np.unique(np.append(join_keys(x, y), join_keys(y, x)))

    def _by_name(self, x: Ints, y: Ints) -> Ints:
        distinct, inverse = np.unique(join_keys(x, y), return_inverse=True)
        x, y = split_keys(distinct)
        found = np.where(self._linked[x] & self._linked[y], Agreement.DIFFERENT, Agreement.UNKNOWN)
        one, other = self._qualifiers[x], self._qualifiers[y]
        may = ~(self._in_both[x] & self._in_both[y]) if not self.lists.single else np.full(len(x), True)
        at = np.flatnonzero(may & ((one == other) | (one < 0) | (other < 0)))
        texts = self._texts[x[at]], self._texts[y[at]]
        likeness = [
            process.cpdist(*texts, scorer=s, score_cutoff=NEAR_SPELLING) for s in (fuzz.ratio, fuzz.token_set_ratio)
        ]
        found[at[np.maximum(*likeness) > 0]] = Agreement.NEAR
        found[find(self._listed, distinct) >= 0] = Agreement.ALIAS
        found[find(self._refused, distinct) >= 0] = Agreement.DIFFERENT
        return found[inverse]

    def compare(self, a: Ints, b: Ints) -> Ints:
        """Each pair's Agreement, or -1 if a record has no area here."""
        x, y = self.name[a], self.name[b]
        found = np.where((x < 0) | (y < 0), -1, Agreement.SAME).astype(np.int8)
        at = np.flatnonzero((found >= 0) & (x != y))
        found[at] = self._by_name(x[at], y[at])
        found[at[find(self._aliases, join_keys(self.path[a[at]], self.path[b[at]])) >= 0]] = Agreement.ALIAS
        return found

    def crowd(self, a: Ints, b: Ints) -> Any:
        """The log of how many records a list has in the pair's area: the two lists' geometric mean."""
        return np.log(self._sizes[0][self.name[b if self.lists.is_excerpt else a]] * self._sizes[1][self.name[b]]) / 2

    def _sizes_of_paths(self, side: int) -> Ints:
        return np.bincount(self.columns[side].path + 1)[1:]

    def learn_aliases(self, anchors: Pairs) -> None:
        """Two areas, each within its own parents, are one if they hold many of each other's evident twins."""
        found = self.compare(*anchors)
        a, b = (records[found >= 0] for records in anchors)
        keys, first, support = np.unique(join_keys(self.path[a], self.path[b]), return_index=True, return_counts=True)
        x, y = split_keys(keys)
        fewer = np.minimum(np.bincount(x, support)[x], np.bincount(y, support)[y])
        a, b = a[first], b[first]
        smaller = np.minimum(self._sizes_of_paths(0)[x], self._sizes_of_paths(1)[y])
        usual = (
            smaller * support.sum() / max(min(self.lists.sizes), 1)
        )  # or an area that one list lacks would link by chance
        alias: Mask = (support >= ALIAS_PAIRS) & (support >= ALIAS_SHARE * np.maximum(fewer, usual / 2))
        alias &= (found[found >= 0][first] < Agreement.NEAR) & (
            find(self._refused, join_keys(self.name[a], self.name[b])) < 0
        )
        self._aliases = keys[alias]
        linked = alias | (found[found >= 0][first] >= Agreement.NEAR)
        self._links = self.name[a[linked]], self.name[b[linked]]
        self._linked[np.append(*self._links)] = True
        written = [
            self.lists.records[c.field].gather(rows[alias]) for c, rows in zip(self.columns, (a, b), strict=True)
        ]
        self.aliases = [
            dict(zip(self.lists.sides, names, strict=False)) | {"pairs": int(count)}
            for *names, count in zip(*written, support[alias], strict=True)
        ]

    def blocks(self) -> Ints:
        """By record, a number that areas with one meaning share; -1 for none."""
        x, y = (np.append(seen, listed) for seen, listed in zip(self._links, split_keys(self._listed), strict=True))
        return padded(components(x, y, len(self.names)))[self.name]


class Areas:
    def __init__(self, lists: Lists, fields: list[str], rules: Rules, anchors: Pairs) -> None:
        self.lists, self.fields = lists, fields
        self.columns = [columns_of(lists, rows, fields, rules) for rows in lists.sides.values()]
        pairs = corresponding(self.columns[0], self.columns[-1], may_shift=lists.census is None)
        self.levels = [Level(lists, pair, max((c.field for c in pair), key=fields.index), rules) for pair in pairs]
        self.blocks: Ints = np.full(lists.count, -1, np.int32)
        a, b = anchors
        for level in [] if lists.census else self.levels:  # only a run learns aliases and searches in blocks
            level.learn_aliases((a[:0], b[:0]) if lists.single else (a, b))
            found = level.compare(a, b)
            agreed = (found >= Agreement.NEAR).sum()
            if level is self.levels[0] or (
                level.term != fields[-1] and agreed >= BLOCKING_AGREEMENT * (found >= 0).sum()
            ):
                self.blocks = level.blocks()
            a, b = a[(found < 0) | (found >= Agreement.NEAR)], b[(found < 0) | (found >= Agreement.NEAR)]

    def own(self, fields: list[str]) -> Ints:
        """By record, a number for its lowest area among `fields`, within its own list; -1 for none."""
        own = np.full(self.lists.count, -1, np.int32)
        used = 0
        for column in [c for columns in self.columns for c in columns if c and c.field in fields]:
            own[column.rows] = np.where(column.path >= 0, column.path + used, own[column.rows])
            used += int(column.path.max()) + 1
        return own
