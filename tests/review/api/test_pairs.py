import math

import pytest

from tests import steps
from tests.review.api.calling import MOVED


def pairs(caller, reconciliation, **wanted):
    found = caller.all("list_pairs", reconciliation_id=reconciliation.pk, **wanted)
    return [f"{pair['left_id']}-{pair['right_id']} {pair['decision']}" for pair in found]


def test_a_review_has_its_evidence_and_what_would_settle_it(as_viewer):
    linked = steps.reconcile(steps.store("National", steps.NATIONAL).source, steps.store("Moved", MOVED).source)
    found = as_viewer.all("list_pairs", reconciliation_id=linked.pk)
    assert {"match", "review"} <= {pair["decision"] for pair in found}
    for pair in found:
        assert bool(pair["settle"]) == (pair["decision"] == "review")
        odds = math.exp(sum(factor["weight"] for factor in pair["factors"]))
        assert odds / (1 + odds) == pytest.approx(pair["probability"], abs=0.01)
        assert pair["explanation"] and "rival" in pair["evidence"]


@pytest.mark.parametrize("limit", [1, 2, 100])
@pytest.mark.parametrize("looked_at", [1, 10_000])
def test_verdicts_apply_on_every_page_and_under_every_filter(as_analyst, linked, monkeypatch, limit, looked_at):
    monkeypatch.setattr("review.api.standings.LOOKED_AT", looked_at)
    as_analyst.say(linked, "B3", "same", "A3")
    as_analyst.say(linked, "A4", "same", "B1", replace=True)
    as_analyst.say(linked, "A1", "different", "B4")
    everything = pairs(as_analyst, linked, limit=limit)
    assert everything == [
        *["A1-B1 no_match", "A1-B4 no_match", "A2-B2 review", "A2-B3 no_match"],
        *["A3-B3 match", "A4-B1 match", "A4-B4 no_match"],
    ]
    for decision in ("match", "review", "no_match"):
        expected = [pair for pair in everything if pair.endswith(f" {decision}")]
        assert pairs(as_analyst, linked, limit=limit, decision=decision) == expected
    assert pairs(as_analyst, linked, limit=limit, has_verdict=True) == ["A1-B4 no_match", "A3-B3 match", "A4-B1 match"]
    assert pairs(as_analyst, linked, limit=limit, engine_decision="match") == ["A1-B1 no_match"]
    assert pairs(as_analyst, linked, min_probability=0.35, engine_reason="uncertain") == ["A2-B2 review", "A3-B3 match"]


def test_its_matches_are_the_crosswalk_also_within_one_list(as_analyst, analyst, deduped):
    as_analyst.say(deduped, "A4", "same", "A3")
    as_analyst.say(deduped, "A3", "different", "A2")
    expected = sorted(sorted(link) for link in steps.links(analyst, deduped))
    assert [pair[:5].split("-") for pair in pairs(as_analyst, deduped, decision="match", limit=1)] == expected
    assert len(pairs(as_analyst, deduped, limit=1)) == 4


def test_a_cursor_does_not_cross_into_a_newer_run(as_viewer, linked):
    cursor = as_viewer("list_pairs", reconciliation_id=linked.pk, limit=1)["next_cursor"]
    steps.run_again(linked)
    assert as_viewer.refused("list_pairs", reconciliation_id=linked.pk, cursor=cursor)["error"] == "newer_run"


def test_a_viewer_gets_no_word_and_no_number_of_a_restricted_field(as_viewer, as_analyst, as_admin, register, survey):
    linked = steps.reconcile(register, survey)
    as_admin("restrict_columns", list_id=register.current_list().pk, restricted={"district": True})
    seen, masked = (each("list_pairs", reconciliation_id=linked.pk)["items"][0] for each in (as_analyst, as_viewer))
    assert seen["left_values"]["admin2"] == "Sumaila" and "admin2" in seen["evidence"]
    assert "Sumaila" not in str(masked | {"right_values": {}}) and "admin2" not in masked["evidence"]


def test_the_queue_is_paged_and_filtered(as_analyst, regional):
    def queue(**wanted):
        return [case["id"] for case in as_analyst.all("list_queue", reconciliation_id=regional.pk, **wanted)]

    assert queue(limit=1) == ["N3", "N4", "N5"]
    assert queue(area="Katsina") == ["N4"]
    assert "area" in as_analyst.refused("list_queue", reconciliation_id=regional.pk, area="Katsena")["fields"]
    as_analyst.say(regional, "N4", "none")
    assert queue() == ["N3", "N5"]
    alone = as_analyst.all("list_cases", reconciliation_id=regional.pk, state="alone", limit=1)
    assert [(case["id"], case["reason"]) for case in alone] == [("N4", "verdict"), ("N6", "")]


def test_a_case_of_the_right_list_keeps_the_pairs_sides(as_viewer, linked):
    case = as_viewer("get_case", reconciliation_id=linked.pk, subject=steps.case(linked, "B3").subject_id)
    assert [(pair["left_id"], pair["right_id"]) for pair in case["candidates"]] == [("A3", "B3"), ("A2", "B3")]
