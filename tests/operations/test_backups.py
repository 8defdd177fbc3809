import json
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from arche_site.backups import rows, saving
from matching.models import Source
from review.models import Verdict
from review.receipts import keys
from tests import steps
from tests.operations.visitor import Visitor

COMMENT = 'Ɗan "Rimi"\t\\N, \\ and a\nsecond line 🏥'


@pytest.fixture
def backup(transactional_db, settings, analyst, regional, tmp_path):
    steps.say(analyst, regional, "N3", "same", "S3", comment=COMMENT)
    steps.export(analyst, regional, "crosswalk")
    Source.objects.create(name="Deleted", pack_name="place").delete()
    keys.current()
    call_command("backup", tmp_path / "first.zip")
    return tmp_path / "first.zip"


def succeed(machine, *arguments):
    result = machine.run(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def parsed(cell):
    """PostgreSQL spells JSON its own way."""
    try:
        return json.loads(cell)
    except TypeError, ValueError:
        return cell


def content(path):
    """All but the audit log, which tells of each backup."""
    with ZipFile(path) as file:
        tables = json.loads(file.read("manifest.json"))["tables"]
        for name, table in tables.items():
            batches = map(json.loads, file.read(saving.member_of(name)).splitlines())
            table["rows"] = [list(map(parsed, row)) for batch in batches for row in batch]
        del tables["audit_event"], tables["arche_site_installation"]
        return tables, file.read("secret_key")


def test_a_backup_moves_to_postgresql_and_back_unchanged(backup, new_machine, on_postgresql, tmp_path):
    original = content(backup)
    assert COMMENT in original[0]["review_verdict"]["rows"][0]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    for number, machine in enumerate([new_machine(**on_postgresql), new_machine()]):
        succeed(machine, "restore", backup)
        succeed(machine, "backup", backup := tmp_path / f"{number}.zip")
        assert content(backup) == original


def test_work_goes_on_after_a_restore_and_no_id_is_given_twice(backup, regional, new_machine, on_postgresql):
    machine = new_machine(**on_postgresql)
    succeed(machine, "restore", backup)
    script = (
        "from review.receipts import keys; print(keys.signer().public.id);"
        "User.objects.create_superuser('new', 'a long phrase')"
    )
    assert keys.current().name in succeed(machine, "shell", "-c", script)
    visitor = Visitor(machine.serve(), {})
    visitor.post("/sign-in/", {"username": "new", "password": "a long phrase"})
    visitor.give_verdict(steps.case(regional, "N4").get_absolute_url())
    assert visitor.acknowledged
    visitor.confirm(visitor.upload(steps.REGISTER), "Third")
    assert f"source={Source.objects.latest('pk').pk + 2}" in visitor.get("/lists/").text
    assert "holds data already" in machine.run("restore", backup).stderr


def test_a_damaged_backup_restores_nothing(backup, new_machine, tmp_path):
    machine, whole = new_machine(), backup.read_bytes()
    with ZipFile(backup) as file:
        inside = file.getinfo(saving.member_of("review_verdict")).header_offset + 150
    for damaged in (whole[:-30], whole[:inside] + b"\0\0\0\0" + whole[inside + 4 :]):
        (tmp_path / "damaged.zip").write_bytes(damaged)
        assert "cut short, damaged or not a backup" in machine.run("restore", tmp_path / "damaged.zip").stderr
    assert "Restored" in succeed(machine, "restore", backup)


def test_a_backup_needs_its_own_secret_and_a_release_that_knows_it(backup, monkeypatch, tmp_path):
    monkeypatch.setenv("ARCHE_SECRET_KEY", "another key " * 5)
    with pytest.raises(CommandError, match="not the key that this backup was made with"):
        call_command("restore", backup)
    with ZipFile(tmp_path / "newer.zip", "w") as file:
        file.writestr("manifest.json", json.dumps({"format": saving.FORMAT, "migrations": [["review", "9999_next"]]}))
    with pytest.raises(CommandError, match="A newer release"):
        call_command("restore", tmp_path / "newer.zip")
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)


def test_a_backup_is_of_one_moment_and_lets_others_write(here, analyst, linked, tmp_path, monkeypatch):
    visitor = Visitor(here.serve("--no-worker"), {"arche_session": analyst.session.session_key})
    case, dump = steps.case(linked, "A2").get_absolute_url(), rows.dump

    def dump_during_a_verdict(model):
        if model._meta.db_table == "review_round":
            visitor.give_verdict(case)
        return dump(model)

    monkeypatch.setattr(rows, "dump", dump_during_a_verdict)
    call_command("backup", tmp_path / "live.zip")
    assert len(visitor.acknowledged) == Verdict.objects.count() == 1
    assert content(tmp_path / "live.zip")[0]["review_verdict"]["rows"] == []


@pytest.fixture
def first_release(new_machine):
    """An installation with the tables of the first release, and a source."""
    machine = new_machine()
    succeed(machine, "migrate", "review", "0001")
    ask(
        machine.home / "arche.sqlite3",
        "INSERT INTO matching_source (name, pack_name, made_up) VALUES ('Old', 'place', 0)",
    )
    return machine


def ask(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def test_an_older_releases_backup_is_brought_up_to_date(first_release, new_machine, on_postgresql, tmp_path):
    succeed(first_release, "backup", tmp_path / "old.zip")
    machine = new_machine(**on_postgresql)
    succeed(machine, "migrate")
    succeed(machine, "restore", tmp_path / "old.zip")
    assert "[('Old', [])]" in succeed(
        machine, "shell", "-c", "print([(s.name, s.restricted) for s in Source.objects.all()])"
    )


def test_serve_keeps_sqlite_as_it_was_before_it_migrates(first_release):
    for _ in range(2):
        first_release.serve("--no-worker").kill()
    [copy] = (first_release.home / "before-upgrade").iterdir()
    assert ask(copy, "SELECT * FROM matching_source") == [(1, "Old", "place", 0)]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
