import logging
import re

import pytest
from django.db import OperationalError
from django.utils import timezone

from arche_site import logs
from arche_site.models import Pulse
from matching.work import PRESUMED_DEAD
from tests import steps


@pytest.fixture
def log(caplog, monkeypatch):
    monkeypatch.setattr(caplog.handler, "formatter", logs.Formatter())
    return caplog


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_health_needs_a_live_worker_that_takes_runs(stranger):
    Pulse.objects.create(worker="dead", takes_long_work=True, at=timezone.now() - 2 * PRESUMED_DEAD)
    Pulse.objects.create(worker="quick", takes_long_work=False, at=timezone.now())
    answer = stranger.get("/health/")
    assert (answer.status_code, answer.json()) == (503, {"database": True, "worker": False})
    assert stranger.get("/health/?only=database").status_code == 200
    Pulse.objects.create(worker="live", takes_long_work=True, at=timezone.now())
    assert stranger.get("/health/").status_code == 200


def test_a_lost_database_is_named_on_the_page(viewer, monkeypatch):
    viewer.raise_request_exception = False
    monkeypatch.setattr("matching.views.render", raising(OperationalError("gone")))
    page = viewer.get("/lists/")
    assert page.status_code == 503 and "database is not answering" in page.text


def test_a_failed_request_is_logged_without_its_token_query_or_message(stranger, log, monkeypatch):
    stranger.raise_request_exception = False
    patient = "Amina"
    monkeypatch.setattr("arche_site.accounts.views.render", raising(KeyError(patient)))
    stranger.get("/setup/sesame/?q=Amina")
    stranger.get("/setup/sesame/more/")
    assert "GET /setup/<token>/ from 127.0.0.1: 500" in log.text and "KeyError" in log.text and ": 404" in log.text
    assert "sesame" not in log.text and patient not in log.text


def test_only_slow_requests_of_the_sound_ones_are_logged(viewer, register, log, monkeypatch):
    address = register.current_list().get_absolute_url()
    viewer.get(address)
    assert log.text == ""
    monkeypatch.setattr(logs, "SLOW_SECONDS", 0)
    viewer.get(address)
    assert f"GET {address} from 127.0.0.1: 200" in log.text


def test_work_logs_its_start_and_its_end(db, log):
    with log.at_level(logging.INFO):
        pk = steps.store("Register", steps.REGISTER).pk
    assert re.search(rf"RecordList {pk}, attempt 1, started\n.*attempt 1, ended after [0-9.]+ s", log.text)
