"""SIGKILL of the server in the middle of a request. It has happened wholly or not at all, and once after a retry."""

import signal
from http.client import RemoteDisconnected

import pytest
from django_tasks_db.models import DBTaskResult

from matching import uploads
from matching.models import RecordList, Run, Upload, UploadPart
from packs.models import LexiconVersion
from review.lexicons.models import Edit
from review.models import Round, Verdict
from tests import steps
from tests.operations.visitor import Visitor, as_file, hidden_fields


def confirm(client, reconciliation):
    upload = uploads.receive("list.csv", steps.REGISTER.encode(), "place")
    return f"/lists/upload/{upload.pk}/", {"confirm": "", "name": "Third"}


def start(client, reconciliation):
    return steps.url("run-again", reconciliation), {"match_at": 0.9}


def publish(client, reconciliation):
    lexicon = reconciliation.lexicon.get_absolute_url()
    client.post(f"{lexicon}entry/save/", {"seen": 1, "section": "abbreviations", "token": "anx", "value": "annex"})
    return f"{lexicon}draft/publish/", hidden_fields(client.get(f"{lexicon}draft/")) | {"message": "Annexes"}


def verdict(client, reconciliation):
    case = steps.case(reconciliation, "A1").get_absolute_url()
    return f"{case}verdict/", hidden_fields(client.get(case)) | {"answer": "none", "comment": "last words"}


def insert(model):
    return f'INSERT INTO "{model._meta.db_table}"'


# What prepares the request, how many rows it adds, and the statement after which the server dies.
REQUESTS = {
    "confirming an upload": (confirm, {RecordList: 1, DBTaskResult: 1}, [insert(DBTaskResult)]),
    "starting a run": (start, {Run: 1, Round: 1, DBTaskResult: 1}, [insert(Round)]),
    "publishing a lexicon": (publish, {LexiconVersion: 1, Edit: -1}, ['DELETE FROM "lexicons_edit"']),
    "giving a verdict": (verdict, {Verdict: 1}, [insert(Verdict), "last words"]),
}


def visit(server, client):
    return Visitor(server, {"arche_session": client.session.session_key})


@pytest.mark.parametrize("committed", [False, True], ids=["before the commit", "before the answer"])
@pytest.mark.parametrize("name", REQUESTS)
def test_a_killed_request_is_all_or_nothing(here, doom, admin, linked, name, committed):
    prepare, added, point = REQUESTS[name]
    server = here.serve("--no-worker", **doom(*point, committed=committed))
    visitor = visit(server, admin)
    visitor.give_verdict(steps.case(linked, "A3").get_absolute_url())
    path, form = prepare(admin, linked)
    before = {model: model.objects.count() for model in added}

    def change():
        return {model: model.objects.count() - before[model] for model in added}

    with pytest.raises(RemoteDisconnected):
        visitor.post(path, form)
    assert server.wait() == -signal.SIGKILL
    assert change() == (added if committed else dict.fromkeys(added, 0))
    admin.post(path, form)
    assert change() == added
    [comment] = visitor.acknowledged
    assert Verdict.objects.filter(comment=comment).exists() and steps.states(linked)


def test_a_file_that_half_arrived_cannot_be_stored(here, doom, admin):
    server = here.serve("--no-worker", **doom(insert(UploadPart)))
    with pytest.raises(RemoteDisconnected):
        visit(server, admin).post("/lists/upload/", {"file": as_file(steps.REGISTER), "pack": "place"})
    assert admin.post(f"/lists/upload/{Upload.objects.get().pk}/", {"confirm": "", "name": "Half"}).status_code == 404
