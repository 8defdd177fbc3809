"""Runs on a Dask cluster of two worker processes on this machine."""

import os
import signal

import pytest
from distributed import LocalCluster

from matching import cluster
from matching.engine import evidence
from matching.engine.job import Job, Verdicts
from matching.engine.pipeline import run
from matching.synthetic import generate
from packs.errors import InputError
from tests.matching.engine.lists import LEXICON, PACK

LISTS = generate(1500)
JOB = Job(PACK, LEXICON, LISTS.left, LISTS.right, verdicts=Verdicts(different=((1, 2),)))


@pytest.fixture(scope="module")
def local():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as started:
        yield started


@pytest.fixture(autouse=True)
def many_batches(monkeypatch):
    monkeypatch.setattr(evidence, "BATCH", 500)


@pytest.mark.parametrize("killed_at", [None, "candidates", "evidence"])
def test_the_result_is_that_of_one_machine_even_when_a_worker_is_killed(local, killed_at):
    local.wait_for_workers(2)
    victims = [next(iter(local.workers.values())).pid]

    def kill_once(stage, share):
        if stage == killed_at and share > 0 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    with cluster.spread_over(local.scheduler_address) as spread:
        found = run(JOB, kill_once, spread)
    expected = run(JOB)
    assert found.pairs.equals(expected.pairs)
    assert found.context == expected.context
    assert bool(victims) == (killed_at is None)


def test_the_workers_do_the_work_and_keep_nothing(local):
    def prepared():
        from matching.cluster import _prepared

        return len(_prepared)

    with local.get_client() as client:
        with cluster.spread_over(local.scheduler_address) as spread:
            run(JOB, spread=spread)
            assert 1 in client.run(prepared).values()
        assert set(client.run(prepared).values()) == {0}


def test_a_cluster_without_workers_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_FOR_WORKERS_SECONDS", 0.1)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty,
        pytest.raises(InputError, match="has no worker"),
        cluster.spread_over(empty.scheduler_address) as spread,
    ):
        run(JOB, spread=spread)
