"""What holds for any lists."""

import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from matching.engine import arrays, evidence
from matching.engine.explain import explain_pairs
from matching.engine.job import Verdicts
from matching.synthetic import generate
from packs.lexicon import Entry, Lexicon
from tests.matching.engine.lists import LEXICON, PACK, link, pair, place, village

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=8)
villages = st.integers(0, 5000).map(village)
names = st.builds("{} {}".format, villages, st.sampled_from(["Health Post", "PHC", "Dispensary", "Hospital"]))


def by_id(left, right):
    result = link(left, right)
    right = left if right is None else right
    pairs = result.pairs.with_columns(left=left["id"][result.pairs["left"]], right=right["id"][result.pairs["right"]])
    return pairs.sort("left", "right")


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("one_list", [False, True])
def test_row_order_and_threads_change_nothing(seed, one_list, monkeypatch):
    made = generate(600, seed)
    lists = (pl.concat([made.left, made.right]), None) if one_list else (made.left, made.right)
    monkeypatch.setenv("ARCHE_THREADS", "1")
    expected = by_id(*lists)
    monkeypatch.setenv("ARCHE_THREADS", "4")
    monkeypatch.setattr(evidence, "BATCH", 300)
    monkeypatch.setattr(arrays, "PART", 100)
    shuffled = (side if side is None else side.sample(fraction=1, shuffle=True, seed=seed) for side in lists)
    assert_frame_equal(by_id(*shuffled), expected, check_exact=True)


@pytest.mark.parametrize("rows", [600, 450])
def test_swapping_the_lists_mirrors_the_result(rows):
    made = generate(600, seed=3)
    left, right = made.left.head(rows), made.right
    mirrored = by_id(right, left).with_columns(left="right", right="left").sort("left", "right")
    assert_frame_equal(mirrored, by_id(left, right), check_exact=True)


@seeded
@given(st.lists(villages, min_size=3, max_size=3, unique=True), st.integers(1, 6), st.integers(0, 2), st.integers(0, 2))
def test_a_spelling_rule_never_lowers_name_agreement(words, slip, one, other):
    misspelt = words[0][:slip] + words[0][slip + 1 :]
    lists = [place(f"{words[0]} {words[1]} Clinic", 0)], [place(f"{misspelt} {words[2]} Clinic", 0)]
    rule = Entry("spelling_variants", [words[0], misspelt, words[1]][one], ([words[2], misspelt, "Kano"][other],))

    def agreement(lexicon):
        return pair(link(*lists, lexicon=lexicon, verdicts=Verdicts(same=((0, 0),))))["evidence"]["agreement"]

    assert agreement(Lexicon((*LEXICON.entries, rule))) >= agreement(LEXICON)


CONFLICTS = {
    "too_far": lambda record: record | {"latitude": record["latitude"] + 1},
    "area": lambda record: record | {"admin1": "Borno"},
    "numeral": lambda record: record | {"name": record["name"].replace(" II ", " I ")},
    "direction": lambda record: record | {"name": record["name"].replace("North", "South")},
    "status": lambda record: record | {"name": record["name"] + " closed"},
    "code": lambda record: record | {"code": "KN/99999"},
}


@seeded
@given(names, st.floats(0, 0.5), st.sets(st.sampled_from(sorted(CONFLICTS)), min_size=1))
def test_a_hold_never_yields_no_match(name, km, conflicts):
    left, right = (place(f"{name} II North", at, admin1="Kano", code="KN/12345") for at in (0, km))
    assert pair(link([left], [right]))["decision"] == "match"
    for conflict in sorted(conflicts):
        right = CONFLICTS[conflict](right)
    row = pair(link([left], [right]))
    assert row["decision"] == "review" and row["reason"] in conflicts


WHOLE = {"type": "Clinic", "admin1": "Kano", "admin2": "Tofa", "admin3": "Doka", "address": "4 Zaria Road"}
WHOLE |= {"latitude": 12.05, "longitude": 8.27, "phone": "08035550147", "code": "KN/12345", "postcode": "701103"}


@seeded
@given(names, st.sets(st.sampled_from(sorted(WHOLE))), st.sets(st.sampled_from(sorted(WHOLE))))
def test_missing_evidence_never_vetoes(name, left_lacks, right_lacks):
    left, right = (place(name, **WHOLE) | dict.fromkeys(lacks) for lacks in (left_lacks, right_lacks))
    assert pair(link([left], [right]))["decision"] == "match"


cells = st.none() | st.text(max_size=12) | names | st.sampled_from(["St", "(", "I", "de", "医院", "P.H.C", "0"])
degrees = st.none() | st.floats(-200, 200)
texts = dict.fromkeys(["name", "other_names", "type", "admin1", "admin3", "address", "phone", "code"], cells)
records = st.lists(st.fixed_dictionaries(texts | {"latitude": degrees, "longitude": degrees}), min_size=1, max_size=6)


@settings(seeded, max_examples=15)
@given(records, st.booleans())
def test_any_records_are_decided_and_their_evidence_adds_up(left, one_list):
    right = None if one_list else left[::-1]
    result = link(left, right)
    rows = result.pairs.to_dicts()
    asked = [(left[row["left"]], (right or left)[row["right"]], row["reason"], row["evidence"]) for row in rows]
    for row, explanation in zip(rows, explain_pairs(PACK, LEXICON, result.context, asked), strict=True):
        odds = math.exp(sum(line.weight for line in explanation.lines))
        assert np.isclose(odds / (1 + odds), row["probability"], atol=1e-3)
        assert "".join(word.text for word in explanation.left_words) == (left[row["left"]]["name"] or "")
