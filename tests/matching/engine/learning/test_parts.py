import numpy as np
import polars as pl
import pytest
from scipy.optimize import approx_fprime

from matching.engine.learning.lessons import Lessons
from matching.engine.learning.order import teaching_order
from matching.engine.learning.sampling import lean
from matching.scorer_file import read_scorer, write_scorer
from packs.errors import InputError
from tests.matching.engine.learning.stock import MATCHER, stock


@pytest.mark.parametrize("room", [0.0, 0.01, 1.0])
def test_the_slope_is_that_of_the_loss(room):
    question, answer = np.array([0, 0, 0, 1, 1, 2, 2, 3]), np.array([1, -1, 0, -1, -1, -1, 0, 1])
    start, zero = np.random.default_rng(0).normal(size=8), np.zeros(8)
    lessons = Lessons(np.arange(8), question, answer, start, zero, zero + 1, question, zero, zero, room)
    assert lessons.loss(zero)[1] == pytest.approx(approx_fprime(zero, lambda x: lessons.loss(x)[0]), abs=1e-4)


PROBABILITY = np.repeat([0.01, 0.5, 0.99], 2000)
TRUE = np.random.default_rng(0).random(6000) < PROBABILITY
SOME = np.random.default_rng(1).random(6000) < 0.3


QUEUE = SOME & (PROBABILITY == 0.5)
AUDIT = (PROBABILITY > 0.5) & (np.arange(6000) % 20 == 0)


@pytest.mark.parametrize("answered", [SOME, QUEUE, QUEUE | AUDIT])
def test_a_fair_sample_a_queue_and_an_audit_leave_the_odds_of_doubtful_pairs(answered):
    assert abs(lean(PROBABILITY, answered, answered & TRUE)[3000]) < 0.3


def test_a_list_of_matches_leans_to_yes():
    assert lean(PROBABILITY, SOME & TRUE, SOME & TRUE)[3000] > 3


def test_doubtful_pairs_come_first_and_their_sorts_take_turns():
    curve = {"at": [0, 1], "weight": [-3, 3]}
    context = {"factors": {"x": ["x"], "y": ["y"]}, "weights": {"prior": 0, "curves": {"x": curve, "y": curve}}}
    evidence = pl.DataFrame({"x": [1.0] * 40 + [0.0] * 20, "y": [0.0] * 40 + [1.0] * 20})
    places = teaching_order(evidence, np.array([0.999] * 20 + [0.5] * 40), context)
    assert sorted(places) == list(range(60))
    assert [(sort < 10).sum() for sort in np.split(places, 3)] == [0, 5, 5]


def test_a_scorer_file_is_read_whatever_its_encoding_and_refused_when_damaged():
    scorer = MATCHER.fit(*stock(100), kind="trees").scorer
    assert read_scorer(write_scorer(scorer).decode().encode("utf-16")) == scorer
    for damage in ({"kind": "os.system"}, {"features": []}, {"trust": "all"}, {"parameters": {}}):
        with pytest.raises(InputError, match="damaged"):
            read_scorer(write_scorer(scorer | damage))
    with pytest.raises(InputError, match="newer release"):
        read_scorer(write_scorer(scorer | {"format": 99}))
