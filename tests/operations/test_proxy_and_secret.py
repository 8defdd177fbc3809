import pytest

from arche_site.audit.models import Event
from tests.operations.visitor import Visitor

SITE = "https://arche.example.org"


def behind_a_proxy(server):
    visitor = Visitor(server, {})
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "198.51.100.1, 192.0.2.7"}
    visitor.headers = {"Host": "arche.example.org", "Origin": SITE} | forwarded
    return visitor


def test_the_proxy_tells_who_signs_in(here, viewer):
    visitor = behind_a_proxy(here.serve("--no-worker", ARCHE_URL=SITE))
    assert visitor.post("/sign-in/", {"username": "viewer", "password": "wrong"}).status == 200
    assert Event.objects.get(action="Sign-in failed").address == "192.0.2.7"


def test_no_one_else_is_believed(here):
    visitor = behind_a_proxy(here.serve("--no-worker", ARCHE_URL=SITE, ARCHE_PROXY="127.0.0.2"))
    assert visitor.get("/sign-in/").url == f"{SITE}/sign-in/"
    assert visitor.get("/health/?only=database").status == 200


@pytest.mark.parametrize("how", ["file", "variable"])
def test_a_new_secret_is_taken_only_when_it_is_meant(new_machine, how):
    machine, key = new_machine(), "another key " * 5
    machine.serve("--no-worker").kill()
    if how == "file":
        (machine.home / "secret_key").write_text(key)
    else:
        machine.environment["ARCHE_SECRET_KEY"] = key
        assert "another secret key" in machine.run("serve", "--port", "0").stderr
    machine.serve("--no-worker", *(["--new-secret"] if how == "variable" else [])).kill()
    assert machine.run("worker", "--once").returncode == 0
