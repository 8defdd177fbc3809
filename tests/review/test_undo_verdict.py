import pytest

from review.models import Verdict
from tests import steps
from tests.steps import say, states, undo


@pytest.mark.parametrize(
    "said", [("A2", "same", "B3"), ("A1", "different", "B1"), ("A2", "none"), ("A4", "same", "B4")]
)
def test_it_restores_everything_and_returns_to_the_case(analyst, linked, said):
    before = states(linked)
    say(analyst, linked, *said)
    assert states(linked) != before
    assert undo(analyst, linked).context["case"].record.key == said[0]
    assert states(linked) == before
    assert [verdict.answer for verdict in Verdict.objects.order_by("pk")] == [said[1], "withdrawn"]


def test_the_key_walks_back_through_ones_own_verdicts(analyst, second_analyst, linked):
    say(analyst, linked, "A2", "different", "B2")
    first = Verdict.objects.get()
    last = say(analyst, linked, "A2", "different", "B3").context["last_verdict"]
    say(second_analyst, linked, "A3", "none")
    assert undo(analyst, linked, last).context["last_verdict"] == first


def test_undoing_twice_is_explained(analyst, linked):
    verdict = say(analyst, linked, "A2", "none").context["last_verdict"]
    undo(analyst, linked, verdict)
    assert "undone already" in undo(analyst, linked, verdict).text


@pytest.mark.parametrize("answer", ["same", "different"])
def test_a_verdict_that_the_real_engine_followed_goes_back_to_review(analyst, register, survey, answer):
    reconciliation = steps.reconcile(register, survey)
    say(analyst, reconciliation, "A1", answer, "B1")
    steps.run_again(reconciliation)
    assert "no longer applies" in undo(analyst, reconciliation).text
    assert steps.case(reconciliation, "A1").is_open
