"""Two servers and two workers, each with a data folder of its own, that share PostgreSQL and a secret key."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.operations.visitor import Visitor
from tests.processes import until


class Ministry:
    def __init__(self, new_machine, database, lists):
        self.shared = database | {"ARCHE_SECRET_KEY": secrets.token_urlsafe(50)}
        self.machines = [new_machine(**self.shared) for _ in range(4)]
        with ThreadPoolExecutor() as together:
            self.servers = list(together.map(lambda machine: machine.serve("--no-worker"), self.machines[:2]))
        self.workers = [machine.start("worker") for machine in self.machines[2:]]
        self.one = Visitor.first_admin(*self.servers)
        self.other = Visitor(self.servers[1], self.one.cookies)
        for name, text in zip(("Register", "Survey"), lists, strict=True):
            self.other.confirm(self.one.upload(text), name)
        self.page = self.one.reconcile()

    def ask(self, sql):
        with psycopg.connect(self.shared["DATABASE_URL"]) as connection:
            cursor = connection.execute(sql)
            return [row[0] for row in cursor] if cursor.description else None

    def cases(self):
        subjects = self.ask("SELECT id FROM matching_subject ORDER BY id")
        return [f"{self.page}cases/{subject}/" for subject in subjects]


@pytest.fixture
def ministry(on_postgresql, new_machine, lists):
    return Ministry(new_machine, on_postgresql, lists)


def test_machines_share_the_database_alone_and_do_each_task_once(ministry, new_machine, on_postgresql):
    until(lambda: ministry.ask("SELECT count(*) FROM arche_site_pulse") == [2])
    form = {"kind": "crosswalk", "format": "csv"}
    exports = [ministry.one.post(f"{ministry.page}exports/", form).url for _ in range(12)]
    # Every task is delivered twice, as after a revival.
    tasks, blank = "django_tasks_database_dbtaskresult", "id, status, worker_ids, exception_class_path, traceback"
    columns = "enqueued_at, args_kwargs, priority, task_path, queue_name, backend_name, run_after"
    ministry.ask(
        f"INSERT INTO {tasks} ({blank}, {columns}) "
        f"SELECT gen_random_uuid(), 'READY', '[]', '', '', {columns} FROM {tasks}"
    )
    of_work = f"{tasks} WHERE task_path ~ '^(matching|review)[.]tasks'"
    until(lambda: ministry.ask(f"SELECT DISTINCT status FROM {of_work}") == ["SUCCESSFUL"])
    assert len(ministry.ask(f"SELECT DISTINCT worker_ids FROM {of_work}")) == 2
    for table in ("matching_recordlist", "matching_run", "review_export"):
        assert ministry.ask(f"SELECT DISTINCT status || attempt FROM {table}") == ["done1"]
    [crosswalk] = {ministry.other.get(f"{export}file/").text for export in exports}
    assert crosswalk.count("\n") > 100
    assert [file for machine in ministry.machines for file in machine.home.iterdir()] == []

    for command in (["worker"], ["serve", "--port", "0"]):
        assert "another secret key" in new_machine(**on_postgresql).run(*command).stderr


def test_everything_carries_on_after_postgresql_crashes_under_load(ministry, postgresql):
    cases, over, statuses = ministry.cases(), threading.Event(), set()
    analysts = [Visitor(server, ministry.one.cookies) for server in ministry.servers * 2]

    def review(analyst):
        while not over.wait(0.05):
            statuses.add(analyst.give_verdict(cases.pop() if len(cases) > 1 else cases[0]))

    def each_gives_another():
        before = [len(analyst.acknowledged) for analyst in analysts]
        until(lambda: all(len(analyst.acknowledged) > n for analyst, n in zip(analysts, before, strict=True)))

    with ThreadPoolExecutor() as pool:
        reviewing = [pool.submit(review, analyst) for analyst in analysts]
        try:
            each_gives_another()
            # The lock holds the run at its pairs until the crash.
            blocker = psycopg.connect(ministry.shared["DATABASE_URL"])
            blocker.execute("LOCK matching_pair IN SHARE MODE")
            ministry.one.post(f"{ministry.page}run/", {"match_at": 0.9})
            until(lambda: ministry.ask("SELECT id FROM matching_run WHERE id = 2 AND stage = 'pairs'"))
            postgresql.crash()
            blocker.close()
            health, page = ministry.one.get("/health/"), ministry.other.get("/")
            postgresql.start()
            assert (health.status, health.text) == (503, '{"database": false, "worker": false}')
            assert "database is not answering" in page.text
            each_gives_another()
            ministry.ask("UPDATE matching_run SET heartbeat = heartbeat - interval '1 minute'")
            until(lambda: ministry.ask("SELECT current_id FROM review_reconciliation") == [2])
            each_gives_another()
        finally:
            over.set()
    assert [future.result() for future in reviewing] == [None] * 4 and statuses <= {200, 503}
    assert [process.poll() for process in [*ministry.servers, *ministry.workers]] == [None] * 4
    assert ministry.one.get("/health/").status == 200
    assert ministry.ask("SELECT attempt FROM matching_run ORDER BY id") == [1, 2]
    assert ministry.ask("SELECT 1 FROM matching_pair GROUP BY run_id, left_id, right_id HAVING count(*) > 1") == []
    comments = ministry.ask("SELECT comment FROM review_verdict")
    assert len(comments) == len(set(comments))
    assert set().union(*(analyst.acknowledged for analyst in analysts)) <= set(comments)
