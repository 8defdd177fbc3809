"""A verdict updates a few cases. Those updates must add up to what a rebuild gives."""

import random
from contextlib import suppress
from itertools import combinations, product

import pytest

from packs.errors import InputError
from review import cases, scope, tallies, verdicts
from review.models import Verdict
from tests import steps

LEFT, RIGHT = ["A1", "A2", "A3", "A4"], ["B1", "B2", "B3", "B4"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["one to one", "several", "one list"])
def test_any_series_of_verdicts(analyst, engine, register, survey, kind, seed):
    chance = random.Random(seed)
    possible = list(combinations(LEFT, 2) if kind == "one list" else product(LEFT, RIGHT))
    decisions = ["match", "review", "no_match"]
    engine.pairs = [(*pair, chance.choice(decisions), chance.random()) for pair in chance.sample(possible, 5)]
    reconciliation = steps.reconcile(register, register if kind == "one list" else survey, one_to_one=kind != "several")

    for _ in range(15):
        one, other = (steps.case(reconciliation, key) for key in chance.sample(chance.choice(possible), 2))
        answer = chance.choice(["same", "same", "different", "none", "unsure", "unsure alone", "undo"])
        with suppress(InputError):
            if answer != "undo":
                about = None if answer in ("none", "unsure alone") else other
                verdict = verdicts.draft(analyst.user, one, answer.split()[0], about, [])
                verdicts.give(one.round, verdict, verdicts.latest_id(), may_replace=True)
            elif in_force := list(Verdict.objects.in_force().order_by("pk")):
                verdicts.undo(analyst.user, chance.choice(in_force), reconciliation)

        round = steps.current(reconciliation)
        stored = {row[0]: row[1:] for row in round.cases.values_list("subject", *cases.Standing._fields)}
        assert stored == dict(cases.standings(scope.whole(round)))
        assert "contradicted" not in round.cases.values_list("reason", flat=True)
    counted = tallies.count(map(tallies.Counted._make, round.cases.values_list(*tallies.Counted._fields)))
    assert {row[:-1]: row[-1] for row in round.tallies.values_list(*tallies.Key._fields, "count") if row[-1]} == counted
    assert steps.states(reconciliation)


def test_a_tangle_too_large_to_name_in_a_query_is_read_whole(analyst, linked, monkeypatch):
    monkeypatch.setattr(scope, "MOST_IDS", 2)
    steps.say(analyst, linked, "A2", "same", "B3")
    assert steps.states(linked) == {"matched": "A1 A2 B1 B3", "alone": "A3 A4 B2 B4"}
