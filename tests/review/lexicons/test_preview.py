from datetime import timedelta

from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from matching.models import Status
from matching.synthetic import generate
from matching.work import revive_all
from packs.models import Lexicon
from review.lexicons.models import Study
from tests import steps


def decisions(reconciliation):
    rows = steps.current(reconciliation).run.pairs.exclude(decision="no_match").values_list("left", "right", "decision")
    return {(left, right): decision for left, right, decision in rows}


def test_the_preview_names_the_pair_and_the_entry(amina, held):
    amina.save("anx", "annex")
    assert "Running the draft" in amina.get("draft/").text
    [group] = amina.settled("draft/").context["preview"]["groups"]
    [example] = group["touched"]["examples"]
    assert (group["before"], group["after"], group["refitted"]["count"]) == ("review", "match", 0)
    assert [record.key for record, _ in example["records"]] == ["A2", "B2"]
    assert example["keys"] == ["abbreviations:anx"]
    assert steps.case(held, "A2").state == "review"


def test_the_preview_agrees_with_the_run_that_follows(amina, db):
    lists = generate(400, seed=5)
    sources = (steps.store(name, frame.write_csv()).source for name, frame in (("L", lists.left), ("R", lists.right)))
    reconciliation = steps.reconcile(*sources)
    waiting = steps.current(reconciliation).cases.filter(is_open=True).first()
    steps.say(amina.client, reconciliation, waiting.record.key, "same", waiting.counterpart.key)
    steps.run_again(reconciliation)
    before = decisions(reconciliation)

    amina.save("health", "closed", "qualifiers", kind="status", key="generic_tokens:health")
    preview = amina.settled("draft/").context["preview"]
    amina.publish()
    steps.run_again(reconciliation)
    after = decisions(reconciliation)

    moved = [pair for pair in before | after if before.get(pair) != after.get(pair)]
    assert preview["touched"] + preview["refitted"] == len(moved) > 0
    for total in preview["totals"]:
        assert [total["before"], total["after"]] == [list(run.values()).count(total["kind"]) for run in (before, after)]


def test_it_warns_of_a_verdict_that_the_engine_would_now_go_against(amina, held):
    steps.say(amina.client, held, "A2", "different", "B2")
    amina.save("anx", "annex")
    page = amina.settled("draft/")
    [example] = page.context["preview"]["contradictions"]["examples"]
    assert (example["verdict"], example["after"]["decision"]) == ("different", "match")
    assert "would go against 1 verdict" in page.text
    assert page.context["preview"]["groups"] == []


def test_a_preview_is_made_once_and_replaced_when_the_draft_changes(amina, held):
    amina.save("anx", "annex")
    first = amina.settled("draft/").context["study"]
    assert amina.get("draft/").context["study"] == first
    amina.save("kiosk", section="generic_tokens")
    assert Study.objects.get() != first
    assert "has replaced this one" in amina.get(f"studies/{first.pk}/").text


def test_a_preview_outlives_its_worker(amina, held):
    amina.save("anx", "annex")
    DBTaskResult.objects.all().delete()
    Study.objects.update(status=Status.RUNNING, attempt=1, heartbeat=timezone.now() - timedelta(minutes=5))
    revive_all()
    assert amina.settled("draft/").context["preview"]["touched"] == 1


def test_an_older_result_says_so_and_reruns_with_its_verdicts(amina, held, lexicon):
    steps.say(amina.client, held, "A3", "different", "B3")
    assert "older version" not in amina.client.get(held.get_absolute_url()).text
    amina.save("anx", "annex")
    assert "Re-run with version 2" in amina.publish().text
    assert "older version" in amina.client.get(held.get_absolute_url()).text

    amina.client.post(f"{held.get_absolute_url()}lexicon/run/")
    steps.work()
    assert [each.run.lexicon_version.number for each in held.rounds.order_by("number")] == [1, 2]
    assert steps.states(held) == {"matched": "A1 A2 B1 B2", "alone": "A3 B3"}
    assert "older version" not in amina.client.get(held.get_absolute_url()).text


def test_evidence_links_to_the_entry_as_the_run_had_it(amina, held):
    amina.save("hp", "health point", key="abbreviations:hp")
    amina.publish()
    page = amina.client.get(steps.case(held, "A1").get_absolute_url()).text
    assert "hp → health post" in page
    assert "entry/?key=abbreviations%3Ahp&amp;version=1" in page
    assert "In version 1, “hp” stands for “health post”" in amina.get("entry/", key="abbreviations:hp", version=1).text


def test_each_reconciliation_chooses_its_lexicon(amina, held):
    amina.post("versions/1/fork/", name="Kano")
    kano = Lexicon.objects.get(name="Kano")
    form = {"left": held.left_source_id, "right": held.right_source_id, "lexicon": kano.pk}
    other = amina.client.post("/reconciliations/new/", form, follow=True).context["reconciliation"]
    assert other.rounds.get().run.lexicon_version == kano.newest()

    amina.client.post(f"{held.get_absolute_url()}lexicon/", {"lexicon": kano.pk})
    amina.client.post(f"{held.get_absolute_url()}run/", {"match_at": ""})
    assert held.rounds.get(number=2).run.lexicon_version == kano.newest()
