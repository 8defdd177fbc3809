import argparse
import gc
import logging
import os
import sys
import threading
import time
from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection
from django.db.models.functions import Now
from django.utils.crypto import get_random_string
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from arche_site import installation
from arche_site.models import Pulse
from matching.work import DATABASE_TROUBLE, LONG, beating, revive_all
from review.find.tasks import keep_up

POLL_SECONDS = 0.1
ROUND_SECONDS = 1.0
PULSE_SECONDS = 10
QUIET_SECONDS = 10  # before an index is built unasked, which would hold up the run that follows an upload
COLLECT_AFTER = 200_000  # new objects; a run makes millions of rows, which Python would look through again and again
NICENESS = 15  # beside a server, pages come first
FORGOTTEN = timedelta(days=1)

logger = logging.getLogger("arche_site.worker")


class Command(BaseCommand):
    help = "Store uploads and make runs in the background, and take over those that a dead worker left."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="Exit when no task is left.")
        parser.add_argument("--quick", action="store_true", help="Leave runs and other long tasks to other workers.")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, once: bool, quick: bool, supervised: bool, **options: Any) -> None:
        gc.set_threshold(COLLECT_AFTER)
        worker = Worker(
            queue_names=["*"],
            excluded_queue_names=[LONG] if quick else [],
            interval=0,
            batch=True,
            backend_name="default",
            startup_delay=False,
            max_tasks=None,
            worker_id=get_random_string(32),
        )
        if supervised:
            if hasattr(os, "nice"):
                os.nice(NICENESS)
            threading.Thread(target=_exit_with_supervisor, daemon=True).start()
        else:
            installation.require_ready()
        if once:
            with installation.in_words():
                worker.run()
                revive_all()
                worker.run()
            return
        worker.configure_signals()
        with beating(lambda: _pulse(worker), PULSE_SECONDS):
            _keep_working(worker)


def _keep_working(worker: Worker) -> None:
    next_round, last_busy, is_in_trouble = 0.0, time.monotonic(), True
    while worker.running:
        try:
            if is_in_trouble:
                _pulse(worker)
                logger.info("A worker is ready for %s.", "quick tasks" if worker.excluded_queue_names else "any task")
                is_in_trouble = False
            # Left to the others, so that under `serve` a run that has only stalled is not taken from its worker.
            if not worker.excluded_queue_names and time.monotonic() >= next_round:
                revive_all()
                if time.monotonic() - last_busy > QUIET_SECONDS:
                    _keep_indexes_up()
                next_round = time.monotonic() + ROUND_SECONDS
            # Taking a task locks SQLite, and looking does not.
            if DBTaskResult.objects.ready().exclude(queue_name__in=worker.excluded_queue_names).exists():
                worker.run()
                last_busy = time.monotonic()
            time.sleep(POLL_SECONDS)
        except DATABASE_TROUBLE:
            if not is_in_trouble:
                logger.exception("The database cannot be used. The worker waits for it.")
            is_in_trouble = True
            connection.close()
            time.sleep(ROUND_SECONDS)


def _keep_indexes_up() -> None:
    try:
        keep_up()
    except DATABASE_TROUBLE:
        raise
    except Exception:
        # One list that cannot be indexed must not stop every other task.
        logger.exception("The indexes of Find could not be brought up to date.")


def _pulse(worker: Worker) -> None:
    values = {"takes_long_work": not worker.excluded_queue_names, "at": Now()}
    Pulse.objects.update_or_create(worker=worker.worker_id, defaults=values)
    Pulse.objects.filter(at__lt=Now() - FORGOTTEN).delete()
    DBTaskResult.objects.filter(started_at__lt=Now() - FORGOTTEN).finished().delete()


def _exit_with_supervisor() -> None:
    """The supervisor holds the other end of standard input, which closes however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
