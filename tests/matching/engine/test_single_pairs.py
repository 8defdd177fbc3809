"""Two lists of one record each, where only the pack's knowledge can speak."""

import pytest

from matching.engine.job import Settings
from tests.matching.engine.lists import link, pair, place


def outcome(left, right, **options):
    row = pair(link([left], [right], **options))
    return row["decision"], row["reason"]


@pytest.mark.parametrize(
    ("left", "right", "km"),
    [
        ("Gyaranya Health Post", "Gyaranya Health Post", 4),
        ("Tsebarawa Health Post", "Tsebarrawa Health Post", 0),
        ("Yargwanda Dispensary", "Yarigwanda Dispensary", 0),
        ("Kunbotso Health Post", "Kumbotso Health Post", 0),
        ("Tudun Wada Market", "Tudun-Wada Mkt", 0),
        ("Zakirai Health Post", "Zakirai Health Clinic", 0),
        ("PHC Zakirai", "Zakirai Primary Health Care Centre", 0.2),
        ("P.H.C. Zakirai", "ZAKIRAI PRIMARY HEALTH CENTER", 0.2),
        ("Zakirai Dispensery", "Zakirai Dispensary", 3),
        ("Dantsinke Health Post", "Dan Tsinke Health Post", 0),
        ("Ɗanɓatta Clinic", "Danbatta Clinic", 0.05),
        ("CSI Tchadoua", "Centre de Santé Intégré de Tchadoua", 0),
        ("Zahanati ya Mwanalugali", "Mwanalugali Dispensary", 0.05),
        ("PS Nhamatanda", "Posto de Saúde de Nhamatanda", 0.05),
        ("St Bakhita Clinic", "Saint Bakhita Clinic", 0.3),
        ("Bakhita St Clinic", "Bakhita Street Clinic", 0.3),
        ("Zakirai Health Post II", "Zakirai Health Post 2", 0.05),
    ],
)
def test_one_place_written_in_two_ways_is_a_match(left, right, km):
    assert outcome(place(left, 0), place(right, km)) == ("match", "evidence")


@pytest.mark.parametrize(
    ("left", "right", "km", "reason"),
    [
        ("General Hospital", "General Hospital", 4, "common_words"),
        ("General Hospital", "General Hospital", 0, "common_words"),
        ("Sabon Gari", "Sabon Giri", 0, "common_words"),
        ("Sabon Gari", "Sabon Gari", 4, "common_words"),
        ("Przychodnia Rejonowa", "Przychodnia Rejonowa", 4, "common_words"),
        ("Przychodnia Rejonowa", "Przychodnia Rejonowa", 0, "common_words"),
        ("Gyaranya Health Post", "Gyaranya Health Post", 11, "too_far"),
        ("Gyaranya Health Post", "Gyaranya Health Post", 900, "too_far"),
        ("Zakirai Health Post I", "Zakirai Health Post II", 0, "numeral"),
        ("Zakirai Health Post A", "Zakirai Health Post B", 0, "numeral"),
        ("Zakirai North PHC", "Zakirai South PHC", 0, "direction"),
        ("Zakirai Arewa PHC", "Zakirai Kudu PHC", 0, "direction"),
        ("Zakirai Health Post", "Zakirai Health Post (CLOSED)", 0, "status"),
        ("Zakirai Hospital", "Zakirai Hospital Annex", 0, "part"),
    ],
)
def test_a_hold_yields_a_review_that_names_it(left, right, km, reason):
    assert outcome(place(left, 0), place(right, km)) == ("review", reason)


def test_type_words_alone_make_no_pair():
    assert outcome(place("Zakirai Health Post", 0), place("Tsebarawa Health Post", 2))[0] == "no_match"


def test_an_abbreviation_is_no_rarer_than_what_it_stands_for():
    assert outcome(place("Danja PHC", 0), place("Rimi PHC", 0))[0] != "match"


def test_an_area_conflict_overrides_a_rare_name():
    left, right = place("Gyaranya Health Post", admin1="Kano"), place("Gyaranya Health Post", admin1="Kaduna")
    assert outcome(left, right) == ("review", "area")


def test_an_area_word_is_no_conflict_and_a_missing_point_vetoes_nothing():
    left, right = place("Gyaranya Health Post", 0, admin1="Kano"), place("Gyaranya Health Post", admin1="Kano State")
    assert outcome(left, right) == ("match", "evidence")


def test_a_ward_that_differs_does_not_hold():
    left, right = (place("Gyaranya Health Post", 0, admin2="Tofa", admin3=ward) for ward in ("Lambu", "Doka"))
    assert outcome(left, right) == ("match", "evidence")


def test_another_name_counts():
    left = place("Murtala Specialist Hospital", 0, other_names="Old City Hospital; Gyaranya Hospital")
    assert outcome(left, place("Gyaranya Hospital", 2)) == ("match", "evidence")


def test_the_veto_distance_is_a_setting():
    left, right = place("Gyaranya Health Post", 0), place("Gyaranya Health Post", 3)
    assert outcome(left, right, settings=Settings(veto_km=2)) == ("review", "too_far")


@pytest.mark.parametrize("right", [[], [place(None)], [place("---", 1)]])
def test_a_list_with_nothing_to_compare_has_no_matches(right):
    assert "match" not in link([place("Gyaranya Health Post", 1)], right).pairs["decision"]
    assert link(right).pairs.is_empty()
