from review.models import Verdict
from tests import steps


def test_giving_and_undoing_are_safe_to_repeat(as_analyst, linked):
    given = as_analyst.verdict(linked, "A2", "same", "B2", comment="Rang them ")
    first, second = (as_analyst.send("give_verdict", **given) for _ in range(2))
    assert (first.status_code, second.status_code, first.json()) == (201, 200, second.json())
    assert steps.states(linked)["matched"] == "A1 A2 B1 B2"
    undoing = {"reconciliation_id": linked.pk, "verdict_id": first.json()["id"]}
    assert as_analyst("undo_verdict", **undoing) == as_analyst("undo_verdict", **undoing)
    assert "undone" in as_analyst.refused("give_verdict", **given | {"known_up_to": first.json()["id"]})["message"]
    assert (Verdict.objects.count(), steps.states(linked)["matched"]) == (2, "A1 B1")
    assert as_analyst.all("list_verdicts", reconciliation_id=linked.pk, only_in_force=True) == []


def test_a_late_repeat_does_not_bring_back_what_a_colleague_undid(as_analyst, second_analyst, linked):
    given = as_analyst.verdict(linked, "A2", "same", "B2")
    as_analyst("give_verdict", **given)
    steps.undo(second_analyst, linked)
    assert as_analyst.refused("give_verdict", **given)["error"] == "conflict"
    assert as_analyst.say(linked, "A2", "same", "B2")["in_force"]


def test_a_colleague_who_came_between_is_named(as_analyst, second_analyst, linked):
    given = as_analyst.verdict(linked, "A2", "same", "B2")
    steps.say(second_analyst, linked, "A2", "same", "B3")
    refusal = as_analyst.refused("give_verdict", **given)
    assert refusal["error"] == "conflict" and "second-analyst has said meanwhile" in refusal["message"]


def test_an_engines_match_is_replaced_only_on_request(as_analyst, linked):
    given = as_analyst.verdict(linked, "A4", "same", "B1")
    assert as_analyst.refused("give_verdict", **given)["error"] == "would_replace"
    as_analyst("give_verdict", **given | {"replace": True})
    assert steps.states(linked)["matched"] == "A4 B1"


def test_what_does_not_fit_the_run_is_refused(as_analyst, linked):
    given = as_analyst.verdict(linked, "A2", "same", "B2")
    for change, field in [
        ({"subject": 5}, "subject"),
        ({"candidate": None}, "candidate"),
        ({"candidate": steps.case(linked, "A3").subject_id}, "candidate"),
        ({"answer": "none"}, "candidate"),
        ({"known_up_to": 10**9}, "known_up_to"),
    ]:
        assert list(as_analyst.refused("give_verdict", **given | change)["fields"]) == [field]
    steps.store("Survey", steps.SURVEY)
    steps.run_again(linked)
    assert as_analyst.refused("give_verdict", **given)["error"] == "newer_run"
    assert not Verdict.objects.exists()


def test_entities_wait_for_the_newest_verdict(as_analyst, linked):
    assert len(as_analyst.all("list_entities", view="joined")) == 1
    as_analyst.say(linked, "A2", "same", "B2")
    assert as_analyst.refused("list_entities")["error"] == "not_ready"
    assert len(as_analyst("list_entities", view="joined", may_lag=True)["items"]) == 1
    joined = as_analyst.all("list_entities", view="joined", limit=1)
    assert [[member["id"] for member in entity["members"]] for entity in joined] == [["A1", "B1"], ["A2", "B2"]]
