"""What the Scorer tab says."""

import copy
import re

import pytest

from review.scorers import charts
from review.scorers.models import Training
from review.scorers.outcome import Outcome
from tests.review.scorers.conftest import activate, tab, teach, train


def row(match_at, precision, matches, queue):
    return {"match_at": match_at, "precision": precision, "error": 0.004, "recall": matches / 1000} | {
        "matches": matches,
        "queue": queue,
    }


def outcome(new, old, *others):
    def portrait(rows):
        return {"match_at": rows[0]["match_at"], "by_match_at": rows, "curve": rows}

    return Outcome.of(
        Training(scorer_id=1, report={"proposed": portrait([new, *others]), "in_use": portrait([old])}), True
    )


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (
            row(0.8, 0.984, 620, 290),
            "120 more pairs at a validated precision of 98.4%, and shorten the queue from 410 to 290",
        ),
        (
            row(0.9, 1, 499, 411),
            "1 fewer pair at a validated precision of 99.9%, and lengthen the queue from 410 to 411",
        ),
        (row(0.9, 1, 500, 410) | {"error": 1}, "as many pairs, and leave the queue at 410"),
    ],
)
def test_the_change_in_plain_words(new, words):
    assert outcome(new, row(new["match_at"], 0.97, 500, 410)).summary == f"It would match {words}."
    moved = f"With matches from {new['match_at']}, it would match {words}."
    assert outcome(new, row(0.85, 0.97, 500, 410)).summary == moved


def test_a_precision_short_of_98_is_owned_up_to():
    old, short = row(0.85, 0.9, 500, 410), row(0.85, 0.95, 600, 300)
    assert "out of reach" in outcome(short, old, row(0.99, 1, 0, 900) | {"error": 1}).shortfall
    assert "match from 0.95; the queue grows by 200 cases" in outcome(short, old, row(0.95, 0.985, 400, 500)).shortfall
    assert outcome(row(0.85, 0.98, 600, 300), old).shortfall == ""


def test_the_curve_puts_each_threshold_where_its_axes_say():
    plot = charts.precision_and_recall(outcome(row(0.8, 0.98, 800, 0), row(0.85, 0.95, 600, 0)))
    across, up = ({label: at for at, label in axis.ticks} for axis in (plot.x, plot.y))
    assert [series.dots[0][:2] for series in plot.series] == [(across["60%"], up["95%"]), (across["80%"], up["98%"])]
    assert plot.guide == (up["98%"], up["98%"]) and up["98%"] < up["95%"]


def test_a_viewer_sees_all_and_can_do_nothing(viewer, analyst, clinics, trained):
    activate(analyst, trained)
    page = tab(viewer, clinics)
    for part in ("would match", "Precision against recall", "Calibration", "Importance of each", "The three tiers"):
        assert part in page
    assert not re.search(r"<button|<input| style=|<style", page.partition("<main")[2])


def test_few_verdicts_among_the_matches_point_to_audits(analyst, clinics, trained):
    for count, warns in [(5, True), (80, False)]:
        report = copy.deepcopy(trained.report)
        report["proposed"]["verdicts_among_matches"] = count
        Training.objects.update(report=report)
        assert ("Only 5 verdicts fell among the matches" in tab(analyst, clinics)) == warns


def test_so_do_verdicts_that_seldom_say_different(analyst, clinics, trained):
    trained.report["proposed"]["verdicts_among_matches"] = 80
    for sample, warns in [({}, False), ({"lean": 5}, True), ({"same": 44}, True), ({"lean": 5, "audited": 40}, False)]:
        Training.objects.update(report=trained.report | sample)
        assert ("seldom expose a false match" in tab(analyst, clinics)) == warns


def test_verdicts_that_agree_with_the_engine_give_no_scorer(analyst, clinics):
    teach(analyst, clinics, [n for n in range(45) if n % 3])
    assert train(analyst, clinics).scorer is None
    assert "No scorer beats the unlabelled weights" in tab(analyst, clinics)
    assert "A better scorer" not in analyst.get(clinics.get_absolute_url()).text
