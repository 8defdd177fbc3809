"""Verdicts across runs, reconciliations and uploads."""

from matching.engine.job import Verdicts
from review import cases
from tests import steps
from tests.steps import links, say, states

RESORTED_SURVEY = """id,name,district
C1,Zangomari Hospital,Gaya
C2,Tofawa Maternity Clinic,Sumaila
C3,Tofawa Health Clinic,Sumaila
C4,Tofawa Clinic,Sumaila
"""


def test_a_run_is_handed_the_verdicts_in_force_and_pins_them(analyst, engine, linked):
    say(analyst, linked, "B3", "same", "A2")
    say(analyst, linked, "A1", "different", "B1")
    say(analyst, linked, "B4", "none")
    say(analyst, linked, "A4", "none")
    steps.undo(analyst, linked)
    steps.run_again(linked)
    assert engine.jobs[-1].verdicts == Verdicts(same=((1, 2),), different=((0, 0),), right_alone=(3,))
    assert linked.current.run.verdicts["same"] == [[1, 2]]


def test_one_given_while_the_engine_runs_is_not_lost(analyst, engine, linked):
    engine.meanwhile = lambda: say(analyst, linked, "A2", "same", "B3")
    engine.pairs = [("A2", "B2", "match", 0.9)]
    steps.run_again(linked)
    assert links(analyst, linked) == [("A2", "B3")]
    assert "analyst said that" in analyst.get(steps.case(linked, "A2").get_absolute_url()).text


def test_one_given_just_before_the_switch_is_not_lost(analyst, linked, monkeypatch):
    build = cases.build
    monkeypatch.setattr(cases, "build", lambda *given: (build(*given), say(analyst, linked, "A2", "same", "B3")))
    steps.run_again(linked)
    assert linked.current.number == 2
    assert states(linked) == {"matched": "A1 A2 B1 B3", "alone": "A3 A4 B2 B4"}


def test_it_binds_at_once_in_a_reconciliation_with_the_sources_the_other_way_round(analyst, engine, linked):
    engine.pairs = [("B2", "A2", "match", 0.9)]
    reverse = steps.reconcile(linked.right_source, linked.left_source)
    say(analyst, linked, "A2", "same", "B3")
    assert links(analyst, reverse) == [("B3", "A2")]
    assert states(reverse)["matched"] == "A2 B3"


def test_none_says_nothing_about_a_third_source(analyst, engine, linked):
    say(analyst, linked, "A1", "none")
    engine.pairs = [("A1", "C1", "match", 0.9)]
    third = steps.reconcile(linked.left_source, steps.store("Census", RESORTED_SURVEY).source)
    assert links(analyst, third) == [("A1", "C1")]


def test_it_survives_a_new_upload_with_other_ids_in_another_order(analyst, engine, linked):
    say(analyst, linked, "A2", "same", "B3")
    assert steps.store("Survey", RESORTED_SURVEY).carried_over == 3
    engine.pairs = [("A2", "C3", "match", 0.9)]
    steps.run_again(linked)
    assert links(analyst, linked) == [("A2", "C2")]


def test_none_still_covers_the_old_records_and_a_new_candidate_reopens_it(analyst, engine, linked):
    say(analyst, linked, "A2", "none")
    say(analyst, linked, "A3", "none")
    steps.store("Survey", RESORTED_SURVEY)
    engine.pairs = [("A2", "C4", "match", 0.9), ("A3", "C2", "match", 0.9)]
    steps.run_again(linked)
    assert engine.jobs[-1].verdicts == Verdicts()
    assert states(linked)["review"] == "A2 C4"
    assert steps.case(linked, "A2").reason == "reopened"
    say(analyst, linked, "A2", "same", "C4")
    assert links(analyst, linked) == [("A2", "C4")]
