import os
import secrets
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from arche_site import installation

BEHIND_TLS = {"ARCHE_URL": "https://Arche.example.org/", "ARCHE_SECRET_KEY": secrets.token_urlsafe(50)}


def command(*arguments, **variables):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "arche_site.settings"} | variables
    return subprocess.run(
        [sys.executable, "-m", "arche_site", *arguments], env=environment, capture_output=True, text=True
    )


def test_the_deployment_checks_are_clean_behind_tls():
    assert "no issues (0 silenced)" in command("check", "--deploy", **BEHIND_TLS).stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARCHE_URL", "http://arche.example.org"),
        ("ARCHE_URL", "https://example.org/arche"),
        ("ARCHE_SECRET_KEY", "short"),
        ("ARCHE_PROXY", "proxy"),
        ("ARCHE_DEBUG", "1"),
    ],
)
def test_a_wrong_variable_is_refused_in_words(name, value):
    result = command("check", **BEHIND_TLS | {name: value})
    assert result.returncode == 1 and result.stderr.startswith(name)


def test_serving_beyond_loopback_names_what_is_missing(monkeypatch):
    monkeypatch.setattr(
        "arche_site.management.commands.serve.create_server", lambda *_, **__: pytest.fail("It listens.")
    )
    monkeypatch.setenv("ARCHE_PROXY", "*")
    with pytest.raises(CommandError, match=r"Set:\n  ARCHE_URL: .*\n  ARCHE_SECRET_KEY: "):
        call_command("serve", "--host", "0.0.0.0")


def test_a_worker_with_another_secret_is_told_so(db, settings):
    installation.require_ready()
    settings.SECRET_KEY = "another"
    with pytest.raises(CommandError, match="another secret key"):
        call_command("worker", once=True)


def test_every_answer_carries_the_policy(viewer):
    for address in ("/", "/nothing/", "/people/"):
        policy = viewer.get(address)["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
