"""Every URL against every role. A new URL fails here until a file in rules/ names the least role that may open it."""

from pathlib import Path

import pytest
import yaml
from django.urls import URLResolver, get_resolver, reverse

from arche_site.accounts.models import Role

RULES = [yaml.safe_load(path.read_text()) for path in Path(__file__).with_name("rules").glob("*.yaml")]


def ruled(who):
    return {name for rules in RULES for name in rules.get(who, ())}


PUBLIC = ruled("public")
TOKEN = ruled("token")
NEEDS = {role: ruled(role.name.lower()) for role in Role}


def urls(resolver=None, inherited=()):
    for entry in (resolver or get_resolver()).url_patterns:
        arguments = (*inherited, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from urls(entry, arguments)
        else:
            yield entry.name, reverse(entry.name, kwargs=dict.fromkeys(arguments, 0))


def test_every_url_has_a_rule():
    assert {name for name, _ in urls()} == PUBLIC.union(TOKEN, *NEEDS.values())


def test_a_stranger_is_sent_to_sign_in(stranger):
    for name, url in urls():
        if name not in PUBLIC | TOKEN:
            assert stranger.get(url).url == stranger.post(url).url == f"/sign-in/?next={url}"


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("person", ["viewer", "analyst", "admin"])
def test_roles_nest(request, person, method, db):
    client = request.getfixturevalue(person)
    forbidden = set().union(*(names for role, names in NEEDS.items() if role > client.user.role))
    answers = [(name, getattr(client, method)(url).status_code) for name, url in urls() if name != "sign-out"]
    wrong = [(name, code) for name, code in answers if code != 405 and (code == 403) != (name in forbidden)]
    assert wrong == []


@pytest.mark.parametrize("person", ["stranger", "viewer", "analyst", "admin"])
def test_a_session_is_no_token(request, person, db):
    client = request.getfixturevalue(person)
    for name, url in urls():
        if name in TOKEN:
            codes = {client.generic(method, url).status_code for method in ("GET", "POST", "PUT", "PATCH", "DELETE")}
            assert codes - {405} == {401}, name


def test_no_url_has_two_rules():
    names = [*PUBLIC, *TOKEN, *(name for names in NEEDS.values() for name in names)]
    assert sorted(names) == sorted(set(names))


def test_a_refusal_names_the_role(viewer):
    assert "needs the role of admin" in viewer.get("/people/").text


def test_no_id_is_too_large(admin, linked):
    huge = str(10**30)
    for name, url in urls():
        for address in (url.replace("/0/", f"/{linked.pk}/", 1).replace("/0/", f"/{huge}/"), url.replace("0", huge)):
            assert name in ("sign-out", "health") or admin.get(address).status_code < 500
