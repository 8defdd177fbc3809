"""Where a record has at most one counterpart, its pairs compete. Their odds become probabilities together."""

import numpy as np

from matching.engine.arrays import Floats, Ints, find, join_keys, total

ROUNDS = 12
LIMIT = 25.0  # log-odds beyond which sums would lose the smaller rival


def _others(owner: Ints, values: Floats) -> Floats:
    return np.maximum(np.bincount(owner, values)[owner] - values, 0)


def rival_term(a: Ints, b: Ints, score: Floats) -> Floats:
    """What each pair's log-odds lose to its rivals, by belief propagation. Pairs are sorted by a, then b."""
    if not len(a):
        return np.zeros(0)
    odds = np.exp(np.clip(score, -3 * LIMIT, LIMIT))
    a_free = b_free = np.ones(len(a))  # how free each of the two records is, were this pair not there
    for _ in range(ROUNDS):
        a_free, b_free = 1 / (1 + _others(a, odds * b_free)), 1 / (1 + _others(b, odds * a_free))
    given = odds * a_free * b_free
    return np.log(np.minimum(given, _against_exchanges(a, b, odds, given > 1)) / odds)


def _against_exchanges(a: Ints, b: Ints, odds: Floats, wins: Floats) -> Floats:
    """Each pair's odds against two winning pairs exchanging partners.

    Belief propagation goes round such a loop again and again, until the slightest lead looks certain.
    """
    winner = np.full(max(a.max(), b.max()) + 1, -1)
    winner[a[wins]] = winner[b[wins]] = np.flatnonzero(wins)
    cross = np.flatnonzero((winner[a] >= 0) & (winner[b] >= 0) & (winner[a] != winner[b]))
    one, other = winner[a[cross]], winner[b[cross]]
    back = find(join_keys(a, b), join_keys(a[other], b[one]))
    cross, one, other, back = (column[back >= 0] for column in (cross, one, other, back))
    exchange = odds[cross] * odds[back] / (odds[one] * odds[other])
    return 1 / np.maximum(total(one, exchange, len(a)), 1e-30)
