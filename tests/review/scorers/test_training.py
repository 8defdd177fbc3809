"""When a training starts, and what it learns from."""

from datetime import timedelta

from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from matching.models import Status
from matching.work import revive_all
from review.models import Origin, Verdict
from review.scorers import tasks
from review.scorers.models import Training
from review.tasks import start_run
from tests import steps
from tests.review.scorers.conftest import tab, teach, train, wait

READY = "A better scorer is ready"


def test_it_starts_by_itself_at_25_verdicts_and_again_as_they_grow(analyst, clinics):
    for numbers, trained_on in [
        (range(24), []),
        (range(24, 25), [25]),
        (range(25, 34), [25]),
        (range(34, 70), [25, 70]),
        (range(70, 83), [25, 70]),
        (range(83, 84), [25, 70, 84]),
    ]:
        teach(analyst, clinics, numbers)
        wait()
        assert list(Training.objects.order_by("pk").values_list("verdicts", flat=True)) == trained_on
    assert "after 17 more verdicts" in tab(analyst, clinics)


def test_a_burst_of_verdicts_queues_one_task(analyst, linked):
    DBTaskResult.objects.all().delete()
    steps.say(analyst, linked, "A2", "different", "B2")
    steps.say(analyst, linked, "A3", "none")
    assert DBTaskResult.objects.filter(task_path=tasks.consider.module_path).count() == 1


def test_a_better_scorer_is_announced_and_changes_nothing(analyst, clinics, trained):
    assert trained.is_better and trained.report["proposed"]["kind"] == "logistic"
    assert READY in analyst.get(clinics.get_absolute_url()).text
    assert READY in analyst.get(steps.case(clinics, "L60").get_absolute_url()).text
    steps.run_again(clinics)
    assert (clinics.scorer, clinics.settings, clinics.current.run.scorer) == (None, {}, None)


def test_bulk_verdicts_neither_start_nor_teach_one(analyst, clinics):
    batch = analyst.post(steps.url("bulk", clinics, state="matched"), {"accept": ""}).url
    analyst.post(f"{batch}confirm/")
    steps.work()
    wait()
    assert Verdict.objects.filter(origin=Origin.BULK).count() > 25
    assert not Training.objects.exists()
    training = train(analyst, clinics)
    assert (training.verdicts, training.report["answers"]) == (0, 0)
    assert "Too few verdicts" in tab(analyst, clinics)


def test_undone_verdicts_are_named_and_then_left_out(analyst, clinics):
    batch = teach(analyst, clinics, range(45))
    wait()
    analyst.post(f"{batch.get_absolute_url()}undo/")
    steps.work()
    assert "45 of its verdicts have been undone" in tab(analyst, clinics)
    wait()
    assert Training.objects.latest("pk").verdicts == 0
    assert READY not in analyst.get(clinics.get_absolute_url()).text


def test_there_is_one_at_a_time_and_it_can_be_cancelled(analyst, linked):
    url = steps.url("train-scorer", linked)
    assert "A training is under way" in analyst.post(url, follow=True).text
    assert "under way already" in analyst.post(url, follow=True).text
    training = Training.objects.get()
    assert "Waiting for a worker" in analyst.get(f"{training.get_absolute_url()}progress/").text
    analyst.post(f"{training.get_absolute_url()}cancel/")
    steps.work()
    assert Training.objects.get().status == Status.CANCELLED
    assert analyst.get(f"{training.get_absolute_url()}progress/")["HX-Refresh"] == "true"


def test_a_run_goes_before_a_training_that_waits(analyst, linked):
    analyst.post(steps.url("train-scorer", linked))
    start_run(linked, None)
    assert DBTaskResult.objects.ready().first().task.name == "reconcile"


def test_one_that_nobody_asked_for_gives_way_to_a_run_and_comes_back(analyst, clinics):
    teach(analyst, clinics, range(30))
    training = tasks.start(clinics, None)
    start_run(clinics, None)
    tasks.train.call(training.pk)
    tasks.consider.call(clinics.pk)
    assert not Training.objects.exists()
    steps.work()
    wait()
    assert Training.objects.get().status == Status.DONE


def test_one_that_fails_says_so_and_does_not_start_again(analyst, clinics, monkeypatch):
    def no_memory(*given, tell):
        raise MemoryError

    monkeypatch.setattr("review.scorers.learning.train", no_memory)
    teach(analyst, clinics, range(30))
    wait()
    wait()
    assert Training.objects.get().status == Status.FAILED
    assert "The last training failed. The worker ran out of memory." in tab(analyst, clinics)


def test_one_whose_worker_died_is_made_again(analyst, clinics):
    teach(analyst, clinics, range(45))
    tasks.start(clinics, analyst.user)
    DBTaskResult.objects.all().delete()
    Training.objects.update(status=Status.RUNNING, attempt=1, heartbeat=timezone.now() - timedelta(hours=1))
    revive_all()
    steps.work()
    assert Training.objects.filter(status=Status.DONE, attempt=2, is_better=True).exists()
