import pytest
from django.apps import apps
from django.db import OperationalError
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from matching import storage, work
from matching.models import RecordList, Work
from tests import steps


def test_every_kind_of_work_can_be_revived(db):
    work.revive_all()
    assert {model for model in apps.get_models() if issubclass(model, Work)} == set(work.KINDS)


def silent(**state):
    RecordList.objects.update(heartbeat=timezone.now() - 2 * work.PRESUMED_DEAD, **state)


def test_work_that_only_waits_its_turn_is_not_queued_again(db):
    steps.queue_list("Register", steps.REGISTER)
    silent()
    work.revive_all()
    assert DBTaskResult.objects.count() == 1


def test_a_replaced_attempt_cannot_discard_its_successors_rows(db):
    stored = steps.store("Register", steps.REGISTER)
    RecordList.objects.update(status="queued")

    def stall_and_discard():
        RecordList.objects.update(status="done", attempt=3)
        storage.discard(stored)

    work.perform(stored, lambda attempt: attempt.finish(), stall_and_discard)
    assert stored.records().count() == 4


def test_a_lost_database_is_no_failure_of_the_work(db):
    waiting = steps.queue_list("Register", steps.REGISTER)

    def lose_it(attempt):
        raise OperationalError("the connection is closed")

    with pytest.raises(OperationalError):
        work.perform(waiting, lose_it, lambda: None)
    silent()
    work.revive_all()
    steps.work()
    assert RecordList.objects.values_list("status", "attempt").get() == ("done", 2)
