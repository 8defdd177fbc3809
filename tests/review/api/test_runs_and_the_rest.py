import json

from tests import steps
from tests.review.api.calling import file


def test_a_run_is_started_followed_and_cancelled(as_analyst, engine, register, survey):
    made = as_analyst("create_reconciliation", left=register.pk, right=survey.pk, match_at=0.9, one_to_one=False)
    of = {"reconciliation_id": made["id"]}
    assert as_analyst.refused("list_pairs", **of)["error"] == "not_ready"
    assert "under way" in as_analyst.refused("start_run", **of, veto_km=1)["message"]
    assert as_analyst("cancel_run", run_id=made["latest_run"])["status"] == "cancelled"
    assert as_analyst.refused("list_pairs", **of)["error"] == "conflict"
    assert "review_at" in as_analyst.refused("start_run", **of, review_at=0.95)["fields"]
    run = as_analyst("start_run", **of, review_at=0.3, one_to_one=None)
    steps.work()
    assert as_analyst("get_run", run_id=run["id"])["status"] == "done"
    made = as_analyst("get_reconciliation", **of)
    assert (made["current_run"], made["settings"]) == (run["id"], {"match_at": 0.9, "review_at": 0.3})
    assert "pack" in as_analyst.refused("start_run", **of, pack="person")["fields"]


def test_restricted_values_are_exported_only_to_an_admin_who_asks(as_admin, as_analyst, linked):
    as_admin("restrict_columns", list_id=linked.left_source.current_list().pk, restricted={"district": True})
    asked = {"reconciliation_id": linked.pk, "kind": "unmatched", "side": "left"}
    assert as_analyst.refused("create_export", **asked, restricted=True)["error"] == "forbidden"
    plain, full = ({"export_id": as_admin("create_export", **asked, restricted=flag)["id"]} for flag in (False, True))
    assert b"Gaya" not in as_analyst("download_export", **plain) and b"Gaya" in as_admin("download_export", **full)
    assert as_analyst.refused("download_export", **full)["error"] == "forbidden"


def test_a_published_entry_changes_a_comparison(as_analyst):
    lexicon = {"lexicon_id": as_analyst("list_lexicons")["items"][0]["id"]}
    two = {"left": {"name": "Gyaranya QXC"}, "right": {"name": "Gyaranya Health Centre"}}
    entry = {"section": "abbreviations", "token": "QXC", "value": "health centre"}
    as_analyst("publish_lexicon_version", **lexicon, based_on=1, message="Local", put=[entry])
    before, after = (as_analyst("compare_records", **two, version=number) for number in (1, 2))
    assert after["probability"] > before["probability"]
    [change] = as_analyst.all("diff_lexicon_versions", **lexicon, old=1, new=2)
    assert change["change"] == "added" and change["after"].items() >= entry.items()

    def publish(**more):
        return as_analyst.refused("publish_lexicon_version", **lexicon, **{"based_on": 2, "message": "Again"} | more)

    assert publish(based_on=1, put=[entry])["error"] == "conflict"
    assert "change nothing" in publish(put=[entry])["message"]
    assert "put.0.value" in publish(put=[entry | {"value": ""}])["fields"]
    assert publish(put=[entry | {"value": "QXC"}])["error"] == "invalid"
    assert (
        as_analyst("publish_lexicon_version", **lexicon, based_on=2, message="No", remove=[change["key"]])["number"]
        == 3
    )
    assert as_analyst.all("diff_lexicon_versions", **lexicon, old=1, new=3) == []
    assert "left.nome" in as_analyst.refused("compare_records", **two | {"left": {"nome": "x"}})["fields"]


def test_find_decides_abstains_and_masks(as_analyst, as_viewer, register):
    target = f"list-{register.current_list().pk}"
    found = as_analyst("find", target=target, text="Gyaranya Health Post, Sumaila. Ring +234 803 123 4567")
    assert (found["decision"], found["candidates"][0]["id"]) == ("match", "A1")
    assert found["candidates"][0]["subject"] == register.current_list().records()[0].subject_id
    assert found["personal"][0]["laws"] and "123" not in json.dumps(found["question"])
    assert as_viewer("verify_receipts", file=file(json.dumps(found["receipt"])))["sound"]
    unsure = as_viewer("find", target=target, values={"name": "Tofawa"})
    assert unsure["decision"] == "review" and unsure["settle"] and "signature" not in unsure["receipt"]
    assert as_viewer.refused("find", target="list-999", text="Tofawa")["error"] == "not_found"
    assert as_viewer.refused("find", target=target)["error"] == "invalid"


def test_a_receipt_verifies_as_it_was_served(as_analyst, as_viewer, register, survey):
    linked = steps.reconcile(register, survey)
    pair = {"pair_id": as_viewer("list_pairs", reconciliation_id=linked.pk)["items"][0]["id"]}

    def faults(content, **keys):
        return list(as_viewer("verify_receipts", file=file(content), **keys)["faults"])

    assert faults(as_viewer.send("get_decision_receipt", **pair).content) == ["unsigned"]
    signed = as_analyst.send("sign_decision_receipt", **pair).content
    assert as_viewer.send("get_decision_receipt", **pair).content == signed
    assert faults(signed, trusted=file(as_viewer.send("get_public_keys").content)) == []
    assert faults(signed.replace(b"Gyaranya", b"Tofawa")) == ["wrong_id"]
    assert faults(signed, trusted=file('{"keys": []}')) == ["untrusted_key"]
