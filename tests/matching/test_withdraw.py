import pytest

from packs.errors import InputError
from review.models import Verdict
from tests import steps


def withdraw(admin, stored):
    return admin.post(f"{stored.get_absolute_url()}withdraw/", follow=True)


def subjects(stored):
    return [record.subject_id for record in stored.records()]


def test_runs_go_back_to_the_list_before_and_the_verdicts_hold(admin, linked, survey):
    sound = survey.current_list()
    wrong = steps.store("Survey", steps.SURVEY.replace("Gaya", "Kura"))
    steps.run_again(linked)
    steps.say(admin, linked, "A2", "same", "B2")
    assert "Withdrawn on" in withdraw(admin, wrong).text
    assert steps.current(linked).run.right_list == wrong
    assert "has been withdrawn" in admin.get(linked.get_absolute_url()).text
    steps.run_again(linked)
    assert steps.current(linked).run.right_list == sound
    assert ("A2", "B2") in steps.links(admin, linked)
    assert Verdict.objects.in_force().count() == 1


def test_a_source_whose_only_list_is_withdrawn_cannot_be_run_until_it_is_restored(admin, linked, survey):
    only = survey.current_list()
    assert "has no other list" in withdraw(admin, only).text
    with pytest.raises(InputError, match="Survey has no list to use"):
        steps.run_again(linked)
    admin.post(f"{only.get_absolute_url()}restore/")
    assert survey.current_list() == only


def test_a_list_that_is_not_stored_cannot_become_current_by_way_of_withdrawal(admin):
    waiting = steps.queue_list("Register", steps.REGISTER)
    withdraw(admin, waiting)
    admin.post(f"{waiting.get_absolute_url()}restore/")
    waiting.refresh_from_db()
    assert waiting.status == "queued"


def test_a_later_upload_finds_the_subjects_of_a_withdrawn_list(admin):
    first = steps.store("Register", "name\nTofawa")
    second = steps.store("Register", "name\nTofawa\nGyaranya")
    withdraw(admin, second)
    assert subjects(steps.store("Register", "name\nGyaranya\nTofawa")) == [subjects(second)[1], *subjects(first)]


def test_a_withdrawn_list_is_no_bridge_between_different_records(admin):
    first = steps.store("Register", "name,district\nTofawa,Gaya")
    vague = steps.store("Register", "name\nTofawa")
    withdraw(admin, vague)
    assert subjects(vague) == subjects(first) != subjects(steps.store("Register", "name,district\nTofawa,Kura"))


def test_a_sound_list_comes_before_a_newer_withdrawn_one(admin):
    first = steps.store("Register", "name,district\nTofawa,Gaya\nTofawa,Kura")
    withdraw(admin, steps.store("Register", "name\nTofawa"))
    assert subjects(steps.store("Register", "name,district\nTofawa,Gaya")) == subjects(first)[:1]


def test_a_verdict_on_a_record_as_a_withdrawn_list_spelt_it_reopens_the_case(admin, linked):
    respelt = steps.store("Survey", steps.SURVEY.replace("Gyaranya Health Post", "Gyaranya HP"))
    steps.run_again(linked)
    steps.say(admin, linked, "A1", "different", "B1")
    withdraw(admin, respelt)
    steps.run_again(linked)
    assert (steps.case(linked, "A1").reason, steps.links(admin, linked)) == ("changed", [])
