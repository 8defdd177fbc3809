from dataclasses import asdict

import pytest

from matching.engine.job import ENGINE_VERSION, Settings
from matching.models import Pair, Run
from packs.errors import InputError
from review.models import Case, Reconciliation
from review.tasks import start_run
from tests import steps


def start(analyst, left, right=None, **form):
    return analyst.post(
        "/reconciliations/new/", {"left": left.pk, "right": right.pk if right else "", **form}, follow=True
    )


def start_and_finish(analyst, *sources, **form):
    start(analyst, *sources, **form)
    steps.work()
    return Reconciliation.objects.get()


def test_the_real_engine_links_two_lists_and_every_case_has_a_page(analyst, register, survey):
    reconciliation = start_and_finish(analyst, register, survey)
    assert reconciliation.name == "Register and Survey"
    assert steps.case(reconciliation, "A1").counterpart.key == "B1"
    assert {analyst.get(case.get_absolute_url()).status_code for case in Case.objects.all()} == {200}


def test_the_real_engine_finds_duplicates(analyst):
    doubled = steps.store("Register", steps.REGISTER + "A5,Gyaranya Health Post,Sumaila,2\n").source
    reconciliation = start_and_finish(analyst, doubled)
    assert reconciliation.name == "Duplicates in Register"
    assert "Gyaranya" in analyst.get(steps.case(reconciliation, "A5").get_absolute_url()).text
    assert steps.case(reconciliation, "A5").counterpart.key == "A1"


def test_the_run_records_its_pins(analyst, engine, register, survey):
    run = start_and_finish(analyst, register, survey, veto_km=25).current.run
    assert (
        run.settings == asdict(Settings(review_at=0.1, veto_km=25, one_to_one=True)) == asdict(engine.jobs[0].settings)
    )
    assert (run.engine_version, run.pack_name, run.created_by) == (ENGINE_VERSION, "place", analyst.user)
    assert run.lexicon_version.digest == engine.jobs[0].lexicon.digest
    assert run.lists == [register.lists.get(), survey.lists.get()]


@pytest.mark.parametrize(
    "form", [{"match_at": 0.5, "review_at": 0.6}, {"match_at": 2}, {"veto_km": -1}, {"veto_km": "nan"}]
)
def test_senseless_settings_are_refused(analyst, register, survey, form):
    assert start(analyst, register, survey, **form).context["settings"].errors
    assert not Run.objects.exists()


def test_an_unfinished_run_shows_progress_and_no_result(analyst, register, survey):
    page = start(analyst, register, survey)
    base = Reconciliation.objects.get().get_absolute_url()
    assert "Finding candidates" in page.text
    assert "Finding candidates" in analyst.get(f"/runs/{Run.objects.get().pk}/progress/").text
    assert "crosswalk" not in page.text
    assert analyst.get(f"{base}crosswalk.csv").status_code == analyst.get(f"{base}queue/").status_code == 404


def test_a_cancelled_run_leaves_the_last_result(analyst, engine, linked):
    before, round = steps.current(linked), start_run(linked, None)
    engine.meanwhile = lambda: analyst.post(f"/runs/{round.pk}/cancel/")
    steps.work()
    assert steps.current(linked) == before
    assert "Run 2 was cancelled. The result below is from run 1." in analyst.get(linked.get_absolute_url()).text


@pytest.mark.parametrize(
    ("error", "message"), [(InputError("No names."), "No names."), (KeyError("secret"), "Something went wrong")]
)
def test_a_run_that_fails_late_says_so_plainly_and_leaves_no_rows(analyst, linked, monkeypatch, error, message):
    def fail(*arguments):
        raise error

    monkeypatch.setattr("review.cases.refresh", fail)
    steps.run_again(linked)
    page = analyst.get(linked.get_absolute_url()).text
    assert f"Run 2 failed. {message}" in page
    assert "secret" not in page
    assert {*Pair.objects.values_list("run", flat=True), *Case.objects.values_list("round", flat=True)} == {
        linked.current_id
    }


def test_running_again_with_other_settings_replaces_the_cases(analyst, linked):
    analyst.post(f"{linked.get_absolute_url()}run/", {"one_to_one": "many"})
    steps.work()
    assert (steps.current(linked).number, steps.current(linked).run.one_to_one) == (2, False)
    assert Case.objects.count() == 8
    assert 'value="many" selected' in analyst.get(f"{linked.get_absolute_url()}run/").text


def test_one_run_at_a_time(analyst, linked):
    start_run(linked, None)
    assert "under way already" in analyst.post(f"{linked.get_absolute_url()}run/", {"match_at": ""}, follow=True).text
