import threading

import pytest
from django.db import connection
from django.db.models import ProtectedError

from review.models import Verdict
from tests import steps
from tests.steps import open_case, say, states


def test_it_is_stored_with_who_when_and_what_they_saw(analyst, linked):
    say(analyst, linked, "A2", "same", "B2")
    verdict = Verdict.objects.get()
    assert (verdict.author, verdict.origin, verdict.answer) == (analyst.user, "single", "same")
    assert verdict.created_at > linked.created_at
    assert verdict.seen["record"]["values"]["name"] == "Tofawa Clinic"
    [candidate] = verdict.seen["candidates"]
    assert (candidate["id"], candidate["probability"]) == ("B2", pytest.approx(0.6))
    assert candidate["evidence"]


def test_same_settles_the_rivals_of_both_records(analyst, linked):
    page = say(analyst, linked, "A2", "same", "B3")
    assert states(linked) == {"matched": "A1 A2 B1 B3", "alone": "A3 A4 B2 B4"}
    assert "The queue is empty" in page.text


def test_where_several_counterparts_are_allowed_the_rivals_stay(analyst, linked, register, survey):
    several = steps.reconcile(register, survey, one_to_one=False)
    say(analyst, several, "A2", "same", "B3")
    say(analyst, several, "A3", "same", "B3")
    assert steps.links(analyst, several) == [("A1", "B1"), ("A2", "B3"), ("A3", "B3")]
    assert steps.case(several, "A2").is_open

    assert steps.links(analyst, linked) == [("A1", "B1"), ("A2", "B3")]
    assert steps.case(linked, "A3").reason == "contradicted"


def test_different_stays_on_the_case_until_no_candidate_is_left(analyst, linked):
    assert say(analyst, linked, "A2", "different", "B2").context["case"].record.key == "A2"
    assert say(analyst, linked, "A2", "different", "B3").context["case"].record.key == "A3"
    assert states(linked) == {"matched": "A1 B1", "review": "A3 B3", "alone": "A2 A4 B2 B4"}


def test_none_rejects_every_candidate(analyst, linked):
    say(analyst, linked, "B3", "none")
    assert states(linked) == {"matched": "A1 B1", "review": "A2 B2", "alone": "A3 A4 B3 B4"}


def test_a_match_and_a_rejection_can_be_overruled(analyst, linked):
    say(analyst, linked, "A1", "different", "B1")
    say(analyst, linked, "B4", "same", "A4")
    assert steps.links(analyst, linked) == [("A4", "B4")]
    assert states(linked) == {"matched": "A4 B4", "review": "A2 A3 B2 B3", "alone": "A1 B1"}


def test_taking_a_record_from_the_engine_needs_a_second_yes(analyst, engine, register, survey):
    engine.pairs = [("A1", "B1", "match", 0.9), ("A2", "B1", "no_match", 0.05)]
    reconciliation = steps.reconcile(register, survey)
    assert "Matched with" in analyst.get(steps.case(reconciliation, "A2").get_absolute_url()).text
    stopped = say(analyst, reconciliation, "A2", "same", "B1")
    assert "It would link “Gyaranya Health Post” twice" in stopped.text
    assert "Replace the match" in stopped.text
    assert not Verdict.objects.exists()
    say(analyst, reconciliation, "A2", "same", "B1", replace=stopped.context["replace"])
    assert steps.links(analyst, reconciliation) == [("A2", "B1")]


@pytest.mark.parametrize(("key", "answer"), [("A2", ("different", "B3")), ("A2", ("none",)), ("A3", ("same", "B3"))])
def test_a_stale_verdict_is_stopped_and_explained(analyst, second_analyst, linked, key, answer):
    late = open_case(second_analyst, linked, key)
    say(analyst, linked, "A2", "same", "B3")
    assert "Not saved. analyst has said meanwhile that “Tofawa Clinic” and" in late(*answer).text
    assert Verdict.objects.count() == 1


def test_a_verdict_that_changes_nothing_about_this_case_does_not_stop_it(analyst, second_analyst, linked):
    late = open_case(second_analyst, linked, "A3")
    say(analyst, linked, "A2", "different", "B3")
    assert "Saved" in late("same", "B3").text


def test_a_verdict_is_stopped_if_one_on_its_page_was_undone_meanwhile(analyst, second_analyst, linked):
    say(analyst, linked, "A2", "different", "B2")
    late = open_case(second_analyst, linked, "A2")
    steps.undo(analyst, linked)
    assert "analyst has meanwhile undone the verdict that" in late("none").text


def test_a_second_analyst_cannot_answer_a_decided_question_otherwise(analyst, second_analyst, linked):
    say(analyst, linked, "A2", "same", "B2")
    assert "analyst has said already that" in say(second_analyst, linked, "A2", "different", "B2").text
    assert ("A2", "B2") in steps.links(analyst, linked)


def test_a_double_click_gives_one_verdict(analyst, linked):
    answer = open_case(analyst, linked, "A2")
    answer("same", "B2")
    assert "You have said meanwhile" in answer("same", "B2").text
    assert Verdict.objects.count() == 1


@pytest.mark.parametrize("first", [("A2", "same", "B3"), ("B3", "none")])
def test_a_verdict_that_contradicts_another_is_refused(analyst, second_analyst, linked, first):
    say(analyst, linked, *first)
    before = states(linked)
    assert "It contradicts analyst, who said that" in say(second_analyst, linked, "A3", "same", "B3").text
    assert (Verdict.objects.count(), states(linked)) == (1, before)


def test_a_verdict_on_the_page_of_an_earlier_run_is_saved_with_what_that_page_showed(analyst, linked, engine):
    late, seen = open_case(analyst, linked, "A2"), steps.current(linked).pk
    engine.pairs = [("A2", "B2", "review", 0.2)]
    steps.run_again(linked)
    late("same", "B2")
    kept = Verdict.objects.get().seen
    assert (kept["run"], kept["candidates"][0]["probability"]) == (seen, 0.6)


def test_a_verdict_on_the_page_of_an_earlier_list_is_stopped(analyst, linked):
    late = open_case(analyst, linked, "A2")
    steps.store("Survey", steps.SURVEY)
    steps.run_again(linked)
    assert "A newer run has finished" in late("same", "B2").text


@pytest.mark.parametrize("candidate", ["A3", "A2", None])
def test_only_a_record_of_the_other_list_can_be_chosen(analyst, linked, candidate):
    assert "Choose another record of Survey" in say(analyst, linked, "A2", "same", candidate).text


def test_in_one_list_a_verdict_settles_the_whole_group(analyst, deduped):
    say(analyst, deduped, "A2", "same", "A3")
    assert states(deduped) == {"matched": "A1 A2 A3", "alone": "A4"}
    assert steps.current(deduped).waiting == 0


def test_in_one_list_no_chain_joins_records_that_are_kept_apart(analyst, deduped):
    say(analyst, deduped, "A1", "different", "A3")
    assert steps.current(deduped).waiting == 0
    say(analyst, deduped, "A2", "same", "A3")
    assert steps.links(analyst, deduped) == [("A2", "A3")]
    assert steps.case(deduped, "A1").reason == "kept_apart"
    assert "It contradicts" in say(analyst, deduped, "A1", "same", "A2").text


def test_verdicts_are_never_changed_or_deleted(analyst, linked):
    say(analyst, linked, "A2", "same", "B2")
    verdict = Verdict.objects.get()
    for change in (verdict.save, verdict.delete, Verdict.objects.all().delete, Verdict.objects.update):
        with pytest.raises(TypeError, match="never"):
            change()
    for owner in (verdict.author, verdict.subject, verdict.source, verdict.given_in):
        with pytest.raises(ProtectedError):
            owner.delete()


@pytest.mark.django_db(transaction=True)
def test_two_analysts_at_the_same_moment_cannot_link_a_record_twice(analyst, second_analyst, linked):
    together = threading.Barrier(2)

    def accept(answer):
        together.wait()
        answer("same", "B3")
        connection.close()

    answers = open_case(analyst, linked, "A2"), open_case(second_analyst, linked, "A3")
    threads = [threading.Thread(target=accept, args=[answer]) for answer in answers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert Verdict.objects.count() == 1
    assert len(states(linked)["matched"].split()) == 4
