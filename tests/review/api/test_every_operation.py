"""Driven by the OpenAPI document: a new operation fails here until it has a role and a sound call."""

import json
import subprocess
import sys

import pytest

from arche_site.accounts.models import Role
from matching.models import Source
from tests import steps
from tests.review.api.calling import OPERATIONS, Caller, file

NEEDS = {
    Role.ADMIN: "upload_file preview_upload confirm_upload restrict_columns withdraw_list restore_list",
    Role.ANALYST: "create_reconciliation start_run cancel_run give_verdict undo_verdict publish_lexicon_version "
    "sign_decision_receipt sign_verdict_receipt",
}
PHONE = "08031234567"
WITH_PHONES = f"id,name,district,phone,matron\nA1,Gyaranya Health Post,Sumaila,{PHONE},Hauwa\nA2,Tofawa Clinic,Gaya,,\n"


def needed(name):
    return next((role for role, names in NEEDS.items() if name in names.split()), Role.VIEWER)


@pytest.fixture
def calls(as_admin, survey):
    """A sound call of each, in an order in which none spoils a later one. It takes the real engine."""
    listed = as_admin.store(WITH_PHONES, restricted={"phone": True, "matron": True})
    other = steps.store(
        "Phones", WITH_PHONES.replace("A", "B").replace(PHONE, "08039990000").replace("Hauwa", "")
    ).source
    linked = steps.reconcile(Source.objects.get(pk=listed["source"]), other)
    of = {"reconciliation_id": linked.pk}
    verdict, lexicon = as_admin.say(linked, "A1", "same", "B1"), {"lexicon_id": linked.lexicon_id}
    export = {"export_id": as_admin("create_export", **of, kind="master")["id"]}
    pair = {"pair_id": as_admin("list_pairs", **of)["items"][0]["id"]}
    upload = {"upload_id": as_admin("upload_file", file=file(steps.SWEEP, "sweep.csv"))["id"]}
    receipt, records = json.dumps(as_admin("get_decision_receipt", **pair)), {"list_id": listed["id"]}
    plain = (
        "get_me list_sources list_reconciliations list_entities list_targets get_public_keys list_lexicons list_packs"
    )
    return {
        **{name: {} for name in plain.split()},
        **dict.fromkeys(["get_reconciliation", "list_runs", "list_pairs", "list_queue", "list_verdicts"], of),
        **dict.fromkeys(["list_offers", "list_exports", "create_export"], of),
        **{name: {"source_id": listed["source"]} for name in ("get_source", "list_lists")},
        **dict.fromkeys(["get_list", "list_records"], records),
        **dict.fromkeys(["get_export", "download_export"], export),
        **dict.fromkeys(["get_decision_receipt", "sign_decision_receipt"], pair),
        **{name: {"verdict_id": verdict["id"]} for name in ("get_verdict_receipt", "sign_verdict_receipt")},
        **{name: lexicon | {"number": 1} for name in ("get_lexicon_version", "list_lexicon_entries")},
        **{name: {"run_id": linked.current_id} for name in ("get_run", "cancel_run")},
        "list_cases": of | {"state": "matched"},
        "get_case": of | {"subject": verdict["subject"]},
        "get_entity": {"entity_id": as_admin("list_entities", subject=verdict["subject"])["items"][0]["id"]},
        "get_pack": {"pack_id": "place"},
        "find": {"target": f"list-{listed['id']}", "text": "Gyaranya HP, Sumaila"},
        "compare_records": {"left": {"name": "Tofawa HC"}, "right": {"name": "Tofawa Health Centre"}},
        "verify_receipts": {"file": file(receipt)},
        "list_lexicon_versions": lexicon,
        "diff_lexicon_versions": lexicon | {"old": 1, "new": 1},
        "publish_lexicon_version": lexicon
        | {"based_on": 1, "message": "Local", "put": [{"section": "generic_tokens", "token": "zzyx"}]},
        "give_verdict": as_admin.verdict(linked, "A2", "same", "B2"),
        "undo_verdict": of | {"verdict_id": verdict["id"]},
        "create_reconciliation": {"left": survey.pk},
        "start_run": of,
        "upload_file": {"file": file(steps.REGISTER)},
        **dict.fromkeys(["preview_upload", "confirm_upload"], upload),
        "restrict_columns": records | {"restricted": {"district": True}},
        **dict.fromkeys(["withdraw_list", "restore_list"], records),
    }


@pytest.mark.parametrize("role", list(Role))
def test_each_answers_by_its_schema_and_its_role(request, calls, role):
    caller = Caller(request.getfixturevalue(role.name.lower()).user)
    assert calls.keys() == OPERATIONS.keys()
    said = ""
    for name, given in calls.items():
        assert OPERATIONS[name]["x-role"] == needed(name).name.lower()
        if (role, name) == (Role.VIEWER, "get_decision_receipt"):
            assert "restricted columns" in caller.refused(name, **given)["message"]
        elif role >= needed(name):
            said += str(caller(name, **given))
        else:
            assert f"role of {needed(name).name.lower()}" in caller.refused(name, **given)["message"], name
    assert [PHONE in said, "Hauwa" in said] == [role > Role.VIEWER] * 2


def test_none_answers_a_stranger_a_session_or_a_lowered_token(calls, admin):
    lowered = Caller(admin.user, Role.VIEWER)
    for name, given in calls.items():
        for caller in (Caller(), Caller(client=admin)):
            assert caller.send(name, **given).status_code == 401, name
        if needed(name) > Role.VIEWER:
            assert lowered.refused(name, **given)["error"] == "forbidden", name


def test_each_is_described_and_each_list_is_paged():
    for name, operation in OPERATIONS.items():
        assert operation["description"], name
        assert ("cursor" in [each["name"] for each in operation["parameters"]]) == name.startswith(("list_", "diff_"))


def test_the_document_is_public_and_the_reference_has_all_of_it(stranger, viewer):
    assert stranger.get("/api/openapi.json").json()["paths"].keys() == {each["path"] for each in OPERATIONS.values()}
    page = viewer.get("/api/docs/").text
    assert [name for name in OPERATIONS if f'id="{name}"' not in page] == []


def test_pages_and_workers_do_not_load_the_api():
    program = (
        "import sys, django; django.setup(); from django.urls import reverse; reverse('api');"
        "print(sorted({'ninja', 'pydantic'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
