"""Every URL against every role. A new URL fails here until it has a rule."""

import pytest
from django.urls import URLResolver, get_resolver, reverse

from arche_site.accounts.models import Role

PUBLIC = {"sign-in", "first-admin", "set-password"}
NEEDS = {
    Role.VIEWER: {
        *("home", "sign-out", "change-password", "sources", "list", "list-progress", "list-report"),
        *("reconciliation", "run-progress", "queue", "case", "browse", "crosswalk"),
        *("look-up", "verdicts", "batch", "dashboard", "team", "compare-runs", "comparison", "audits", "audit"),
        *("exports", "export", "download-export", "entities", "entity", "entity-of", "work-progress", "prepare-next"),
        *("lexicons", "lexicon", "lexicon-entry", "entry-effect", "lexicon-word", "lexicon-compare"),
        *("lexicon-history", "lexicon-version", "lexicon-diff", "export-lexicon", "lexicon-release"),
        *("lexicon-suggestions", "suggestion-pairs", "lexicon-study", "lexicon-areas"),
    },
    Role.ANALYST: {
        *("new-reconciliation", "run-again", "cancel-run", "give-verdict", "undo-verdict"),
        *("assign", "bulk", "import-crosswalk", "confirm-batch", "undo-batch"),
        *("new-audit", "judge-audit", "undo-audit-answer", "split-entity", "merge-entities", "preferences"),
        *("save-entry", "remove-entry", "lexicon-draft", "drop-edit", "keep-edit", "publish-draft"),
        *("dismiss-suggestion", "restore-suggestion", "revert-lexicon", "fork-lexicon", "accept-release"),
        *("import-lexicon", "confirm-import", "choose-lexicon", "rerun-with-lexicon"),
    },
    Role.ADMIN: {"upload", "preview", "withdraw-list", "restore-list", "people", "change-access", "password-link"},
}


def urls(resolver=None, inherited=()):
    for entry in (resolver or get_resolver()).url_patterns:
        arguments = (*inherited, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from urls(entry, arguments)
        else:
            yield entry.name, reverse(entry.name, kwargs=dict.fromkeys(arguments, 0))


def test_every_url_has_a_rule():
    assert {name for name, _ in urls()} == PUBLIC.union(*NEEDS.values())


def test_a_stranger_is_sent_to_sign_in(stranger):
    for name, url in urls():
        if name not in PUBLIC:
            assert stranger.get(url).url == stranger.post(url).url == f"/sign-in/?next={url}"


@pytest.mark.parametrize("person", ["viewer", "analyst", "admin"])
def test_roles_nest(request, person, db):
    client = request.getfixturevalue(person)
    forbidden = set().union(*(names for role, names in NEEDS.items() if role > client.user.role))
    assert {name for name, url in urls() if name != "sign-out" and client.post(url).status_code == 403} == forbidden


def test_a_refusal_names_the_role(viewer):
    assert "needs the role of admin" in viewer.get("/people/").text


def test_no_id_is_too_large(admin, linked):
    huge = str(10**30)
    for name, url in urls():
        for address in (url.replace("/0/", f"/{linked.pk}/", 1).replace("/0/", f"/{huge}/"), url.replace("0", huge)):
            assert name == "sign-out" or admin.get(address).status_code < 500
