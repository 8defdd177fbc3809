"""Which identifying words of two names answer each other."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from matching.engine.arrays import Floats, Ints, Pairs, cross, largest, total
from matching.engine.names import Names
from matching.engine.words import NEAR, closeness_after

SHORTEST_RUN = 6  # letters


@dataclass(frozen=True)
class Side:
    """The identifying tokens of one side of some pairs of readings."""

    pair: Ints
    token: Ints
    close: Floats  # to the nearest word on the other side
    worth: Floats  # the rarity of that agreement: a near spelling is worth no more than the commoner word


@dataclass(frozen=True)
class Alignment:
    readings: Pairs
    sides: tuple[Side, Side]
    agreement: Floats  # the share of both names' rarity that agrees


def _run_together(names: Names, x: Ints, y: Ints) -> Floats:
    """How close two readings are with their spaces left out, where they break into words differently."""
    sizes, one, other = names.words_of_reading.sizes, names.run_on_lengths[x], names.run_on_lengths[y]
    at = np.flatnonzero((sizes[x] != sizes[y]) & (np.abs(one - other) <= 1) & (one >= SHORTEST_RUN))
    slips = process.cpdist(names.run_on[x[at]], names.run_on[y[at]], scorer=OSA.distance, dtype=np.float32)
    close = np.zeros(len(x), np.float32)
    close[at] = closeness_after(slips, (one[at] + other[at]) / 2) * (slips <= 2)
    return close * (close >= NEAR)


def align(names: Names, x: Ints, y: Ints, weights: Floats) -> Alignment:
    """Compare the readings x with the readings y, word by word. Each identifying token has a weight."""
    groups, word = names.words_of_reading, names.identifying.word
    sizes = groups.sizes[x], groups.sizes[y]
    pair, *places = cross(*sizes)
    members = groups.items(x), groups.items(y)
    slots = [(np.cumsum(size, dtype=np.int32) - size)[pair] + place for size, place in zip(sizes, places, strict=True)]
    one, other = (word[token][slot] for (_, token), slot in zip(members, slots, strict=True))
    close = names.words.closeness(one, other)
    hits = np.flatnonzero(close)
    close = close[hits]
    worth = np.minimum(names.rarity[one[hits]], names.rarity[other[hits]])

    run_together = _run_together(names, x, y)

    sides = []
    agreed, whole = np.zeros(len(x)), np.full(len(x), 1e-9)
    for (owner, token), slot in zip(members, slots, strict=True):
        best = largest(slot[hits], close, len(token))
        chosen = close == best[slot[hits]]
        best_worth = largest(slot[hits][chosen], worth[chosen], len(token))
        raised = np.flatnonzero(run_together[owner] > best)
        best[raised], best_worth[raised] = run_together[owner[raised]], names.rarity[word[token[raised]]]
        sides.append(Side(owner, token, best, best_worth))
        weight = weights[token]
        agreed += total(owner, weight * best, len(x))
        whole += total(owner, weight, len(x))
    return Alignment((x, y), (sides[0], sides[1]), agreed / whole)


def best_readings(names: Names, a: Ints, b: Ints, weights: Floats) -> Pairs:
    """For each pair of records, the readings that agree best; of equals, the first."""
    groups = names.readings_of_record
    x, y = a.copy(), b.copy()
    several = np.flatnonzero(groups.sizes[a] * groups.sizes[b] > 1)
    a, b = a[several], b[several]
    pair, row, column = cross(groups.sizes[a], groups.sizes[b])
    one, other = names.readings[groups.starts[a][pair] + row], names.readings[groups.starts[b][pair] + column]
    alike = names.wording[names.form_of_reading[one]] == names.wording[names.form_of_reading[other]]
    merit = align(names, one, other, weights).agreement.round(4) + alike * 1e-5
    winners = np.flatnonzero(merit == largest(pair, merit, len(a))[pair])
    winners = winners[np.diff(pair[winners], prepend=-1) > 0]
    x[several], y[several] = one[winners], other[winners]
    return x, y
