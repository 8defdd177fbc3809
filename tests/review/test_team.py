from django.utils import timezone

from review.models import Claim
from review.team import CLAIM_LASTS
from tests import steps


def handed(client, reconciliation, **query):
    case = client.get(steps.url("queue", reconciliation, **query), follow=True).context.get("case")
    return case and case.record.key


def assign(client, reconciliation, assignee, *paths):
    return client.post(steps.url("assign", reconciliation), {"assignee": assignee, "paths": paths}, follow=True)


def test_two_people_are_not_handed_the_same_case(analyst, second_analyst, viewer, regional):
    assert [handed(person, regional) for person in (viewer, analyst, second_analyst, analyst)] == [
        "N3",
        "N3",
        "N4",
        "N3",
    ]
    assert steps.say(analyst, regional, "N3", "none").context["case"].record.key == "N5"


def test_nor_two_cases_with_one_best_candidate(analyst, second_analyst, engine, register, survey):
    engine.pairs = [("A1", "B1", "review", 0.5), ("A2", "B1", "review", 0.4)]
    reconciliation = steps.reconcile(register, survey)
    assert handed(analyst, reconciliation) == "A1"
    assert "with your colleagues" in second_analyst.get(steps.url("queue", reconciliation)).text


def test_a_claim_is_shown_to_a_colleague_and_runs_out(analyst, second_analyst, regional):
    handed(analyst, regional)
    assert "analyst opened this case" in second_analyst.get(steps.case(regional, "N3").get_absolute_url()).text
    Claim.objects.update(since=timezone.now() - CLAIM_LASTS)
    assert handed(second_analyst, regional) == "N3"


def test_people_start_in_their_own_areas_and_stay_out_of_those_of_others(analyst, second_analyst, admin, regional):
    assign(admin, regional, "analyst", "Kano")
    assign(admin, regional, "second-analyst", "Kano › Gaya")
    assert [handed(person, regional) for person in (admin, second_analyst, analyst)] == ["N4", "N5", "N3"]
    loads = admin.get(steps.url("team", regional)).context["workloads"]
    assert [(load.label, load.counts["open"]) for load in loads] == [("analyst", 1), ("second-analyst", 1), ("", 1)]


def test_assignments_outlast_the_run_and_can_be_removed(analyst, viewer, regional):
    assign(analyst, regional, "analyst", "Katsina")
    steps.store("National", steps.NATIONAL.replace("Katsina", "KATSINA"))
    steps.run_again(regional)
    assert handed(viewer, regional, assignee="analyst") == "N4"
    assign(analyst, regional, "", "KATSINA")
    assert handed(viewer, regional, assignee="analyst") is None


def test_only_an_analyst_can_be_given_a_known_area(analyst, viewer, regional):
    assert "Select a valid choice" in assign(analyst, regional, "viewer", "Kano").text
    assert "does not have one of these areas" in assign(analyst, regional, "analyst", "Atlantis").text
    assert not regional.assignments.exists()
