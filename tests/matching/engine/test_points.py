"""Points that cannot be believed neither veto nor support."""

import pytest

from tests.matching.engine.lists import explained, link, pair, place, sentences, village


def district(count=20, **fields):
    return [place(f"{village(n)} Health Post", n, **fields) for n in range(count)]


FAULTY = {
    "not on the globe": {"latitude": 0.0, "longitude": 0.0},
    "is 0,0": {"latitude": None, "longitude": None, "dropped_point": "0, 0"},
    "swapped": {"latitude": 7.4, "longitude": 10.5},
    "far outside its own area": {"latitude": 13.0, "longitude": 12.0},
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_point_is_named_and_a_district_lets_the_pair_match(fault):
    left, right = district(admin2="Tofa"), district(admin2="Tofa")
    right[0] |= FAULTY[fault]
    result = link(left, right)
    assert (pair(result)["decision"], pair(result)["evidence"]["distance"]) == ("match", None)
    assert fault in sentences(explained(left[0], right[0], result))["distance"]


@pytest.mark.parametrize("fault", FAULTY)
def test_without_a_lower_area_the_pair_is_held(fault):
    left, right = district(admin1="Kano"), district(admin1="Kano")
    right[0] |= FAULTY[fault]
    row = pair(link(left, right))
    assert (row["decision"], row["reason"]) == ("review", "unusable_point")


def test_a_centroid_that_many_share_supports_nothing():
    left, right = ([place(f"{village(n + start)} Clinic", 0) for n in range(15)] for start in (0, 14))
    result = link(left, right)
    assert result.context["points"]["faults"]["left"] == {"CROWDED": 15}
    assert "match" not in result.pairs["decision"]
    assert pair(result, 14, 0)["reason"] == "unusable_point"


def test_a_far_town_is_no_stray():
    town = [place(f"{village(n)} Clinic", 400 + n / 100, admin1="Kano") for n in range(50, 53)]
    records = district(admin1="Kano") + town
    assert link(records, records).context["points"]["faults"] == {"left": {}, "right": {}}


def test_a_whole_list_with_its_columns_swapped_vetoes_nothing():
    left = district(admin2="Tofa")
    right = [record | {"latitude": record["longitude"], "longitude": record["latitude"]} for record in left]
    assert link(left, right).pairs.filter(decision="match").height == 20
