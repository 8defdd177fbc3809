"""What a run works out about its lists."""

import numpy as np
import polars as pl
import pytest

from matching.engine.evaluation import Truth, figures, outcomes
from matching.engine.explain import findings
from matching.engine.rarity import count_words
from matching.synthetic import generate
from packs.lexicon import Entry, Lexicon
from tests.matching.engine.lists import LEXICON, PACK, decided, explained, link, pair, place, sentences, village


def twins(count, left=lambda n: {}, right=lambda n: {}):
    """Two lists whose nth records are the same place."""
    return [[place(f"{village(n)} Health Post") | side(n) for n in range(count)] for side in (left, right)]


def every_twin(count):
    return {(n, n) for n in range(count)}


def said(result):
    return dict(findings(PACK, result.context))


def district(n):
    return {"admin2": ["Tofa", "Rano", "Bichi"][n % 3]}


def renamed(n):
    return {"admin2": ["Tofa", "Autan Bawo", "Bichi"][n % 3]}


def test_generated_lists_are_matched_well():
    made = generate(2000, seed=5)
    rows = [dict(zip(side["id"], range(side.height), strict=True)) for side in (made.left, made.right)]
    true = tuple(np.array([row[i] for i in ids]) for row, ids in zip(rows, made.truth, strict=True))
    truth = Truth(true, (np.ones(2000, bool), np.ones(2000, bool)))
    score = outcomes(link(made.left, made.right).pairs, true, truth).select(figures()).row(0, named=True)
    assert score["precision"] > 94 and score["f1"] > 88 and score["reach"] > 97


def test_unrelated_lists_have_next_to_no_matches():
    left, right = generate(1500, seed=1).left.select("id", "name"), generate(1500, seed=2).right.select("id", "name")
    assert len(decided(link(left, right), "match")) <= 3


def test_a_renamed_district_is_learned_as_an_alias():
    result = link(*twins(30, district, renamed))
    assert decided(result, "match") == every_twin(30)
    assert "“Rano” is “Autan Bawo”" in said(result)["District"]


def test_the_lexicon_can_refuse_an_alias_or_give_one():
    refusing = Lexicon((*LEXICON.entries, Entry("distinct_areas", "Rano", ("Autan Bawo",))))
    assert link(*twins(30, district, renamed), lexicon=refusing).context["areas"]["admin2"]["aliases"] == []
    giving = Lexicon((*LEXICON.entries, Entry("area_aliases", "Autan Bawo", ("Rano LGA",))))
    assert pair(link(*twins(2, district, renamed)), 1, 1)["reason"] == "area"
    assert pair(link(*twins(2, district, renamed), lexicon=giving), 1, 1)["decision"] == "match"


def test_one_stray_pair_does_not_make_an_alias():
    result = link(*twins(30, district, lambda n: district(n + (n == 4))))
    assert (pair(result, 4, 4)["decision"], pair(result, 4, 4)["reason"]) == ("review", "area")


def test_a_few_namesakes_do_not_make_an_alias_of_an_area_that_one_list_lacks():
    left, right = twins(200, lambda n: {"admin1": "Ogun"}, lambda n: {"admin1": "Oyo" if n < 3 else "Ogun"})
    right += [place(f"{village(n)} Health Post", admin1="Oyo") for n in range(300, 400)]
    result = link(left, right)
    assert result.context["areas"]["admin1"]["aliases"] == []
    assert pair(result)["decision"] != "match"


def test_distant_namesakes_within_one_list_are_not_taken_for_its_duplicates():
    chains = [place(f"{village(n // 4)} Pharmacy", n * 30) for n in range(200)]
    assert link(chains).context["twins"] == 0


def test_one_duplicate_is_found_in_a_long_clean_list():
    records = [place(f"{village(n)} Health Post", n / 10, admin2=f"District {n // 100}") for n in range(5000)]
    again = records[7] | {"name": f"{village(7)} HP", "latitude": records[7]["latitude"] + 0.0001}
    assert {7, 5000} in [set(pair) for pair in decided(link([*records, again]), "match")]


def test_levels_are_lined_up_by_their_names():
    left, right = twins(30, lambda n: {"admin1": "Kano"} | district(n), lambda n: {"admin1": district(n)["admin2"]})
    result = link(left, right)
    assert result.context["areas"]["admin2"]["fields"] == {"left": "admin2", "right": "admin1"}
    assert decided(result, "match") == every_twin(30)


def test_a_level_on_which_twins_seldom_agree_holds_nothing():
    result = link(*twins(60, lambda n: {"admin2": village(n + 100)}, lambda n: {"admin2": village(n + 300)}))
    assert not result.context["areas"]["admin2"]["reliable"]
    assert decided(result, "match") == every_twin(60)


def test_prefixes_that_a_list_carries_are_set_aside():
    result = link(*twins(20, right=lambda n: {"name": f"{['kn', 'kt'][n % 2]} {village(n)} Health Post"}))
    assert result.context["habits"]["prefixes"]["right"] == ["kn", "kt"]
    assert pair(result)["evidence"]["wording"] == 1


def test_a_numeral_that_is_a_grade_does_not_hold():
    def graded(n):
        return {"name": f"{village(n)} Health Centre {['II', 'III'][n % 2]}"}

    result = link(*twins(60, graded, lambda n: graded(n) if n else {"name": f"{village(0)} HC III"}))
    assert pair(result)["decision"] == "match"


def test_numerals_that_tell_siblings_apart_are_no_grades():
    siblings = [place(f"{village(n // 2)} Health Post {['I', 'II'][n % 2]}") for n in range(60)]
    result = link(siblings[1:], siblings[:1] + siblings[2:])
    assert result.context["habits"]["graded"] == []
    assert pair(result)["decision"] != "match"


def test_a_word_that_is_common_in_the_district_does_not_clear_the_gate():
    crowd = [place(f"Gyaranya {village(n)} Clinic", admin2="Tofa") for n in range(10)]
    others = [place(f"{village(n)} Health Post", admin2="Rano") for n in range(20, 700)]
    left, right = ([place(f"Gyaranya {kind}", admin2="Tofa"), *crowd, *others] for kind in ("Hospital", "Hospital"))
    assert pair(link(left, right))["evidence"]["rarest"] < 0.75


def test_a_long_list_gives_its_own_counts_for_an_unknown_language():
    cyrillic = str.maketrans("abcdefghijklmnopqrstuvwxyz", "ожрмугвдектсблипфнцхазщюыш")
    records = [place(f"Поликлиника {village(n).lower().translate(cyrillic)}") for n in range(250)]
    result = link([*records, place("Поликлиника")], [*records, place("Поликлиника")])
    assert decided(result, "match") == every_twin(250)
    assert pair(result, 250, 250)["reason"] == "common_words"


def test_copied_points_are_reported():
    def spread(shift):
        return lambda n: place(f"{village(n)} Health Post", n + shift)

    assert "Copied points" in said(link(*twins(20, spread(0), spread(0))))
    surveyed = said(link(*twins(20, spread(0), spread(0.08))))
    assert "Copied points" not in surveyed
    assert "within 80 m" in surveyed["Distance"]


def test_a_short_distance_among_copied_points_says_why_it_counts_for_little():
    left, right = twins(20, lambda n: place(village(n), n), lambda n: place(village(n), n or 0.09))
    explanation = explained(left[0], right[0], link(left, right))
    assert sentences(explanation)["distance"].endswith("95% have the very same point.")


def coded(field, pattern):
    return lambda n: {field: pattern.format(n * 37 + 1000)}


@pytest.mark.parametrize(("left", "right"), [("code", "code"), ("id", "code"), ("id", "id")])
def test_a_code_of_one_system_links_a_renamed_place_and_holds_a_conflict(left, right):
    one, other = twins(20, coded(left, "KN/{}"), coded(right, "kn-{}"))
    other[0]["name"], other[1][right] = "Model Clinic", "KN/9999"
    result = link(one, other)
    assert pair(result)["decision"] == "match"
    assert (pair(result, 1, 1)["decision"], pair(result, 1, 1)["reason"]) == ("review", "code")


def test_codes_of_two_systems_are_no_evidence():
    one, other = twins(20, coded("code", "{}"), lambda n: coded("code", "{}")(n + 1))
    result = link(one, other)
    assert decided(result, "match") == every_twin(20)
    assert "code" not in pair(result)["evidence"]


@pytest.mark.parametrize("pattern", ["{}", "F-{:05}"])
def test_row_numbers_are_no_evidence_even_where_they_agree(pattern):
    def numbered(n):
        return {"id": pattern.format(n + 1), "code": pattern.format(n + 1)}

    one, other = twins(20, numbered, numbered)
    other[0]["name"] = "Model Clinic"
    assert decided(link(one, other), "match") == every_twin(20) - {(0, 0)}


def test_a_phone_number_agrees_however_it_is_written():
    left, right = place("Zakirai Clinic", phone="+234 803 555 0147"), place("Zakirai Clinic", phone="0803-555-0147")
    assert pair(link([left], [right]))["evidence"]["phone"] == 1


def test_the_type_column_speaks_for_a_name_without_type_words():
    right = [place("Zakirai", type="Dispensary"), place("Zakirai", type="General Hospital")]
    result = link([place("Zakirai Gen. Hospital")], right)
    best = result.pairs.sort("probability").row(-1, named=True)
    assert (best["right"], best["evidence"]["type"]) == (1, pytest.approx(1))


def test_own_counts_replace_the_packs():
    counts = count_words([pl.Series(["Gyaranya Health Post"] * 500)])
    records = [place("Gyaranya Health Post")]
    assert pair(link(records, records, counts=counts))["reason"] == "common_words"
