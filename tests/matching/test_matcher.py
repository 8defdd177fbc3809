import subprocess
import sys

import polars as pl
import pytest

from matching.matcher import InputError, Matcher

LEFT = [{"id": "a", "name": "Zorba Quill Ltd", "year": 1999}, {"id": "b", "name": "Tiv Plog Stores", "year": 2004}]
RIGHT = pl.DataFrame({"name": ["Tiv Plog Stores", "Zorba Quill", "Zorba Nuz"], "year": [2004.0, 1999.0, None]})


def matches(table):
    return table.filter(decision="match").select("left_id", "right_id").rows()


@pytest.mark.parametrize(
    "matcher",
    [
        Matcher.from_pack("organisation"),
        Matcher.from_similarities({"name": ["legal_name", "ngrams"], "year": ["exact"]}),
    ],
)
def test_predict_gives_matches_by_id_or_by_position(matcher):
    assert matches(matcher.predict(LEFT, RIGHT)) == [("a", 1), ("b", 0)]


def test_one_table_is_searched_for_duplicates():
    assert matches(Matcher.from_pack("organisation").predict({"name": ["Quill Ltd", "Plog", "Quill"]})) in (
        [(0, 2)],
        [(2, 0)],
    )


def test_suggest_ranks_rejected_candidates_too():
    matcher = Matcher.from_pack("organisation")
    found = matcher.suggest(LEFT, RIGHT, count=2).filter(left_id="a")
    assert found.select("rank", "right_id", "decision").rows() == [(1, 1, "match"), (2, 2, "no_match")]
    assert matcher.suggest(LEFT, RIGHT, count=1)["right_id"].to_list() == [1, 0]


def test_different_fields_are_compared_with_each_other():
    matcher = Matcher.from_similarities({"description~name": ["contained_words"]})
    described = [{"description": "Gloves by Tiv Plog Stores, boxed"}, {"description": "Masks by Fyar Dob"}]
    assert matches(matcher.predict(described, RIGHT)) == [(0, 0)]


def test_a_similarity_of_ones_own_decides():
    def same_start(one, other):
        return one[:3] == other[:3]

    matcher = Matcher.from_similarities({"name": ["same_start"]}, own={"same_start": same_start})
    found = matcher.predict({"name": ["Quill Dob"]}, {"name": ["Quiz Dob", "Mex Quill Dob"]})
    assert matches(found) == [(0, 0)]
    assert found["evidence"][0]["name.same_start"] == 1


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Matcher.from_similarities({"name": ["levenstein"]}), "Did you mean 'levenshtein'"),
        (lambda: Matcher.from_similarities({"nom": ["exact"]}).predict(LEFT, RIGHT), "column 'nom'"),
        (lambda: Matcher.from_similarities({"name": ["x"]}, own={"x": lambda *_: 80}).predict(LEFT, RIGHT), "0 to 1"),
        (lambda: Matcher.from_pack("publication").predict(LEFT, RIGHT), "no column 'title'"),
        (lambda: Matcher.from_pack("product").suggest(LEFT, RIGHT, count=0), "at least 1"),
    ],
)
def test_a_mistake_is_named(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


def test_django_is_never_imported():
    code = (
        "import sys; from matching.matcher import Matcher;"
        "found = Matcher.from_pack('place').predict([{'name': 'Gyaranya Clinic'}], [{'name': 'Gyaranya Clinic'}]);"
        "print(found['decision'][0], 'django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split() == [
        "match",
        "False",
    ]
