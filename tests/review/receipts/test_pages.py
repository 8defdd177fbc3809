"""Receipts on the pages: seeing, signing, keeping and checking them."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from matching import runs
from matching.receipts.checking import Fault
from matching.receipts.signatures import Signer, key_set
from review.models import Verdict
from review.receipts.models import Signed
from tests import steps


def at(name, thing):
    return reverse(name, args=[thing.pk])


def restrict(admin, record_list, *headers):
    admin.post(at("restrict-columns", record_list), {"marking": 1, "restricted": headers})


def upload(client, content, keys=None):
    files = {name: SimpleUploadedFile(name, data) for name, data in (("file", content), ("keys", keys)) if data}
    return client.post(reverse("receipts"), files).text


def test_a_case_leads_to_the_receipt_of_its_decision(viewer, reconciled, pair, checked):
    assert at("decision-receipt", pair) in viewer.get(steps.case(reconciled, "A1").get_absolute_url()).text
    page, receipt = viewer.get(at("decision-receipt", pair)), viewer.get(at("download-decision", pair)).getvalue()
    assert json.loads(receipt)["decision_id"] in page.text
    assert "Not signed" in page.text
    assert "5550101" not in page.text + receipt.decode()
    assert checked(viewer.get(at("download-decision", pair))).faults == {Fault.UNSIGNED: 1}


def test_a_decision_is_signed_once_and_verifies(analyst, viewer, pair, checked):
    for _ in range(2):
        assert "Signed by analyst" in analyst.post(at("sign-decision", pair), follow=True).text
    assert Signed.objects.count() == 1
    assert not checked(viewer.get(at("download-decision", pair))).faults


def test_a_decision_that_does_not_follow_is_not_signed(analyst, reconciled, pair):
    pair.run.pairs.update(decision="match", reason="same_entity")
    assert "cannot be signed" in steps.finished(analyst, analyst.post(at("sign-crosswalk", reconciled))).text
    assert "no longer gives" in analyst.get(at("decision-receipt", pair)).text
    assert analyst.post(at("sign-decision", pair)).status_code == 409
    assert not Signed.objects.exists()


def test_a_run_from_before_receipts_says_so(viewer, pair):
    del pair.evidence["circumstances"]
    pair.run.pairs.update(evidence=pair.evidence)
    assert "Run again to get them" in viewer.get(at("decision-receipt", pair)).text


def test_a_column_that_is_restricted_later_is_withheld_from_then_on(admin, viewer, pair):
    admin.post(at("sign-decision", pair))
    before = json.loads(viewer.get(at("download-decision", pair)).getvalue())
    restrict(admin, pair.run.left_list, "address")
    after = json.loads(admin.get(at("download-decision", pair)).getvalue())
    assert "Zqa" in json.dumps(before)
    assert "Zqa" not in json.dumps(after) + admin.get(at("decision-receipt", pair)).text
    assert after["pins"]["left"] != before["pins"]["left"]
    assert {viewer.get(at(name, pair)).status_code for name in ("decision-receipt", "download-decision")} == {403}
    assert before["decision_id"][:12] not in viewer.get(reverse("receipts")).text


def test_a_verdict_is_signed_while_it_is_in_force(admin, reconciled, pair, checked):
    steps.say(admin, reconciled, "A1", "different", pair.right.key, comment="Asked on 0803 555 0101")
    restrict(admin, pair.run.left_list, "address")
    verdict = Verdict.objects.get()
    assert "Signed by admin" in admin.post(at("sign-verdict", verdict), follow=True).text
    assert not checked(admin.get(at("download-verdict", verdict))).faults
    text = admin.get(at("download-verdict", verdict)).getvalue().decode()
    receipt = json.loads(text)
    assert (receipt["answer"], receipt["author"], receipt["engine"]["decision"]) == ("different", "admin", "match")
    assert not any(secret in text for secret in ("Zqa", "555 0101", "5550101"))
    steps.undo(admin, reconciled)
    assert "was undone" in admin.post(at("sign-verdict", verdict)).text


def test_a_verdict_of_no_counterpart_has_one_record(analyst, reconciled):
    steps.say(analyst, reconciled, "A3", "none")
    receipt = analyst.get(at("verdict-receipt", Verdict.objects.get())).context["receipt"]
    assert (receipt["record"]["id"], receipt["other"], receipt["other_source"]) == ("A3", None, "Survey")


def test_a_signed_crosswalk_has_each_link_with_its_receipt(analyst, reconciled, pair, checked):
    steps.say(analyst, reconciled, "A3", "same", "4")
    page = steps.finished(analyst, analyst.post(at("sign-crosswalk", reconciled)))
    address = at("download-signed", page.context["work"].signed)
    crosswalk, *receipts = map(json.loads, analyst.get(address).getvalue().splitlines())
    assert not checked(analyst.get(address)).faults
    links = {(link.pop("left_id"), link.pop("right_id")): link.popitem() for link in crosswalk["links"]}
    assert sorted(links) == sorted(steps.links(analyst, reconciled))
    assert sorted(links.values()) == sorted(next(iter(receipt.items())) for receipt in receipts)
    assert links["A3", "4"][0] == "verdict_id"
    assert links["A1", "2"] == ("decision_id", analyst.get(at("decision-receipt", pair)).context["issued"].id)


def test_what_was_signed_outlives_its_run_and_its_source(admin, reconciled, pair, checked):
    admin.post(at("sign-decision", pair))
    steps.finished(admin, admin.post(at("sign-crosswalk", reconciled)))
    steps.finished(admin, admin.post(at("start-replay", reconciled)))
    runs.discard(pair.run)
    admin.post(at("delete-source", reconciled.left_source), {"name": "Register"})
    steps.work()
    assert admin.get(reconciled.get_absolute_url()).status_code == 404
    listed = admin.get(reverse("receipts")).context["signed"]
    assert [checked(admin.get(at("download-signed", signed))).faults for signed in listed] == [{}, {}]
    assert list(admin.get(reverse("receipts"), {"id": listed[1].receipt_id[:8]}).context["signed"]) == [listed[1]]


def test_the_page_tells_faults_apart(analyst, viewer, pair):
    analyst.post(at("sign-decision", pair))
    content = viewer.get(at("download-decision", pair)).getvalue()
    stranger = Signer(bytes(32))
    theirs = json.dumps(stranger.signed(json.loads(content))).encode()
    their_keys = json.dumps(key_set([stranger.public])).encode()
    assert "Sound." in upload(viewer, content)
    assert "The id does not match its evidence" in upload(viewer, content.replace(b"Gyaranya", b"Gyaranyo"))
    assert "Bad signature" in upload(viewer, content.replace(b'"analyst"', b'"admin"'))
    assert "Untrusted key" in upload(viewer, theirs)
    assert "Sound." in upload(viewer, theirs, their_keys)
    assert "Untrusted key" in upload(viewer, content, their_keys)
    assert "Line 1 is not JSON" in upload(viewer, b"id,name")
    assert "not a file of Ed25519" in upload(viewer, content, b"<b>")
