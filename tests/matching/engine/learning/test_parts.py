from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.optimize import approx_fprime

from matching.engine.arrays import sigmoid
from matching.engine.job import Job, Verdicts
from matching.engine.learning.anchors import lack_of_verdicts
from matching.engine.learning.calibration import KNOTS, Calibration
from matching.engine.learning.lessons import Lessons
from matching.engine.learning.order import teaching_order
from matching.engine.learning.sampling import lean
from matching.engine.learning.tiers import Outlook, propose
from matching.engine.taught import run_taught
from matching.scorer_file import read_scorer, write_scorer
from packs.errors import InputError
from tests.matching.engine.learning.stock import MATCHER, stock
from tests.matching.engine.lists import LEXICON, PACK, decided, frame, place, village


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


def test_only_a_sort_of_pair_that_gets_no_verdicts_is_anchored():
    rng = np.random.default_rng(0)
    matrix, some = rng.choice([-1.0, 1.0], (600, 4)), rng.random(600) < 0.4
    assert not lack_of_verdicts(matrix, some).any()
    lack = lack_of_verdicts(matrix, some & (matrix[:, 0] > 0))
    assert np.array_equal(lack > 0, matrix[:, 0] < 0)


def outlook(log_odds, true):
    calibration = Calibration(sigmoid(KNOTS), np.full(len(KNOTS), 5000))
    return Outlook(log_odds, np.zeros(len(log_odds), bool), true, calibration)


@pytest.mark.parametrize(
    ("sure", "true_when_sure", "proposed"),
    [(50_000, 1.0, (0.5, "validated")), (6_000, 0.995, (0.6, "validated")), (6_000, 0.9, (0.85, "out_of_reach"))],
)
def test_the_proposed_threshold(sure, true_when_sure, proposed):
    doubtful = np.linspace(0.01, 0.99, 1000)
    found = outlook(
        np.append(np.log(doubtful / (1 - doubtful)), [8] * sure), np.append(doubtful, [true_when_sure] * sure)
    )
    assert propose(found, found, 0.85, answers=500) == proposed


def test_a_few_answers_do_not_lower_the_threshold_for_less_than_98_per_cent():
    log_odds = np.append([0.1] * 500, [3.0] * 1000)
    learned, unlabelled = (outlook(odds, np.append([0.95] * 500, [0.9] * 1000)) for odds in (log_odds, log_odds - 1))
    assert [propose(learned, unlabelled, 0.85, answers)[0] for answers in (30, 300)] == [0.85, 0.5]


def test_a_more_modest_scorer_gets_a_lower_threshold_and_keeps_the_matches():
    true = np.append([0.8] * 500, [0.9] * 1000)
    learned, unlabelled = (outlook(np.append([doubt] * 500, [3.0] * 1000), true) for doubt in (1.3, 3.0))
    learned = replace(learned, log_odds=np.append([-3.0] * 10, learned.log_odds[10:]))
    match_at, _ = propose(learned, unlabelled, 0.85, answers=30)
    assert learned.recall(0.85) < 0.7 and learned.recall(match_at) > 0.99


@pytest.mark.parametrize(
    ("left", "right", "verdicts"),
    [
        ([place("Zakwum")], [place("Plognuz")], Verdicts(left_alone=(0,))),
        ([place("Zakwum")], [place("Plognuz")], Verdicts(same=((0, 0),))),
        ([place("Zakwum"), place("Zakwum")], None, Verdicts(different=((0, 1),))),
        ([place("Zakwum")], [], Verdicts(left_alone=(0,))),
        ([place(village(n)) for n in range(40)],) * 2 + (Verdicts(same=tuple((n, n) for n in range(30))),),
        ([place(village(n)) for n in range(40)],) * 2 + (Verdicts(right_alone=tuple(range(30))),),
    ],
)
def test_odd_sets_of_verdicts_bind_and_break_nothing(left, right, verdicts):
    job = Job(PACK, LEXICON, frame(left), None if right is None else frame(right), verdicts=verdicts)
    matches = decided(run_taught(job, verdicts).result, "match")
    assert set(verdicts.same) <= matches
    assert not {right for _, right in matches} & set(verdicts.right_alone)
    assert not matches & set(verdicts.different)
