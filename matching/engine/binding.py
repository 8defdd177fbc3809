"""People's verdicts, carried from the lists' positions to the engine's pairs."""

import numpy as np

from matching.engine.arrays import Ints, Pairs, find, join_keys
from matching.engine.candidates import pair_keys
from matching.engine.job import Verdicts
from matching.engine.lists import Lists


def as_rows(lists: Lists, pairs: tuple[tuple[int, int], ...]) -> Pairs:
    left, right = np.array(pairs, np.int64).reshape(-1, 2).T
    return lists.rows("left", left), lists.rows("right", right)


def bind(verdicts: Verdicts, lists: Lists, a: Ints, b: Ints, one_to_one: bool) -> Ints:
    """By pair: 1 where a person said same, -1 where what people said rules it out, and otherwise 0."""
    found, closed = np.zeros(len(a), np.int8), np.zeros(lists.count, bool)
    if verdicts == Verdicts():
        return found
    for side, alone in (("left", verdicts.left_alone), ("right", verdicts.right_alone)):
        closed[lists.rows(side, np.array(alone, np.int64))] = True
    same, different = (
        at[at >= 0]
        for at in (find(join_keys(a, b), pair_keys(*as_rows(lists, p))) for p in (verdicts.same, verdicts.different))
    )
    if one_to_one:
        closed[a[same]] = closed[b[same]] = True
    found[closed[a] | closed[b]] = found[different] = -1
    found[same] = 1
    return found
