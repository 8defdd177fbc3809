import argparse
import os
import sys
import threading
import time
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils.crypto import get_random_string
from django_tasks_db.management.commands.db_worker import Worker

from arche_site import installation
from matching.work import revive_all

POLL_SECONDS = 0.25


class Command(BaseCommand):
    help = "Store uploads and make runs in the background, and take over those that a dead worker left."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="Exit when no task is left.")
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, once: bool, supervised: bool, **options: Any) -> None:
        installation.require_ready()
        worker = Worker(
            queue_names=["*"],
            excluded_queue_names=[],
            interval=0,
            batch=True,
            backend_name="default",
            startup_delay=False,
            max_tasks=None,
            worker_id=get_random_string(32),
        )
        if supervised:
            threading.Thread(target=_exit_with_supervisor, daemon=True).start()
        if not once:
            worker.configure_signals()
        while worker.running:
            worker.run()
            revive_all()
            if once:
                return worker.run()
            time.sleep(POLL_SECONDS)
        return None


def _exit_with_supervisor() -> None:
    """The supervisor holds the other end of standard input, which closes however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
