"""Where scorers, own packs, restricted columns, receipts, Find, the API, pruning and deletion meet."""

import json
from functools import partial

import pytest
from django.core.management import call_command
from django.urls import reverse

from matching.engine.learning import training
from matching.models import Pair, Record, Scorer, Source, Subject
from matching.restricting import restrict
from review import erasing
from review.models import Verdict
from review.receipts.models import Replay, Signing
from tests import steps
from tests.review.api.calling import Caller, file
from tests.review.scorers import lists
from tests.review.scorers.conftest import activate, teach, train
from tests.review.test_delete_source import SECRET, delete, tables_with
from tests.review.test_own_packs import LEDGER, TENDERS, copied, editor, send
from tests.review.test_restricted import leaks
from tests.review.walking import walk


def with_secrets(text):
    header, *rows = text.replace("Gaya", "Zqnorth").splitlines()
    phones = [f"08037391{n:03}" if n % 5 == 0 and lists.is_twin(n) else "" for n in range(len(rows))]
    return "\n".join([f"{header},phone", *map(",".join, zip(rows, phones, strict=True))])


@pytest.fixture
def scored(analyst, monkeypatch):
    """Its second run has a scorer, which learned from columns that were restricted afterwards."""
    monkeypatch.setattr("review.scorers.learning.train", partial(training.train, kinds=["logistic"], insist=True))
    stored = [steps.store(name, with_secrets(text)) for name, text in zip("AB", lists.files(), strict=True)]
    reconciliation = steps.reconcile(*(each.source for each in stored))
    teach(analyst, reconciliation, range(45))
    activate(analyst, train(analyst, reconciliation), run="")
    steps.work()
    reconciliation.refresh_from_db()
    assert steps.current(reconciliation).run.scorer
    for each in stored:
        restrict(each.source, dict.fromkeys(["district", "phone"], True), each.mapping, None)
    steps.work()
    return reconciliation


def test_a_run_with_a_scorer_keeps_its_secrets_replays_and_is_erased(admin, viewer, scored):
    replay = admin.post(steps.url("start-replay", scored))
    admin.post(steps.url("sign-crosswalk", scored))
    steps.work()
    assert admin.get(replay.url).context["replayed"].identical
    assert (Replay.objects.get().since, Signing.objects.get().status) == ([], "done")

    case, call, of = steps.case(scored, "L50"), Caller(viewer.user), {"reconciliation_id": scored.pk}
    listed, verdict = scored.left_source.current_list(), Verdict.objects.first()
    starts = [replay.url, case.get_absolute_url(), steps.url("compare-runs", scored, one=1, other=2)]
    starts += [steps.url("scorer", scored), reverse("verdict-receipt", args=[verdict.pk])]
    seen = walk(viewer, *starts, each=0)
    answers = [
        *(call(name, **of) for name in ("list_pairs", "list_queue", "list_runs", "list_verdicts")),
        call("get_case", **of, subject=case.subject_id),
        call("list_entities"),
        call("find", target="entities-place", text=case.record.label),
        call("find", target=f"list-{listed.pk}", text=case.record.label),
    ]
    service, asked = f"/api/reconcile/lists/{listed.pk}", {"q": {"query": case.record.label}}
    answers.append(call.client.post(service, {"queries": json.dumps(asked)}).json()["q"]["result"][0])
    answers.append(call.client.get(f"{service}/suggest/entity", {"prefix": "L50"}).json()["result"][0])
    assert leaks(seen) == {}
    assert [said for said in map(str, answers) if "zq" in said.lower() or "08037391" in said] == []

    call_command("prune", "--days=0", "--keep=1")
    for source in scored.sources:
        delete(admin, source)
        steps.work()
    assert (Scorer.objects.count(), Record.objects.count(), Signing.objects.count()) == (0, 0, 0)
    assert tables_with(b"zqnorth") == set()


def test_a_field_of_an_own_pack_is_found_restricted_and_replayed_after_it_is_gone(admin, viewer):
    pack, call = copied(admin), Caller(admin.user)
    without_bank = pack.newest().text
    send(admin, send(admin, editor(admin, pack), "check", new_field_label="Bank"), new_compared_field="bank")
    stored = []
    for name, text in (("L", LEDGER), ("T", TENDERS)):
        upload = call("upload_file", file=file(text.replace("Unity", "Zqunity")), pack=str(pack.pk))
        stored.append(call("confirm_upload", upload_id=upload["id"], name=name, restricted={"Bank": True}))
    steps.work()
    reconciliation = steps.reconcile(*(Source.objects.get(pk=each["source"]) for each in stored))

    def told(user):
        ask, targets = Caller(user), (f"list-{stored[0]['id']}", "entities-organisation")
        found = [ask("find", target=target, text="Zorba Pharma") for target in targets]
        assert all(each["candidates"][0]["label"].startswith("Zorba") for each in found)
        answers = [*found, ask("list_pairs", reconciliation_id=reconciliation.pk), ask("list_entities")]
        return ["Zqunity" in str(answer) for answer in answers]

    assert told(viewer.user) == [False] * 4
    assert told(admin.user)[2:] == [True, True]
    send(admin, editor(admin, pack, "?yaml"), text=without_bank)
    assert "bank" not in [field.name for field in pack.newest().content.fields]
    assert told(viewer.user) == [False] * 4
    replay = admin.post(steps.url("start-replay", reconciliation))
    assert steps.finished(admin, replay).context["replayed"].identical
    assert [label for label, _ in Replay.objects.get().since] == ["Pack"]


@pytest.fixture
def doomed(admin, analyst, register, survey):
    """A source that is deleted, and that no worker has erased yet. Gives one of its pairs."""
    steps.reconcile(register, survey)
    source = Source.objects.get(pk=Caller(admin.user).store(SECRET, name="Informants")["source"])
    reconciliation = steps.reconcile(register, source)
    steps.say(analyst, reconciliation, "A1", "same", "Z1")
    steps.entity_page(admin, reconciliation, "A1")
    pair = Pair.objects.filter(run=reconciliation.current_id).first()
    assert "Zqsecret" in admin.get(reverse("decision-receipt", args=[pair.pk])).text
    erasing.request(source, admin.user)
    return pair


def test_a_deleted_source_leaves_receipts_and_the_api_at_once(admin, doomed):
    call = Caller(admin.user)
    assert "has been deleted" in admin.get(reverse("decision-receipt", args=[doomed.pk])).text
    assert "has been deleted" in call.refused("sign_decision_receipt", pair_id=doomed.pk)["message"]
    assert call.refused("preview_upload", upload_id=doomed.right.record_list.upload_id)["error"] == "not_found"
    assert call.refused("get_run", run_id=doomed.run_id)["error"] == "not_found"
    assert "Zqsecret" not in str(call.send("list_entities", may_lag=True).json())
    assert "Zqsecret" not in admin.get(reverse("entity-of", args=[doomed.left.subject_id]), follow=True).text


def test_pruning_before_the_erasure_leaves_verdicts_their_subjects(doomed):
    call_command("prune")
    assert Subject.objects.filter(pk=Verdict.objects.get().other_id).exists()
