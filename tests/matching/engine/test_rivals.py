"""Competing pairs, entities and verdicts."""

import numpy as np
import pytest

from matching.engine.arrays import components, sigmoid
from matching.engine.job import Settings, Verdicts
from matching.engine.rivals import rival_term
from matching.engine.study import rivals_given
from tests.matching.engine.lists import decided, link, pair, place, village

POST = "Gyaranya Health Post"


def probabilities(a, b, odds):
    score = np.log(odds)
    return sigmoid(score + rival_term(np.array(a), np.array(b), score))


def test_two_claims_on_one_record_share_it_by_their_odds():
    assert probabilities([0, 0], [1, 2], [6.0, 3.0]) == pytest.approx([0.6, 0.3])


def test_a_slight_lead_in_a_square_does_not_become_a_certainty():
    assert probabilities([0, 0, 1, 1], [2, 3, 2, 3], [2e4, 1e4, 1e4, 1e4]).max() == pytest.approx(2 / 3, abs=0.01)


def test_the_better_candidate_takes_the_record():
    result = link([place(POST, 0)], [place("Gyaranya Clinic", 6), place(POST, 0.01)])
    assert (decided(result, "match"), decided(result, "review")) == ({(0, 1)}, set())


def test_a_record_entered_twice_is_shown_as_a_duplicate():
    result = link([place(POST, 0)], [place(POST, 0), place(POST, 0)])
    assert result.pairs.select("decision", "reason").rows() == [("review", "duplicate")] * 2


@pytest.mark.parametrize(("left", "right"), [(1, 60), (60, 1), (60, 60)])
def test_no_match_is_made_among_many_equals(left, right):
    others = [place(f"{village(n)} Clinic") for n in range(3000)]
    result = link([place(POST)] * left + others, [place(POST)] * right + others)
    assert not {pair for pair in decided(result, "match") if pair[0] < left}
    assert min(len({pair[side] for pair in decided(result, "review")}) for side in (0, 1)) >= min(left, right)


def test_one_name_for_every_record_costs_no_more_than_a_few_candidates_each():
    records = [place(POST, 0)] * 2000
    assert link(records, records).context["candidates"] < 20 * 2000
    assert link(records).context["candidates"] < 20 * 2000


def test_a_low_threshold_links_no_record_twice():
    result = link([place(POST)], [place(POST), place(POST)], settings=Settings(match_at=0.2))
    assert decided(result, "match") == set()


def test_a_record_may_have_several_counterparts_if_the_settings_say_so():
    result = link([place(POST, 0)], [place(POST, 0), place(POST, 0.01)], settings=Settings(one_to_one=False))
    assert decided(result, "match") == {(0, 0), (0, 1)}


def test_verdicts_bind():
    left = [place(POST, 0), place("Zakirai Clinic", 5), place("Tsebarawa Clinic", 9)]
    right = [*left, place("Model Hospital", 300)]
    result = link(left, right, verdicts=Verdicts(same=((0, 3),), different=((1, 1),), right_alone=(2,)))
    assert (decided(result, "match"), decided(result, "review")) == ({(0, 3)}, set())
    assert pair(result, 0, 3)["reason"] == "verdict"


def test_a_pair_that_was_weak_anyway_is_not_put_down_to_a_verdict():
    right = [place(POST, 0), place("Gyaranya HP", 0), place("Zakirai Pharmacy", 1)]
    result = link([place(POST, 0)], right, verdicts=Verdicts(same=((0, 0),)))
    assert result.pairs.filter(reason="verdict")["right"].sort().to_list() == [0, 1]


def test_a_refused_rival_frees_the_other():
    result = link([place(POST, 0)], [place(POST, 0), place(POST, 0)], verdicts=Verdicts(different=((0, 1),)))
    assert decided(result, "match") == {(0, 0)}


def entities(result, count):
    matches = result.pairs.filter(decision="match")
    return components(matches["left"].to_numpy(), matches["right"].to_numpy(), count).tolist()


def test_three_entries_of_one_place_are_one_entity():
    records = [place(POST, 0), place("Gyaranya HP", 0), place("GYARANYA HEALTH POST", 0.01), place("Zakirai Clinic", 1)]
    assert entities(link(records), 4) == [0, 0, 0, 3]


def test_no_chain_joins_records_that_a_hold_keeps_apart():
    records = [place(f"{POST} I", 0), place(POST, 0), place(f"{POST} II", 0)]
    result = link(records)
    assert entities(result, 3) == [0, 1, 2]
    assert {tuple(sorted(pair)) for pair in decided(result, "review")} >= {(0, 1), (1, 2)}


def test_no_chain_joins_records_that_a_person_kept_apart():
    found = entities(link([place(POST, 0)] * 3, verdicts=Verdicts(different=((0, 2),))), 3)
    assert found[0] != found[2]


def test_a_person_can_join_what_a_hold_keeps_apart():
    assert entities(link([place(POST, 0), place(POST, 50)], verdicts=Verdicts(same=((1, 0),))), 2) == [0, 0]


def test_a_confirmed_pair_still_competes_where_several_counterparts_are_allowed():
    a, b, score = np.array([0, 1]), np.array([2, 2]), np.array([8.0, 2.0])
    confirmed, refused = (rivals_given(a, b, score, np.array([verdict, 0]), room=0.01)[1] for verdict in (1, -1))
    assert (confirmed, refused) == pytest.approx((np.log(0.01), 0), abs=1e-3)
