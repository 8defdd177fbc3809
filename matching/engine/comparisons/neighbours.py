"""Each record's nearest others, which are both candidates and the yardstick for a pair."""

from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from scipy import sparse

from matching.engine import search
from matching.engine.arrays import Ints, Pairs, codes, padded, split_keys
from matching.engine.candidates import pair_keys
from matching.engine.comparisons.base import Spec
from matching.engine.lists import Lists
from matching.engine.scene import Scene
from matching.engine.similarities import Values
from matching.engine.similarities.base import readable
from matching.engine.similarities.characters import grams, unspaced
from matching.engine.similarities.wording import listed
from packs.compared import Compared

NEAREST = 5
LEAST = 0.05
MOST_HOLDERS = 300
SHARERS = 3

_MADE: WeakKeyDictionary[Scene, dict[Hashable, dict[str, Any]]] = WeakKeyDictionary()


def once[T](scene: Scene, what: Hashable, make: Callable[[], T]) -> T:
    """Made for a scene by the first thread that asks, while the others wait."""
    slot = _MADE.setdefault(scene, {}).setdefault(what, {"lock": RLock()})
    with slot["lock"]:
        if "made" not in slot:
            slot["made"] = make()
    return cast(T, slot["made"])


def joined_text(records: pl.DataFrame, fields: tuple[str, ...]) -> pl.Series:
    cells = pl.concat_str(pl.col(fields).cast(pl.String), separator=", ", ignore_nulls=True)
    return records.select(cells).to_series().replace("", None)


def values_of(scene: Scene, fields: tuple[str, ...]) -> tuple[Ints, Values]:
    """By record, the number of its text in these fields, and those texts."""
    code, written = codes(joined_text(scene.lists.records, fields))
    return code, Values(readable(written), np.ones(len(written), np.int32), scene.rules, scene.counts, {})


def most_alike(scene: Scene, spec: Spec) -> Pairs:
    """From each list to the other, by words and runs of letters. Equal texts meet however common they are."""
    return once(scene, ("search", spec["field"]), lambda: _search(scene, spec))


def _search(scene: Scene, spec: Spec) -> Pairs:
    lists, (code, values) = scene.lists, values_of(scene, Compared.parse(spec["field"]).fields)
    if not (count := len(values.written)):
        return code[:0], code[:0]
    owner, word, words = listed(values.words)
    features = [grams(unspaced(values.text), 4), search.incidence(owner, word, (count, len(words) + 1))]
    by_value = sparse.hstack(features, format="csr")
    rows = np.flatnonzero(code >= 0)
    vectors = search.weighted(search.incidence(rows, code[rows], (lists.count, count)) @ by_value)
    vectors.sort_indices()
    ways = [lists]
    if not lists.single:
        ways.append(Lists(lists.records, lists.positions, dict(reversed(lists.sides.items()))))
    top = spec.get("nearest", NEAREST)
    found = [search.most_alike(way, vectors, top, LEAST, MOST_HOLDERS) for way in ways]
    found = [(a + way.first.start, b) for way, (a, b) in zip(ways, found, strict=True)]
    found.append(search.sharing_a_key(lists, padded(codes(values.text)[0])[code], [], SHARERS))
    return np.concatenate([a for a, _ in found]), np.concatenate([b for _, b in found])


def neighbours(scene: Scene) -> Pairs:
    """The pairs that the pack's first search finds, each once."""
    searches = [spec for spec in scene.pack.comparisons if spec["kind"] == "nearest"]
    a, b = most_alike(scene, searches[0] if searches else {"field": scene.pack.label})
    return split_keys(np.unique(pair_keys(a[a != b], b[a != b])))
