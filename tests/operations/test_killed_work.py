"""SIGKILL at each stage of each kind of work, of the worker and of the server. A new kind is a row of JOBS."""

import signal
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from django.core.management import call_command
from django.utils import timezone

from matching import work
from matching.models import Pair, Record, RecordList, Run, Scorer, Subject
from matching.tasks import LIST_STAGES
from packs.models import Lexicon
from review.lexicons.findings import PREVIEW_STAGES
from review.lexicons.models import Study
from review.lexicons.studies import study_for
from review.models import Reconciliation, Verdict
from review.scorers import tasks as scorers
from review.scorers.models import Training
from review.tasks import run_stages, start_run
from tests import steps
from tests.operations.visitor import Visitor
from tests.processes import PATIENCE_SECONDS, until
from tests.review.scorers.conftest import reconciled, teach

NEWER_REGISTER = steps.REGISTER + "A5,Dambo Maternity,Gaya,3\n"


@dataclass
class Job:
    model: type
    stages: list[str]
    begin: Callable  # from the reconciliation and a person, to queued work
    result: Callable  # from finished work, to what an undisturbed attempt gives too
    victims: tuple[str, ...] = ("worker", "server")


def queue_preview(reconciliation, user):
    Study.objects.all().delete()
    version = Lexicon.objects.get().newest()
    return study_for(reconciliation, version, user, version.text)


def stored(record_list):
    assert Subject.objects.count() == Record.objects.values("subject").distinct().count()
    return list(record_list.records().values_list("subject", "key", "values"))


def decided(run):
    assert Reconciliation.objects.get().current_id == run.pk
    pairs = run.pairs.order_by("left", "right").values_list("left", "right", "decision", "evidence")
    return list(pairs), steps.states(run.round.reconciliation)


JOBS = {
    "upload": Job(RecordList, [*LIST_STAGES], lambda *_: steps.queue_list("Register", NEWER_REGISTER), stored),
    "run": Job(Run, [*run_stages()], lambda *given: start_run(*given).run, decided),
    "training": Job(Training, [*scorers.STAGES], scorers.start, lambda training: (training.verdicts, training.report)),
    "preview of a lexicon": Job(Study, [*PREVIEW_STAGES], queue_preview, lambda study: study.result, ("worker",)),
}

KILLS = [(name, stage, victim) for name, job in JOBS.items() for stage in job.stages for victim in job.victims]
# These write "done" inside a last transaction, when every other row is there.
KILLS += [("upload", "done", "worker"), ("run", "done", "worker")]


@pytest.fixture
def reconciliation(here, analyst, register, survey):
    reconciliation = steps.reconcile(register, survey)
    steps.say(analyst, reconciliation, "A2", "same", "B2")
    steps.work()
    return reconciliation


def shown(client, reconciliation):
    lists = list(RecordList.objects.current().order_by("pk"))
    return lists, steps.current(reconciliation), steps.states(reconciliation), steps.crosswalk(client, reconciliation)


def update_of(model):
    return f'UPDATE "{model._meta.db_table}"'


def let_time_pass(model):
    model.objects.filter(status="running").update(heartbeat=timezone.now() - 2 * work.PRESUMED_DEAD)


def finished(waiting):
    call_command("worker", once=True)
    return type(waiting).objects.get(pk=waiting.pk)


@pytest.mark.parametrize(("name", "point", "victim"), KILLS)
def test_killed_work_shows_nothing_and_resumes(here, doom, analyst, reconciliation, name, point, victim):
    job, before = JOBS[name], shown(analyst, reconciliation)
    waiting = job.begin(reconciliation, analyst.user)
    if victim == "worker":
        process = here.start("worker", **doom(update_of(job.model), point))
    else:
        process = here.serve(**doom(update_of(job.model), point, "kill its server"))
    # The workers of a server share its output, which therefore ends only when they have ended too.
    process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == -signal.SIGKILL
    assert job.model.objects.get(pk=waiting.pk).status == "running"
    assert shown(analyst, reconciliation) == before

    let_time_pass(job.model)
    resumed = finished(waiting)
    assert (resumed.status, resumed.attempt) == ("done", 2)
    result = job.result(resumed)
    assert result == job.result(finished(job.begin(reconciliation, analyst.user)))
    assert Verdict.objects.in_force().count() == 1 and ("A2", "B2") in steps.links(analyst, reconciliation)


def test_a_training_killed_as_it_stores_its_scorer_stores_one(here, doom, analyst):
    teach(analyst, clinics := reconciled(), range(45))
    training = scorers.start(clinics, analyst.user)
    assert here.start("worker", **doom(update_of(Training), "done")).wait(PATIENCE_SECONDS) == -signal.SIGKILL
    assert not Scorer.objects.exists()
    let_time_pass(Training)
    assert finished(training).scorer == Scorer.objects.get()


def test_a_run_that_keeps_killing_its_worker_stops_after_three_tries(here, doom, analyst, reconciliation):
    before, run = shown(analyst, reconciliation), start_run(reconciliation, None).run
    here.serve(**doom(update_of(Run), "cases"))
    for attempt in (1, 2, 3):
        until(Run.objects.filter(pk=run.pk, status="running", attempt=attempt, stage="cases").exists)
        let_time_pass(Run)
    until(lambda: not Pair.objects.filter(run=run).exists())
    assert "Run 2 failed. The worker stopped 3 times" in analyst.get(reconciliation.get_absolute_url()).text
    assert shown(analyst, reconciliation) == before


def test_long_runs_keep_no_export_waiting(here, doom, analyst, reconciliation, register):
    other = steps.reconcile(register, register)
    runs = Run.objects.filter(pk__in=[start_run(each, None).pk for each in (reconciliation, other)])
    server = here.serve(**doom(update_of(Run), "evidence", "stall"))
    until(runs.filter(stage="evidence").exists)
    visitor = Visitor(server, {"arche_session": analyst.session.session_key})
    export = visitor.post(steps.url("exports", reconciliation), {"kind": "crosswalk", "format": "csv"}).url
    until(lambda: "Gyaranya" in visitor.get(f"{export}file/").text)
    assert sorted(runs.values_list("status", flat=True)) == ["queued", "running"]
