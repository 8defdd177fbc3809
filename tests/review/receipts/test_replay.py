"""The page and the command line agree, and a replay says what moved."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from arche_site.cli import main
from arche_site.models import Pruning
from matching.engine.job import Verdicts
from matching.engine.learning.training import train
from matching.engine.pipeline import Run
from matching.models import Scorer
from matching.scorer_file import write_scorer
from matching.synthetic import generate
from packs.changes import changes_between
from packs.lexicon import Entry, Lexicon
from packs.versions import publish
from review.receipts import replaying, stored
from tests import steps
from tests.matching.receipts.making import job_of, written

ANNEX = Entry("abbreviations", "anx", ("annex",))


def link(files, options=""):
    assert main(f"link {files} --out pairs.csv --receipts receipts.jsonl {options}".split()) == 0
    return [json.loads(line) for line in Path("receipts.jsonl").read_text("utf-8").splitlines()]


def ids(receipts):
    return sorted(receipt["decision_id"] for receipt in receipts)


def stored_ids(reconciliation):
    return ids(map(stored.receipt_of, steps.current(reconciliation).run.pairs.all()))


@pytest.fixture
def replay(capsys):
    def replay(arguments):
        capsys.readouterr()
        try:
            call_command("replay", *str(arguments).split())
        except SystemExit as exit:
            return exit.code, capsys.readouterr().out
        return 0, capsys.readouterr().out

    return replay


def with_annex(reconciliation):
    return Lexicon.of([*reconciliation.lexicon.newest().content.entries, ANNEX])


def test_the_page_and_the_command_give_the_same_ids(reconciled, files):
    assert ids(link(files)) == stored_ids(reconciled)
    assert main(["verify", "receipts.jsonl"]) == 0


def test_also_within_one_list(reconciled, files):
    header, *rows = Path("survey.csv").read_text("utf-8").splitlines()
    Path("twice.csv").write_text("\n".join([header, *rows, *rows]), "utf-8")
    source = steps.store("Twice", "\n".join([header, *sorted(rows * 2)])).source
    assert main(["dedupe", "twice.csv", "--out", "pairs.csv", "--receipts", "receipts.jsonl"]) == 0
    written = ids(map(json.loads, Path("receipts.jsonl").read_text("utf-8").splitlines()))
    assert written == stored_ids(steps.reconcile(source, source)) != []


def test_also_with_verdicts_settings_and_a_restricted_column_on_another_machine(admin, reconciled, files):
    steps.say(admin, reconciled, "A3", "same", "4")
    reconciled.settings = {"veto_km": 20, "one_to_one": False}
    steps.run_again(reconciled)
    left = steps.current(reconciled).run.left_list
    admin.post(reverse("restrict-columns", args=[left.pk]), {"marking": 1, "restricted": ["address"]})
    Path("said.csv").write_text("left_id,right_id,verdict\nA3,3,same\n")
    call_command("keys", "digest-key", "digests.key")
    options = "--verdicts said.csv --veto-km 20.0 --many --restrict Address --standalone"
    assert ids(link(files, f"{options} --digest-key digests.key")) == stored_ids(reconciled)
    assert set(ids(link(files, options))).isdisjoint(stored_ids(reconciled))
    assert Path("digests.key").stat().st_mode & 0o077 == 0


def test_also_with_a_scorer_which_no_checker_needs(files, replay):
    made = generate(400, seed=1)
    made.left.write_csv("register.csv")
    made.right.write_csv("survey.csv")
    job = job_of(made.left, made.right)
    keys = [side["id"].to_list() for side in (made.left, made.right)]
    true = {(keys[0].index(left), keys[1].index(right)) for left, right in made.truth.rows()}
    pairs = set(written(job)[2].select("left", "right").rows())
    said = Verdicts(tuple(sorted(pairs & true)), tuple(sorted(pairs - true)))
    scorer = train(Run(job).study(), said, insist=True).scorer.as_data()
    Path("scorer.json").write_bytes(write_scorer(scorer))

    reconciled = steps.reconcile(*(steps.store(name, Path(name).read_text("utf-8")).source for name in files.split()))
    reconciled.scorer = Scorer.objects.create(data=scorer)
    reconciled.save()
    assert list(dict(replaying.moved_since(steps.current(reconciled)))) == ["Scorer"]
    steps.run_again(reconciled)
    run = steps.current(reconciled).run
    on_pages = stored.writer_of(run).write_all(stored.pairs_frame(run, run.pairs.all()), stored.frames_of(run))
    assert ids(link(files, "--scorer scorer.json")) == sorted(name for name, _ in on_pages)
    assert main(["verify", "receipts.jsonl"]) == 0
    assert "What moved: scorer." in replay(f"receipts.jsonl {files}")[1]


def test_a_stored_run_is_identical_after_a_lexicon_change_and_says_what_moved_since(analyst, reconciled, replay):
    assert replay(f"{reconciled.pk} --since")[1].endswith("Nothing has moved since this run.\n")
    newest = reconciled.lexicon.newest()
    publish(newest, changes_between(newest.content, with_annex(reconciled)), analyst.user, "Anx")
    page = steps.finished(analyst, analyst.post(steps.url("start-replay", reconciled)))
    assert page.context["replayed"].identical
    assert page.context["work"].since == [
        ["Lexicon", "was Places lexicon, version 1, is now Places lexicon, version 2"]
    ]
    assert page.context["work"].get_absolute_url() in analyst.get(reconciled.get_absolute_url()).text
    steps.run_again(reconciled)
    status, said = replay(f"{reconciled.pk} --run 1")
    assert status == 0
    assert "Identical." in said
    assert replay(f"{reconciled.pk} --run 1 --since")[0] == 3


def test_lists_verdicts_and_settings_move_too(analyst, reconciled, files):
    steps.say(analyst, reconciled, "A3", "none")
    steps.store("Survey", Path("survey.csv").read_text("utf-8"))
    assert list(dict(replaying.moved_since(steps.current(reconciled)))) == ["Verdicts"]
    steps.store("Register", "id,name\nA1,Gyaranya Health Post\n")
    reconciled.settings = {"match_at": 0.9}
    reconciled.save()
    moved = dict(replaying.moved_since(steps.current(reconciled)))
    assert list(moved) == ["Settings", "Left list", "Verdicts"]
    assert moved["Verdicts"] == "1 new, and 0 no longer in force"
    assert moved["Settings"] == "was match_at 0.85, is now match_at 0.9"


def test_a_new_release_moves_the_engine(reconciled, replay, monkeypatch):
    stored_ids(reconciled)
    monkeypatch.setattr("matching.engine.pipeline.ENGINE_VERSION", "next")
    status, said = replay(reconciled.pk)
    assert status == 3
    assert "What moved: engine." in said


def test_a_stored_decision_that_was_altered_is_found(reconciled, pair, replay):
    pair.run.pairs.filter(pk=pair.pk).update(decision="review")
    status, said = replay(reconciled.pk)
    assert status == 3
    assert "although no pin moved" in said
    assert "was review, is now match" in said


def test_what_cannot_be_replayed_is_refused(reconciled, pair, replay):
    for arguments, cause in ((f"{reconciled.pk} --run 7", "finished run 7"), (f"{reconciled.pk} --many", "for files")):
        with pytest.raises(CommandError, match=cause):
            replay(arguments)
    Pruning.objects.create(run=pair.run)
    with pytest.raises(CommandError, match="have been deleted"):
        replay(reconciled.pk)


def test_a_file_is_replayed_with_its_own_settings_and_names_a_changed_lexicon(reconciled, files, replay):
    link(files, "--match-at 0.9 --restrict address")
    assert replay(f"receipts.jsonl {files}")[0] == 0
    Path("lexicon.yaml").write_text(with_annex(reconciled).to_yaml(), "utf-8")
    status, said = replay(f"receipts.jsonl {files} --lexicon lexicon.yaml")
    assert status == 3
    assert "What moved: lexicon." in said
    assert "was review, is now match" in said
    Path("survey.csv").write_text(Path("survey.csv").read_text("utf-8").replace("5550101", "5550102"), "utf-8")
    assert "What moved: right list." in replay(f"receipts.jsonl {files}")[1]


def test_one_receipt_from_a_page_is_replayed_from_the_files(viewer, pair, files, replay):
    content = viewer.get(reverse("download-decision", args=[pair.pk])).getvalue()
    Path("one.json").write_bytes(content)
    assert replay(f"one.json {files}")[0] == 0
    Path("altered.json").write_bytes(content.replace(b"Gyaranya", b"Gyaranyo"))
    for arguments, cause in (
        (f"one.json {files} --standalone", "Give it with --digest-key"),
        ("one.json register.csv", "give the two lists"),
        (f"altered.json {files}", "does not match its evidence"),
        (f"absent.json {files}", "No such file"),
    ):
        with pytest.raises(CommandError, match=cause):
            replay(arguments)
