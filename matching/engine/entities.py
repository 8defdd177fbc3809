"""Within one list, matches become entities, and no chain may join records that are kept apart."""

from collections.abc import Callable

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask, Pairs, components, dense, find, join_keys, pairs_within
from matching.engine.candidates import pair_keys
from matching.engine.decision import MATCH, NO_MATCH, REVIEW, Decided, Pairing, best_for

LARGEST = 100  # records; a longer chain is not believed, since checking it pair by pair would take too long
CLOSE = 1.0  # log-odds within which a record fits two entities equally well


def _grow(a: Ints, b: Ints, score: Floats, apart: Pairs, entity: Ints) -> Ints:
    """Join entities along their best links, round by round, unless that would join a pair that is apart."""
    while True:
        x, y = entity[a], entity[b]
        forbidden = np.unique(pair_keys(entity[apart[0]], entity[apart[1]]))
        open_ = (x != y) & (find(forbidden, pair_keys(x, y)) < 0)
        if not open_.any():
            return entity
        a, b, score, x, y = (column[open_] for column in (a, b, score, x, y))
        rank = np.argsort(np.argsort(-score, kind="stable")).astype(np.float64)
        mutual = best_for(np.append(x, y), -np.append(rank, rank)).reshape(2, -1).all(axis=0)
        entity = components(x[mutual], y[mutual], len(entity))[entity]


def _torn(a: Ints, b: Ints, score: Floats, entity: Ints) -> Mask:
    """By record, whether a link that was cut is about as good as the best that it kept."""
    kept, cut = np.full((2, len(entity)), -np.inf)
    inside = entity[a] == entity[b]
    for records in (a, b):
        np.maximum.at(kept, records[inside], score[inside])
        np.maximum.at(cut, records[~inside], score[~inside])
    return np.isfinite(cut) & (cut > kept - CLOSE)


def form_entities(pairs: Pairing, decided: Decided, count: int, conflicts: Callable[[Ints, Ints], Mask]) -> None:
    """Change the decisions so that the matches connect exactly the entities."""
    said = pairs.verdict > 0
    settled = components(pairs.a[said], pairs.b[said], count)
    links = np.flatnonzero((decided.decision == MATCH) & ~said)
    chain = components(np.append(pairs.a[links], pairs.a[said]), np.append(pairs.b[links], pairs.b[said]), count)
    too_long = np.bincount(chain)[chain] > LARGEST
    links = links[~too_long[pairs.a[links]]]
    x, y = pairs_within(np.where(too_long, np.arange(count), chain))
    refused = find(join_keys(pairs.a, pairs.b)[pairs.verdict < 0], join_keys(x, y)) >= 0
    clash = (refused | conflicts(x, y)) & (settled[x] != settled[y])
    apart = x[clash], y[clash]

    troubled = np.isin(chain, chain[apart[0]])
    start = np.where(troubled | too_long, settled, chain)
    links = links[troubled[pairs.a[links]]]
    a, b, score = pairs.a[links], pairs.b[links], pairs.score[links]
    torn = _torn(a, b, score, _grow(a, b, score, apart, start))
    sure = ~(torn[a] | torn[b])
    entity = _grow(a[sure], b[sure], score[sure], apart, start)

    together = entity[pairs.a] == entity[pairs.b]
    decided.put((decided.decision == MATCH) & ~together, REVIEW, "kept_apart", "kept_apart")
    decided.put((decided.decision == REVIEW) & together, MATCH, "same_entity", "same_entity")

    # One question settles two entities, so only their best pair is asked.
    asked = np.flatnonzero(decided.decision == REVIEW)
    between = pair_keys(entity[pairs.a], entity[pairs.b])
    answered = np.unique(between[(pairs.verdict < 0)])
    question = dense(between[asked])
    decided.put(asked[~best_for(question, pairs.score[asked])], NO_MATCH, "taken", "asked_elsewhere")
    decided.put(asked[find(answered, between[asked]) >= 0], NO_MATCH, "verdict", "answered_elsewhere")
