"""A record seldom has several counterparts, so its pairs compete. Their odds become probabilities together."""

import numpy as np

from matching.engine.arrays import Floats, Ints, Mask, find, join_keys, total

ROUNDS = 12
LIMIT = 25.0  # log-odds beyond which sums would lose the smaller rival


def _odds(score: Floats) -> Floats:
    return np.exp(np.clip(score, -3 * LIMIT, LIMIT))


def freedom(a: Ints, b: Ints, score: Floats, room: float = 0.0) -> Floats:
    """A row for a and one for b: how free that record is, were this pair not there. By belief propagation.

    A record that has a counterpart keeps the share `room` of its odds of a further one.
    """
    odds, ends = _odds(score), np.stack([a, b]).astype(np.intp)
    free = np.ones(ends.shape)
    for _ in range(ROUNDS):
        claims = odds * free[::-1]
        others = np.maximum(np.bincount(ends.ravel(), claims.ravel())[ends] - claims, 0)
        before, free = free, room + (1 - room) / (1 + others)
    # Among equals the rounds swing between too free and too bound, and only one of each gives the true odds.
    return np.sqrt(free * before)


def rival_term(a: Ints, b: Ints, score: Floats, room: float = 0.0) -> Floats:
    """What each pair's log-odds lose to its rivals. Pairs are sorted by a, then b."""
    if not len(a):
        return np.zeros(0)
    odds = _odds(score)
    given = odds * freedom(a, b, score, room).prod(axis=0)
    return np.log((given if room else np.minimum(given, _against_exchanges(a, b, odds, given > 1))) / odds)


def _against_exchanges(a: Ints, b: Ints, odds: Floats, wins: Mask) -> Floats:
    """Each pair's odds against two winning pairs exchanging partners.

    Belief propagation goes round such a loop again and again, until the slightest lead looks certain.
    """
    winner = np.full(max(a.max(), b.max()) + 1, -1)
    winner[a[wins]] = winner[b[wins]] = np.flatnonzero(wins)
    cross = np.flatnonzero((winner[a] >= 0) & (winner[b] >= 0) & (winner[a] != winner[b]))
    one, other = winner[a[cross]], winner[b[cross]]
    back = find(join_keys(a, b), join_keys(a[other], b[one]))
    closed = back >= 0
    cross, one, other, back = cross[closed], one[closed], other[closed], back[closed]
    exchange = odds[cross] * odds[back] / (odds[one] * odds[other])
    return 1 / np.maximum(total(one, exchange, len(a)), 1e-30)
