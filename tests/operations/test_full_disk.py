import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.operations.visitor import Visitor, as_file
from tests.processes import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's tmpfs or prlimit.")

ROOM = 400_000  # for a few verdicts or the start of a run


class SmallDisk:
    words = "disk is full"

    def __init__(self, folder):
        self.folder = folder
        mounting = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder], capture_output=True)
        if mounting.returncode:
            pytest.skip("This user may not mount a tmpfs.")

    def fill(self, processes):
        (self.folder / "filling").write_bytes(bytes(shutil.disk_usage(self.folder).free - ROOM))

    def empty(self, processes):
        (self.folder / "filling").unlink()

    def close(self):
        subprocess.run(["umount", "--lazy", self.folder], check=True)


class SizeLimit:
    """Writes fail as they do past a quota, with an error that does not name the cause."""

    words = "may not be saved"

    def __init__(self, folder):
        self.folder = folder

    def fill(self, processes, size=ROOM):
        import resource

        for process in processes:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def empty(self, processes):
        self.fill(processes, -1)

    def close(self):
        pass


@pytest.fixture(params=[SmallDisk, SizeLimit])
def disk(request, tmp_path):
    (tmp_path / "disk").mkdir()
    with closing(request.param(tmp_path / "disk")) as disk:
        yield disk


def test_a_full_disk_loses_nothing_and_all_goes_on_once_there_is_room(disk, new_machine, lists, capfd):
    machine = new_machine(disk.folder)
    processes = [machine.serve("--no-worker"), machine.start("worker")]
    visitor = Visitor.first_admin(processes[0])
    for name, text in zip(("Register", "Survey"), lists, strict=True):
        visitor.confirm(visitor.upload(text), name)
    page = visitor.reconcile()

    def ask(sql):
        with closing(sqlite3.connect(disk.folder / "arche.sqlite3", timeout=60, isolation_level=None)) as database:
            return [row[0] for row in database.execute(sql)]

    cases = [f"{page}cases/{subject}/" for subject in ask("SELECT id FROM matching_subject")]
    visitor.give_verdict(cases.pop())
    under_way = "status = 'RUNNING' OR status = 'READY' AND task_path NOT LIKE '%.consider'"
    until(lambda: not ask(f"SELECT id FROM django_tasks_database_dbtaskresult WHERE {under_way}"))
    until(lambda: ask("PRAGMA wal_checkpoint(TRUNCATE)") == [0])
    disk.fill(processes)

    assert visitor.post(f"{page}run/", {"match_at": 0.9}).status == 302
    until(lambda: re.search("Run 2, attempt 1, (failed|was interrupted)", capfd.readouterr().err))
    until(lambda: visitor.give_verdict(cases.pop()) == 503)
    until(lambda: disk.words in visitor.post("/lists/upload/", {"file": as_file(lists[0]), "pack": "place"}).text)
    assert "Download the crosswalk" in visitor.get(page).text
    assert ask("SELECT current_id FROM review_reconciliation") == [1]

    disk.empty(processes)
    ask("UPDATE matching_run SET heartbeat = '2000-01-01' WHERE attempt = 1")
    until(lambda: "is under way" not in visitor.get(page).text)
    if ask("SELECT status FROM matching_run WHERE id = 2") == ["failed"]:
        assert "disk is full" in visitor.get(page).text
        visitor.post(f"{page}run/", {"match_at": 0.9})
    until(lambda: ask("SELECT current_id FROM review_reconciliation") != [1])
    assert [process.poll() for process in processes] == [None, None]
    assert ask("PRAGMA integrity_check") == ["ok"]
    assert ask("SELECT 1 FROM matching_pair GROUP BY run_id, left_id, right_id HAVING count(*) > 1") == []
    assert set() < visitor.acknowledged <= set(ask("SELECT comment FROM review_verdict"))
