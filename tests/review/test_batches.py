"""Verdicts in bulk and from files."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from review import tasks
from review.models import Batch, Verdict
from tests import steps
from tests.steps import links, say, states


def bulk(client, reconciliation, action, **query):
    return client.post(steps.url("bulk", reconciliation, **query), {action: ""}, follow=True)


def upload(client, reconciliation, content, **columns):
    file = SimpleUploadedFile("old.csv", content if isinstance(content, bytes) else content.replace("|", "\n").encode())
    return client.post(steps.url("import-crosswalk", reconciliation), {"file": file, **columns}, follow=True)


def then(client, page, step="confirm"):
    return steps.finished(client, client.post(f"{page.context['batch'].get_absolute_url()}{step}/"))


def test_a_filtered_set_is_previewed_accepted_and_undone_in_one_step(analyst, regional):
    before = states(regional)
    preview = bulk(analyst, regional, "accept", area="Kano")
    assert [ends[0][0].key for _, ends in preview.context["rows"]] == ["N3", "N5"]
    assert not Verdict.objects.exists()
    done = then(analyst, preview)
    assert links(analyst, regional)[2:] == [("N3", "S3"), ("N5", "S5")]
    assert {(verdict.origin, verdict.seen["candidates"][0]["decision"]) for verdict in Verdict.objects.all()} == {
        ("bulk", "review")
    }
    assert "undid 2 verdicts" in then(analyst, done, "undo").text
    assert states(regional) == before


def test_automatic_matches_can_be_rejected(analyst, regional):
    then(analyst, bulk(analyst, regional, "reject", state="matched", high=90))
    assert links(analyst, regional) == [("N1", "S1")]


def test_a_case_decided_since_the_preview_is_left_out_and_named(analyst, second_analyst, regional):
    preview = bulk(analyst, regional, "accept")
    say(second_analyst, regional, "N4", "none")
    batch = then(analyst, preview).context["batch"]
    assert (batch.given, batch.left_out) == (2, 1)
    assert batch.objections == [
        ["Zangomari Hospital", "second-analyst has said meanwhile that “Zangomari Hospital” has no counterpart."]
    ]


def test_no_record_is_linked_twice_or_taken_from_a_match(analyst, engine, register, survey):
    engine.pairs = [
        ("A1", "B1", "match", 0.9),
        ("A2", "B1", "review", 0.5),
        ("A3", "B3", "review", 0.5),
        ("A4", "B3", "review", 0.4),
    ]
    reconciliation = steps.reconcile(register, survey)
    assert then(analyst, bulk(analyst, reconciliation, "accept")).context["batch"].left_out == 3
    assert links(analyst, reconciliation) == [("A1", "B1")]


def test_confirming_twice_or_a_second_attempt_gives_nothing_twice(analyst, second_analyst, regional):
    preview = bulk(analyst, regional, "accept")
    batch = preview.context["batch"]
    assert second_analyst.post(f"{batch.get_absolute_url()}confirm/").status_code == 403
    then(analyst, preview)
    then(analyst, preview)
    Batch.objects.update(status="queued", items=batch.items)
    tasks.make.call("batch", batch.pk)
    assert (Verdict.objects.count(), Batch.objects.get().left_out) == (3, 0)


def test_an_import_finds_its_columns_and_comes_before_the_engine(analyst, linked):
    then(analyst, upload(analyst, linked, "note;survey code;register code|x;B1;A4|y;B2;A2"))
    assert links(analyst, linked) == [("A2", "B2"), ("A4", "B1")]
    assert set(Verdict.objects.values_list("origin", flat=True)) == {"imported"}


@pytest.mark.parametrize(("status", "answer"), [("Operational", "Same"), ("Rejected", "Different")])
def test_a_status_column_gives_the_verdicts_only_if_it_holds_some(analyst, linked, status, answer):
    assert upload(analyst, linked, f"left_id,right_id,Status|A2,B2,{status}").context["rows"][0][0] == answer


def test_an_import_never_overrides_a_person_or_itself(analyst, linked):
    say(analyst, linked, "A2", "same", "B2")
    rows = "left_id,right_id,verdict|A2,B2,different|A3,B2,same|A3,B3,same|A4,B3,same|A1,B1,same"
    batch = then(analyst, upload(analyst, linked, rows)).context["batch"]
    assert (batch.given, batch.left_out) == (2, 3)
    assert links(analyst, linked) == [("A1", "B1"), ("A2", "B2"), ("A3", "B3")]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("A9,B1,same,", "No record of Register has the id “A9”."),
        ("A2,,same,", "“Same” needs both ids."),
        ("A2,B2,perhaps,", "The verdict is “perhaps”, not same, different, none or unsure."),
        ("A1,B1,different,", "Row 2 says otherwise about the same records."),
        ("A2,B2,same,Yakasai", "The id “A2” stands for “Tofawa Clinic” in Register, not for “Yakasai”."),
    ],
)
def test_a_bad_row_is_left_out_with_its_number_and_the_cause(analyst, linked, row, why):
    batch = upload(analyst, linked, f"left_id,right_id,verdict,left_name|A1,B1,same,|{row}").context["batch"]
    assert (batch.size, batch.objections) == (1, [["Row 3", why]])


def test_columns_that_could_be_either_must_be_named(analyst, engine):
    one, other = (steps.store(name, "id,name\n1,Tofawa\n2,Gaya\n").source for name in ("One", "Other"))
    reconciliation = steps.reconcile(one, other)
    assert "Name both" in upload(analyst, reconciliation, "ours,theirs|1,2").text
    assert "has no column “mine”" in upload(analyst, reconciliation, "ours,theirs|1,2", left="mine").text
    then(analyst, upload(analyst, reconciliation, "ours,theirs|1,2", left="theirs", right="ours"))
    assert links(analyst, reconciliation) == [("2", "1")]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_verdict_log_loads_back_in_elsewhere(analyst, engine, linked, format):
    say(analyst, linked, "A1", "different", "B1")
    say(analyst, linked, "B3", "same", "A3")
    say(analyst, linked, "B4", "none")
    say(analyst, linked, "A2", "unsure", "B2", comment="=ask")
    say(analyst, linked, "A4", "none")
    steps.undo(analyst, linked)
    copy = steps.reconcile(steps.store("Left", steps.REGISTER).source, steps.store("Right", steps.SURVEY).source)
    then(analyst, upload(analyst, copy, steps.export(analyst, linked, "log", format)[1]))
    assert states(copy) == states(linked)
    assert [(v.answer, v.comment) for v in copy.verdicts.order_by("pk")] == [
        ("different", ""),
        ("same", ""),
        ("none", ""),
        ("unsure", "=ask"),
    ]


def test_our_crosswalk_loads_back_in_though_an_id_repeats(analyst, engine, survey):
    engine.pairs = [("7", "B1", "match", 0.9)]
    reconciliation = steps.reconcile(steps.store("Twins", "id,name\n7,Tofawa\n7,Tofawa\n").source, survey)
    then(analyst, upload(analyst, reconciliation, steps.export(analyst, reconciliation, "crosswalk")[1]))
    assert [(row["left_row"], row["decided_by"]) for row in steps.crosswalk(analyst, reconciliation)] == [
        ("2", "person")
    ]


def test_accept_all_leaves_out_a_candidate_that_the_run_never_weighed(analyst, engine, linked, monkeypatch):
    say(analyst, linked, "A4", "none")
    monkeypatch.setitem(engine.REASONS, "no_match", "verdict")
    engine.pairs = [("A2", "B2", "review", 0.6), ("A4", "B4", "no_match", 0.0)]
    steps.run_again(linked)
    steps.undo(analyst, linked)
    preview = bulk(analyst, linked, "accept")
    batch = preview.context["batch"]
    assert (batch.size, batch.left_out) == (1, 1)
    assert "did not weigh its candidates" in preview.text
