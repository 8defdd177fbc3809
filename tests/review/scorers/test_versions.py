"""Activating a scorer, going back, and taking one from another reconciliation."""

import pytest

from arche_site.audit.models import Event
from matching.models import Scorer
from matching.scorer_file import read_scorer
from review import erasing
from review.scorers.models import Training, Version, scorer_of
from review.tasks import start_run
from tests import steps
from tests.review.scorers import lists
from tests.review.scorers.conftest import activate, reconciled, tab, teach, train, wait


def wrong_matches(client, reconciliation):
    return [left for left, _ in steps.links(client, reconciliation) if not lists.is_twin(int(left[1:]))]


def test_the_next_run_pins_an_activated_scorer_and_does_better(analyst, clinics, trained):
    assert len(wrong_matches(analyst, clinics)) == 15
    activate(analyst, trained, run="")
    steps.work()
    round = steps.current(clinics)
    assert round.run.scorer == trained.scorer
    assert scorer_of(round.run) == "Logistic regression, from 45 answers (version 2)"
    assert len(wrong_matches(analyst, clinics)) <= 1
    proposed = trained.report["proposed"]
    promised = next(row for row in proposed["by_match_at"] if row["match_at"] == round.run.settings["match_at"])
    assert (round.matched, round.waiting) == (promised["matches"], promised["queue"])
    assert "Verdicts taught" in analyst.get(steps.case(clinics, "L60").get_absolute_url()).text
    assert "A better scorer is ready" not in analyst.get(clinics.get_absolute_url()).text


def test_going_back_restores_the_thresholds_and_adds_a_version(analyst, second_analyst, clinics, trained):
    clinics.settings = {"match_at": 0.9, "veto_km": 3}
    clinics.save()
    activate(analyst, trained, match_at=0.97, review_at=0.25)
    assert trained.reconciliation.settings == {"match_at": 0.97, "review_at": 0.25, "veto_km": 3}
    assert "The next run uses them" in analyst.get(clinics.get_absolute_url()).text
    second_analyst.post(steps.url("restore-scorer", clinics, 1))
    clinics.refresh_from_db()
    assert (clinics.scorer, clinics.settings) == (None, {"match_at": 0.9, "veto_km": 3})
    assert "in use already" in analyst.post(steps.url("restore-scorer", clinics, 1), follow=True).text
    analyst.post(steps.url("restore-scorer", clinics, 2))
    clinics.refresh_from_db()
    assert (clinics.scorer, clinics.settings["match_at"]) == (trained.scorer, 0.97)
    history = Version.objects.values_list("number", "restores", "author__username")
    assert list(history) == [(4, 2, "analyst"), (3, 1, "second-analyst"), (2, None, "analyst"), (1, None, None)]
    logged = Event.objects.filter(action__startswith="Scorer").order_by("pk").values_list("action", "person")
    assert list(logged)[:2] == [("Scorer activated", "analyst"), ("Scorer restored", "second-analyst")]
    with pytest.raises(TypeError):
        Version.objects.update(number=9)


def test_thresholds_must_be_among_those_tried(analyst, trained):
    for threshold in ("0.123", "nan", "", "high"):
        assert "notice error" in activate(analyst, trained, match_at=threshold).text
    assert not Version.objects.exists()


def test_a_run_under_way_keeps_its_scorer(analyst, clinics, trained):
    round = start_run(clinics, None)
    assert "No run was started" in activate(analyst, trained, run="").text
    assert (trained.reconciliation.scorer, scorer_of(round.run)) == (trained.scorer, "Unlabelled weights")


def test_a_later_training_is_set_against_the_scorer_in_use(analyst, clinics, trained):
    activate(analyst, trained)
    again = train(analyst, clinics)
    assert (again.against, again.report["in_use"]["kind"], again.is_better) == (trained.scorer, "logistic", False)
    assert "No clear gain on the scorer in use" in tab(analyst, clinics)


def test_the_download_is_a_scorer_file(analyst, clinics, trained):
    activate(analyst, trained)
    assert read_scorer(analyst.get(steps.url("download-scorer", clinics, 2)).content) == trained.scorer.data
    assert analyst.get(steps.url("download-scorer", clinics, 1)).status_code == 404


def test_a_changed_pack_makes_a_training_stale_until_the_next(analyst, clinics, trained, monkeypatch):
    newer = f"{clinics.stored_pack.newest().text}\n# A later release\n"
    monkeypatch.setattr("packs.models.shipped_text", lambda kind: newer)
    assert "stale: the pack has changed" in activate(analyst, trained).text
    assert trained.reconciliation.scorer is None
    assert "A better scorer is ready" not in analyst.get(clinics.get_absolute_url()).text
    wait()
    assert "stale" not in tab(analyst, clinics)


def test_so_does_another_encoder(analyst, trained, settings, monkeypatch):
    settings.ARCHE_ENCODER = "another"
    assert "stale" not in tab(analyst, trained.reconciliation)
    monkeypatch.setattr("review.scorers.pins.uses_encoder", lambda pack: True)
    assert "stale: the encoder has changed" in activate(analyst, trained).text


@pytest.fixture
def offered(analyst, trained):
    activate(analyst, trained)
    return Version.objects.get(number=2)


def test_a_scorer_from_elsewhere_needs_a_validation_here(analyst, offered):
    here = reconciled(" east", first=300)
    assert "Clinics and Census: Logistic regression" in tab(analyst, here)
    foreign = steps.url("activate-scorer", here, offered.training_id)
    assert analyst.post(foreign, offered.thresholds).status_code == 404
    assert "has not passed a validation" in activate(analyst, train(analyst, here, version=offered.pk)).text

    wrong = teach(analyst, here, range(300, 345), says_same=lambda n: True)
    assert "has not passed a validation" in activate(analyst, train(analyst, here, version=offered.pk)).text
    assert "does not fit these lists" in tab(analyst, here)
    analyst.post(f"{wrong.get_absolute_url()}undo/")
    steps.work()

    teach(analyst, here, range(300, 345))
    passed = train(analyst, here, version=offered.pk)
    activate(analyst, passed)
    assert passed.reconciliation.scorer == offered.scorer


def test_it_is_not_validated_on_the_verdicts_that_it_learned_from(analyst, clinics, offered):
    twin = steps.reconcile(clinics.right_source, clinics.left_source)
    assert train(analyst, twin, version=offered.pk).verdicts == 0
    teach(analyst, clinics, range(45, 75))
    assert train(analyst, twin, version=offered.pk).verdicts == 30


def test_a_scorer_for_another_kind_of_list_is_refused(analyst, offered, engine):
    source = steps.store("Suppliers", "id,name\nS1,Acme Ltd\nS2,Acme Limited\n", "organisation").source
    other = steps.reconcile(source, source)
    page = analyst.post(steps.url("train-scorer", other), {"version": offered.pk}, follow=True)
    assert "Choose a scorer of another reconciliation" in page.text
    assert not other.trainings.exists()


def test_deleting_a_source_takes_its_scorers_but_for_one_in_use_elsewhere(admin, clinics, offered):
    here = reconciled(" east", first=300)
    teach(admin, here, range(300, 345))
    activate(admin, train(admin, here, version=offered.pk))
    train(admin, clinics)
    steps.run_again(steps.current(clinics).reconciliation)
    erasing.request(clinics.left_source, admin.user)
    wait()
    assert not Training.objects.filter(reconciliation=clinics.pk).exists()
    assert not Scorer.objects.exclude(pk__in=here.trainings.values("scorer")).exists()
    assert "a deleted reconciliation" in admin.get(here.trainings.exclude(tried=None).get().get_absolute_url()).text
    erasing.request(here.right_source, admin.user)
    wait()
    assert not (Scorer.objects.exists() or Version.objects.exists())
