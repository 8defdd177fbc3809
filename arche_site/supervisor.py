"""Keeping a worker process alive beside the server."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# With -P, a folder named `review` or `packs` in the working directory cannot stand in for ours.
WORKER = [sys.executable, "-P", "-m", "arche_site", "worker", "--supervised", "--skip-checks"]
CHECK_SECONDS = 1.0

logger = logging.getLogger(__name__)


@contextmanager
def supervised(command: list[str]) -> Iterator[None]:
    """Run the command, and again whenever it ends. Its work can be resumed, so it is killed without a wait."""
    over = threading.Event()

    def keep_running() -> None:
        while not over.is_set():
            # In a process group of its own, Ctrl+C reaches the server alone.
            with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as process:
                while not over.wait(CHECK_SECONDS) and process.poll() is None:
                    pass
                process.kill()
            if not over.is_set():
                logger.warning("The worker ended with status %s. Starting another.", process.returncode)

    keeper = threading.Thread(target=keep_running, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        over.set()
        keeper.join()
