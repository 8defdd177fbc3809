"""A new upload changes a record that has a verdict."""

import pytest

from review import cases
from tests import steps
from tests.steps import links, say

RENAMED = steps.SURVEY.replace("Tofawa Health Clinic", "Tofawa Model Health Clinic")


def next_quarter(engine, reconciliation, survey, *pairs):
    steps.store("Survey", survey)
    engine.pairs = list(pairs)
    steps.run_again(reconciliation)


@pytest.mark.parametrize("said", [("same", "B2"), ("different", "B2"), ("unsure", "B2")])
def test_the_case_reopens_whatever_the_engine_says_and_shows_the_change(analyst, engine, linked, said):
    say(analyst, linked, "A2", *said)
    next_quarter(engine, linked, RENAMED, ("A2", "B2", "match", 0.99))
    case = steps.case(linked, "A2")
    assert (case.is_open, case.reason, links(analyst, linked)) == (True, "changed", [])
    page = analyst.get(case.get_absolute_url())
    [difference] = page.context["sheet"].differences
    assert difference.fields == [("Name", "Tofawa Health Clinic", "Tofawa Model Health Clinic")]
    assert "Before that, analyst said that" in page.text
    assert "Check that it is still the same one" in page.text


def test_it_reopens_though_the_engine_no_longer_pairs_them_and_is_asked_once(analyst, engine, linked):
    say(analyst, linked, "A2", "same", "B2")
    next_quarter(engine, linked, steps.SURVEY.replace("Health Clinic,Sumaila", "Health Clinic,Gaya"))
    assert steps.case(linked, "A2").counterpart.key == "B2"
    say(analyst, linked, "A2", "same", "B2")
    steps.run_again(linked)
    assert (steps.current(linked).waiting, links(analyst, linked)) == (0, [("A2", "B2")])


def test_a_changed_record_that_had_no_counterpart_is_not_matched_unseen(analyst, engine, linked):
    say(analyst, linked, "B2", "none")
    next_quarter(engine, linked, RENAMED, ("A2", "B2", "match", 0.99))
    assert steps.case(linked, "A2").reason == "changed"


def test_a_change_in_another_field_reopens_nothing(analyst, engine, linked):
    say(analyst, linked, "A2", "same", "B2")
    steps.store("Register", steps.REGISTER.replace("Sumaila,10", "Sumaila,12"))
    steps.run_again(linked)
    assert ("A2", "B2") in links(analyst, linked)


def test_a_facility_that_reuses_a_row_number_inherits_nothing(analyst, engine, linked):
    say(analyst, linked, "A2", "same", "B2")
    next_quarter(engine, linked, steps.SURVEY.replace("Tofawa Health Clinic", "Yakasai Dispensary"))
    assert (steps.case(linked, "B2").state, links(analyst, linked)) == ("alone", [])


def test_one_that_reuses_a_real_id_goes_to_a_person(analyst, engine, register):
    engine.pairs = [("A2", "k7", "review", 0.5)]
    reconciliation = steps.reconcile(register, steps.store("Survey", "id,name\nk7,Tofawa\nx2,Gaya\n").source)
    say(analyst, reconciliation, "A2", "same", "k7")
    next_quarter(engine, reconciliation, "id,name\nk7,Yakasai\nx2,Gaya\n")
    assert (steps.case(reconciliation, "k7").reason, links(analyst, reconciliation)) == ("changed", [])


def test_twins_that_nothing_tells_apart_are_asked_again(analyst, engine, linked):
    say(analyst, linked, "A2", "same", "B2")
    next_quarter(engine, linked, steps.SURVEY + "B5,Tofawa Health Clinic,Sumaila\n")
    page = analyst.get(steps.case(linked, "A2").get_absolute_url())
    assert {candidate.record.key for candidate in page.context["sheet"].candidates} == {"B2", "B5"}
    assert "nothing tells apart" in page.text


def test_a_verdict_on_the_old_record_during_the_run_reopens_it_too(analyst, engine, linked, monkeypatch):
    build = cases.build
    monkeypatch.setattr(cases, "build", lambda *given: (build(*given), say(analyst, linked, "A2", "different", "B2")))
    next_quarter(engine, linked, RENAMED, ("A2", "B2", "match", 0.99))
    assert steps.case(linked, "A2").reason == "changed"


def test_the_old_address_leads_to_the_changed_record(analyst, engine, linked):
    address = steps.case(linked, "B2").get_absolute_url()
    next_quarter(engine, linked, RENAMED)
    assert analyst.get(address, follow=True).context["case"].record.label == "Tofawa Model Health Clinic"
