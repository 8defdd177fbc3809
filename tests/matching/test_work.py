"""Background work whose worker dies, stalls or fails."""

import time

import pytest
from django.core.management import call_command
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from matching import work
from matching.models import Record, RecordList, Subject
from matching.tasks import store_list
from tests import steps


@pytest.fixture
def waiting(db):
    return steps.queue_list("Register", steps.REGISTER)


def abandon(**state):
    DBTaskResult.objects.all().delete()
    RecordList.objects.update(heartbeat=timezone.now() - 2 * work.PRESUMED_DEAD, **state)


def revive():
    work.revive(RecordList, store_list.enqueue)
    steps.work()
    return RecordList.objects.get()


def test_work_is_taken_over_without_doubling_its_rows(waiting):
    steps.work()
    abandon(status="running")
    assert (revive().status, RecordList.objects.get().attempt) == ("done", 2)
    assert Record.objects.count() == Subject.objects.count() == 4


def test_work_that_keeps_killing_its_worker_fails_and_leaves_nothing(waiting):
    steps.work()
    abandon(status="running", attempt=work.MAX_ATTEMPTS)
    assert "stopped 3 times" in revive().failure
    assert not Record.objects.exists()


def test_work_with_a_heartbeat_is_left_alone(waiting):
    RecordList.objects.update(status="running", attempt=1)
    assert (revive().status, RecordList.objects.get().attempt) == ("running", 1)


def test_a_replaced_attempt_can_write_nothing(waiting):
    def stall_and_finish(attempt):
        RecordList.objects.update(attempt=2)
        attempt.finish(size=99)

    work.perform(waiting, stall_and_finish, discard=lambda: pytest.fail("The later attempt owns the rows."))
    assert RecordList.objects.values_list("status", "size").get() == ("running", 0)


def test_a_task_delivered_twice_is_done_once(waiting):
    store_list.enqueue(waiting.pk)
    steps.work()
    assert (RecordList.objects.get().attempt, Record.objects.count()) == (1, 4)


@pytest.mark.django_db(transaction=True)
def test_the_heart_beats_through_a_long_stage(waiting, monkeypatch):
    monkeypatch.setattr(work, "HEARTBEAT_SECONDS", 0.01)
    beats = set()

    def long_stage(attempt):
        for _ in range(2_000):
            beats.add(RecordList.objects.get().heartbeat)
            if len(beats) > 2:
                break
            time.sleep(0.01)
        attempt.finish()

    work.perform(waiting, long_stage, discard=lambda: None)
    assert len(beats) > 2


@pytest.mark.django_db(transaction=True)
def test_the_worker_finds_work_whose_task_was_lost(waiting):
    abandon()
    call_command("worker", once=True)
    assert RecordList.objects.get().status == "done"
