from matching.engine.job import Verdicts
from tests import steps
from tests.steps import say, states


def test_the_case_leaves_the_queue_but_stays_in_review_with_its_comment(analyst, viewer, linked):
    assert say(analyst, linked, "A2", "unsure", "B2", comment="Ask the district").context["case"].record.key == "A3"
    assert steps.current(linked).waiting == 1
    assert "A2" in states(linked)["review"]
    assert "1 is set aside as unsure" in viewer.get(steps.url("reconciliation", linked)).text
    listed = viewer.get(steps.url("browse", linked, "left", "review", reason="unsure"))
    assert [row["case"].record.key for row in listed.context["rows"]] == ["A2"]
    assert "Ask the district" in viewer.get(steps.url("queue", linked, reason="unsure"), follow=True).text


def test_a_colleague_can_decide_it_and_undo_brings_the_doubt_back(analyst, second_analyst, linked):
    say(analyst, linked, "A2", "unsure", "B2")
    say(second_analyst, linked, "A2", "same", "B2")
    assert ("A2", "B2") in steps.links(analyst, linked)
    steps.undo(second_analyst, linked)
    assert steps.case(linked, "A2").reason == "unsure"


def test_no_later_run_matches_the_record_with_this_candidate_or_another(analyst, engine, linked):
    say(analyst, linked, "A1", "unsure", "B1")
    say(analyst, linked, "A2", "unsure", "B2")
    engine.pairs = [("A1", "B1", "match", 0.99), ("A2", "B3", "match", 0.99)]
    steps.run_again(linked)
    assert engine.jobs[-1].verdicts == Verdicts()
    assert steps.links(analyst, linked) == []
    assert steps.current(linked).waiting == 0


def test_a_record_without_candidates_can_be_marked_and_later_cleared(analyst, linked):
    say(analyst, linked, "B4", "unsure")
    assert "B4" in states(linked)["review"]
    say(analyst, linked, "B4", "none")
    assert "B4" in states(linked)["alone"]


def test_a_comment_that_cannot_be_saved_is_given_back(analyst, second_analyst, linked):
    late = steps.open_case(second_analyst, linked, "A2")
    say(analyst, linked, "A2", "none")
    assert "Your comment was: “Two gates”" in late("unsure", "B2", comment="Two gates").text
