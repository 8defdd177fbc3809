"""Background work that survives its worker.

Each attempt has a number and a heartbeat. Work whose heartbeat stops is queued again, and an attempt that
was cancelled or replaced learns so at its next write, which is refused.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from django.db import DatabaseError, connection, transaction
from django.db.models import Exists, F, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
from django_tasks_db.models import DBTaskResult

from matching.models import UNFINISHED, Status, Work
from packs.errors import InputError

HEARTBEAT_SECONDS = 3
PRESUMED_DEAD = timedelta(seconds=30)
MAX_ATTEMPTS = 3
REPORT_SECONDS = 0.25
LONG = "long"  # the queue of tasks that run the engine, which `worker --quick` leaves to others

Row = TypeVar("Row")
Enqueue = Callable[[int], object]

KINDS: dict[type[Work], Enqueue] = {}

logger = logging.getLogger(__name__)


class Stopped(Exception):
    """The work was cancelled, or a later attempt has taken it over."""


def _row(work: Work) -> QuerySet[Any]:
    return type(work)._default_manager.filter(pk=work.pk)


class Attempt:
    def __init__(self, work: Work) -> None:
        self._mine = _row(work).filter(status=Status.RUNNING, attempt=work.attempt)
        self._stage = ""
        self._reported = 0.0

    def save(self, **values: Any) -> None:
        """Inside a transaction, this also keeps the work from being taken away before the commit."""
        if not self._mine.update(heartbeat=timezone.now(), **values):
            raise Stopped

    def report(self, stage: str, share: float) -> None:
        if stage != self._stage or time.monotonic() - self._reported > REPORT_SECONDS:
            self._stage, self._reported = stage, time.monotonic()
            self.save(stage=stage, progress=share)

    def counting(self, stage: str, rows: Iterable[Row], total: int) -> Iterator[Row]:
        for index, row in enumerate(rows):
            if index % 1000 == 0:
                self.report(stage, index / total)
            yield row

    def finish(self, status: Status = Status.DONE, **values: Any) -> None:
        self.save(status=status, finished_at=timezone.now(), **values)


@contextmanager
def _heartbeat(attempt: Attempt) -> Iterator[None]:
    over = threading.Event()

    def beat() -> None:
        while not over.wait(HEARTBEAT_SECONDS):
            with suppress(Stopped, DatabaseError):
                attempt.save()
        connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def perform(work: Work, make: Callable[[Attempt], None], discard: Callable[[], None]) -> None:
    """Claim the work and `make` it, which ends with `Attempt.finish`. `discard` deletes half-made rows."""
    waiting = _row(work).filter(status=Status.QUEUED, attempt=work.attempt)
    if waiting.update(status=Status.RUNNING, attempt=F("attempt") + 1, heartbeat=timezone.now()):
        work.attempt += 1
        attempt = Attempt(work)
        with _heartbeat(attempt), suppress(Stopped):
            try:
                if work.attempt > 1:
                    discard()
                make(attempt)
            except Stopped:
                raise
            except Exception as error:
                attempt.finish(Status.FAILED, failure=_in_words(work, error))
    if _row(work).filter(status__in=[Status.FAILED, Status.CANCELLED]).exists():
        discard()


def _in_words(work: Work, error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    logger.error("%s failed", work, exc_info=error)
    if isinstance(error, MemoryError):
        return "The worker ran out of memory."
    return "Something went wrong on the server. Its log has the details."


def cancel(work: Work) -> bool:
    return bool(_row(work).filter(status__in=UNFINISHED).update(status=Status.CANCELLED, finished_at=timezone.now()))


def register(model: type[Work], enqueue: Enqueue) -> None:
    """Each app's `tasks` module says how its kinds of work are queued, so that any worker can revive them."""
    KINDS[model] = enqueue


def revive_all() -> None:
    autodiscover_modules("tasks")
    for model, enqueue in KINDS.items():
        revive(model, enqueue)


def revive(model: type[Work], enqueue: Enqueue) -> None:
    """Queue again whatever a dead worker left."""
    now = timezone.now()
    # While tasks are waiting, queued work may be among them.
    lost = Q(status=Status.RUNNING) | Q(~Exists(DBTaskResult.objects.ready()), status=Status.QUEUED)
    silent = model._default_manager.filter(lost, heartbeat__lt=now - PRESUMED_DEAD)
    for pk, attempt in silent.values_list("pk", "attempt"):
        outcome: dict[str, Any] = {"status": Status.QUEUED, "stage": "", "heartbeat": now}
        if attempt >= MAX_ATTEMPTS:
            failure = f"The worker stopped {MAX_ATTEMPTS} times at this task. It may have too little memory."
            outcome = {"status": Status.FAILED, "failure": failure, "finished_at": now}
        with transaction.atomic():
            # Failed work is queued too, for its rows to be discarded.
            if silent.filter(pk=pk).update(**outcome):
                enqueue(pk)


@dataclass(frozen=True)
class Step:
    label: str
    share: float
    is_current: bool


def steps(work: Work, stages: dict[str, str]) -> list[Step]:
    """How far each stage has come, for a page."""
    reached = list(stages).index(work.stage) if work.stage in stages else -1
    return [
        Step(label, work.progress if index == reached else float(index < reached), index == reached)
        for index, label in enumerate(stages.values())
    ]
