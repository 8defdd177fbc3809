"""A run's candidate and evidence stages, spread over a Dask cluster.

Each of Dask's workers reads the job once and keeps what it made of it. No part depends on another, so Dask can
give the parts of a worker that died to the rest.
"""

import pickle
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from matching.engine.job import ENGINE_VERSION
from matching.engine.stages import Spread, Stages, over_threads
from packs.errors import InputError

CONNECT_SECONDS = 10
WAIT_FOR_WORKERS_SECONDS = 60
AHEAD = 3  # parts for each thread of the cluster; more would only pile up results

_prepared: dict[str, Stages] = {}  # on a worker of the cluster, by run
_preparing = threading.Lock()


def _do[Done](run: str, packed: bytes, work: Callable[[Stages, Any], Done], part: Any) -> Done:
    with _preparing:
        if run not in _prepared:
            version, job = pickle.loads(packed)
            if version != ENGINE_VERSION:
                raise InputError("The cluster's workers have another release of arche-site.")
            _prepared[run] = Stages(job)
        stages = _prepared[run]
    return work(stages, part)


def _forget(run: str) -> None:
    _prepared.pop(run, None)


class _Cluster:
    def __init__(self, client: Any) -> None:
        self.client, self.run = client, uuid.uuid4().hex
        self.packed: Any = None

    def __call__[Done](
        self, stages: Stages, work: Callable[[Stages, Any], Done], parts: Sequence[Any]
    ) -> Iterator[Done]:
        # As a task and not as scattered data, which would be lost with the worker that holds it.
        self.packed = self.packed or self.client.submit(bytes, pickle.dumps((ENGINE_VERSION, stages.job)), pure=False)
        ahead, waiting = AHEAD * sum(self.client.nthreads().values()), deque[Any]()
        for part in parts:
            waiting.append(self.client.submit(_do, self.run, self.packed, work, part, pure=False))
            if len(waiting) > ahead:
                yield self._result(waiting.popleft())
        while waiting:
            yield self._result(waiting.popleft())

    def _result(self, future: Any) -> Any:
        """Dask itself would wait for ever when no worker is left."""
        while True:
            try:
                return future.result(timeout=CONNECT_SECONDS)
            except TimeoutError:
                self.client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)


@contextmanager
def spread_over(address: str) -> Iterator[Spread]:
    """The scheduler at this address or, if it is empty, this machine's threads."""
    if not address:
        yield over_threads
        return
    if not find_spec("distributed"):
        raise InputError('ARCHE_CLUSTER needs the extra "cluster": pip install "arche-site[cluster]".')
    from concurrent.futures import CancelledError

    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError, ValueError:
        raise InputError("No Dask scheduler answers at the address in ARCHE_CLUSTER.") from None
    with client:
        cluster = _Cluster(client)
        try:
            yield cluster
        except TimeoutError:
            raise InputError("The Dask cluster has no worker.") from None
        except KilledWorker:
            raise InputError("The cluster's workers keep dying at this run. They may have too little memory.") from None
        except CancelledError:
            raise InputError("The Dask scheduler was lost during the run.") from None
        finally:
            if client.status == "running":
                client.run(_forget, cluster.run, on_error="ignore")
