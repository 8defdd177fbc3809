import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from review.models import Batch
from review.scorers.models import Training
from tests import steps
from tests.review.scorers import lists


def reconciled(name="", first=0):
    left, right = lists.files(first)
    return steps.reconcile(steps.store(f"Clinics{name}", left).source, steps.store(f"Census{name}", right).source)


def teach(client, reconciliation, numbers, **options):
    file = SimpleUploadedFile("known.csv", lists.crosswalk(numbers, **options).encode())
    batch = client.post(steps.url("import-crosswalk", reconciliation), {"file": file}).url
    client.post(f"{batch}confirm/")
    steps.work()
    return Batch.objects.latest("pk")


def end_the_pause():
    DBTaskResult.objects.update(run_after=timezone.now())


def wait():
    end_the_pause()
    steps.work()


def train(client, reconciliation, **form):
    client.post(steps.url("train-scorer", reconciliation), form)
    steps.work()
    return Training.objects.latest("pk")


def activate(client, training, **form):
    proposed = training.report.get("proposed", {"match_at": 0.85, "review_at": 0.1})
    form = {name: proposed[name] for name in ("match_at", "review_at")} | form
    page = client.post(f"{training.get_absolute_url()}activate/", form, follow=True)
    training.reconciliation.refresh_from_db()
    return page


def tab(client, reconciliation):
    return " ".join(client.get(steps.url("scorer", reconciliation)).text.split())


@pytest.fixture(autouse=True)
def _one_kind(monkeypatch):
    """The other kinds are the engine's to test, and take several times as long."""
    from matching.engine.learning.training import train

    monkeypatch.setattr("review.scorers.learning.train", lambda *given, tell: train(*given, ["logistic"], tell))


@pytest.fixture
def clinics(db):
    return reconciled()


@pytest.fixture
def trained(analyst, clinics):
    teach(analyst, clinics, range(45))
    return train(analyst, clinics)
