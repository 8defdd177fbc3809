import socket
import subprocess
import sys
import time

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from arche_site import supervisor


def test_the_migrations_match_the_models(db):
    assert call_command("makemigrations", check=True, dry_run=True, verbosity=0) is None


def test_pages_load_without_the_engine():
    script = (
        "import sys, django; django.setup(); import arche_site.urls;"
        "print([name for name in ('polars', 'numpy', 'scipy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_error_pages_are_styled(viewer, monkeypatch):
    viewer.raise_request_exception = False
    monkeypatch.setattr("matching.views.render", None)
    pages = [
        viewer.get("/", headers={"host": "example.org"}),
        Client(enforce_csrf_checks=True).post("/sign-in/"),
        viewer.get("/nothing/"),
        viewer.get("/lists/"),
    ]
    assert [page.status_code for page in pages] == [400, 403, 404, 500]
    assert all("site.css" in page.text for page in pages)


def test_a_port_in_use_is_refused_in_words():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="Choose another"):
        call_command("serve", port=taken.getsockname()[1])


def test_a_worker_that_ends_is_started_again(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "CHECK_SECONDS", 0.01)
    starts = tmp_path / "starts"
    starts.touch()
    with supervisor.supervised([sys.executable, "-c", f"open({str(starts)!r}, 'a').write('x')"]):
        for _ in range(2_000):
            if len(starts.read_text()) > 1:
                break
            time.sleep(0.01)
    assert len(starts.read_text()) > 1
