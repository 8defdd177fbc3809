"""Background work that survives its worker.

Each attempt has a number and a heartbeat. Work whose heartbeat stops is queued again, and an attempt that
was cancelled or replaced learns so at its next write, which is refused.
"""

import errno
import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import Error, InterfaceError, OperationalError, connection, transaction
from django.db.models import Exists, Expression, F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
from django_tasks_db.models import DBTaskResult

from matching.models import UNFINISHED, Status, Work
from packs.errors import InputError

HEARTBEAT_SECONDS = 3
PRESUMED_DEAD = timedelta(seconds=30)
MAX_ATTEMPTS = 3
GIVEN_UP = (
    f"The worker stopped {MAX_ATTEMPTS} times at this task. It may lack memory or disk, or keep losing the database."
)
REPORT_SECONDS = 0.25
DATABASE_TROUBLE = (OperationalError, InterfaceError)
POSTGRESQL_DISK_FULL = "53100"
LONG = "long"  # the queue of tasks that run the engine, which `worker --quick` leaves to others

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
        if not self._mine.update(heartbeat=Now(), **values):
            raise Stopped

    def report(self, stage: str, share: float) -> None:
        if stage != self._stage or time.monotonic() - self._reported > REPORT_SECONDS:
            self._stage, self._reported = stage, time.monotonic()
            self.save(stage=stage, progress=share)

    def counting[Row](self, stage: str, rows: Iterable[Row], total: int) -> Iterator[Row]:
        for index, row in enumerate(rows):
            if index % 1000 == 0:
                self.report(stage, index / total)
            yield row

    def finish(self, status: Status = Status.DONE, **values: Any) -> None:
        self.save(status=status, finished_at=timezone.now(), **values)


# The attempt that is deleting its predecessor's rows. Once it is replaced itself, the rows are its successor's.
clearing: ContextVar[Attempt | None] = ContextVar("clearing", default=None)


@contextmanager
def beating(beat: Callable[[], None], seconds: float) -> Iterator[None]:
    """Write a sign of life now and then, from a thread that outlasts a restart of the database."""
    over = threading.Event()

    def keep_beating() -> None:
        while not over.wait(seconds):
            try:
                with suppress(Stopped):
                    beat()
            except Error:
                connection.close()
        connection.close()

    threading.Thread(target=keep_beating, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def perform(work: Work, make: Callable[[Attempt], None], discard: Callable[[], None] = lambda: None) -> None:
    """Claim the work and `make` it, which ends with `Attempt.finish`. `discard` deletes half-made rows."""
    waiting = _row(work).filter(status=Status.QUEUED, attempt=work.attempt)
    if waiting.update(status=Status.RUNNING, attempt=F("attempt") + 1, heartbeat=Now()):
        work.attempt += 1
        name, start, outcome = f"{_name(work)}, attempt {work.attempt},", time.monotonic(), "was interrupted"
        logger.info("%s started", name)
        try:
            outcome = _try(work, make, discard)
        except Stopped:
            outcome = "was cancelled or taken over"
        finally:
            logger.info("%s %s after %.1f s", name, outcome, time.monotonic() - start)
    if _row(work).filter(status__in=[Status.FAILED, Status.CANCELLED]).exists():
        discard()


def _try(work: Work, make: Callable[[Attempt], None], discard: Callable[[], None]) -> str:
    attempt = Attempt(work)
    with beating(attempt.save, HEARTBEAT_SECONDS):
        try:
            if work.attempt > 1:
                _clear_for(attempt, discard)
            make(attempt)
        except Stopped:
            raise
        except Exception as error:
            if isinstance(error, DATABASE_TROUBLE) and not is_disk_full(error):
                raise  # Not the work's fault. It is revived like any other whose heartbeat stops.
            attempt.finish(Status.FAILED, failure=_in_words(work, error))
            return "failed"
    return "ended"


def _clear_for(attempt: Attempt, discard: Callable[[], None]) -> None:
    token = clearing.set(attempt)
    try:
        discard()
    finally:
        clearing.reset(token)


def _name(work: Work) -> str:
    return f"{type(work).__name__} {work.pk}"


def is_disk_full(error: BaseException | None) -> bool:
    cause = error and error.__cause__
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
    )


def _in_words(work: Work, error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    logger.error("%s failed", _name(work), exc_info=error)
    if isinstance(error, MemoryError):
        return "The worker ran out of memory."
    if is_disk_full(error):
        return "The server's disk is full. Try again when there is room."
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


def long_ago() -> Expression:
    """By the database's clock, because those of several machines may differ."""
    return Now() - PRESUMED_DEAD


def revive(model: type[Work], enqueue: Enqueue) -> None:
    """Queue again whatever a dead worker left."""
    # While tasks are waiting, queued work may be among them.
    lost = Q(status=Status.RUNNING) | Q(~Exists(DBTaskResult.objects.ready()), status=Status.QUEUED)
    silent = model._default_manager.filter(lost, heartbeat__lt=long_ago())
    for work in silent.only("attempt"):
        outcome: dict[str, Any] = {"status": Status.QUEUED, "stage": "", "heartbeat": Now()}
        if work.attempt >= MAX_ATTEMPTS:
            outcome = {"status": Status.FAILED, "failure": GIVEN_UP, "finished_at": timezone.now()}
        with transaction.atomic():
            row = silent.filter(pk=work.pk, attempt=work.attempt)
            if row.select_for_update(skip_locked=True, no_key=True).exists() and row.update(**outcome):
                logger.warning("%s lost its worker, and is %s", _name(work), outcome["status"])
                # Failed work is queued too, for its rows to be discarded.
                enqueue(work.pk)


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
