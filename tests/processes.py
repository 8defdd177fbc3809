"""Real servers and workers for tests, with databases of their own."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import psycopg
import pytest

PATIENCE_SECONDS = 120

# Set it to try an installed copy in place of this checkout.
COMMAND = shlex.split(os.environ.get("ARCHE_TEST_COMMAND", "")) or [sys.executable, "-m", "arche_site"]


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


class Machine:
    """A data folder and an environment. Every process that it starts ends with `close`."""

    def __init__(self, home, **variables):
        ours = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        self.home, self.processes = home, []
        self.environment = {name: value for name, value in os.environ.items() if name not in ours}
        self.environment |= {"ARCHE_HOME": str(home)} | variables

    def start(self, *arguments, **variables):
        command, environment = [*COMMAND, *map(str, arguments)], self.environment | variables
        process = subprocess.Popen(command, env=environment, cwd=self.home.parent, stdout=subprocess.PIPE, text=True)
        self.processes.append(process)
        return process

    def serve(self, *options, **variables):
        """The process, with its `address`."""
        server = self.start("serve", "--port", "0", *options, **variables)
        server.address = next(line.split()[2].rstrip("/,") for line in server.stdout if line.startswith("Serving"))
        return server

    def run(self, *arguments):
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)

    def close(self):
        for process in self.processes:
            with process:
                process.kill()


def setup_link(server):
    return next(line.strip() for line in server.stdout if "/setup/" in line)


def with_name(url, name):
    return urlsplit(url)._replace(path=f"/{name}").geturl()


@contextmanager
def own_database(url):
    """The variables for a new database on that PostgreSQL server, or without one for SQLite."""
    if not url:
        yield {}
        return
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    try:
        yield {"DATABASE_URL": with_name(url, name)}
    finally:
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class PostgreSQL:
    """A server that a test may stop. It listens on a socket in a private folder, and on no port."""

    def __init__(self):
        found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if not found:
            missing("PostgreSQL's server is not installed.")
        self.programs, self.folder = Path(found).parent, Path(tempfile.mkdtemp(prefix="arche-pg-"))
        self.url = f"postgresql://postgres@{quote(str(self.folder), safe='')}/postgres"
        self.user = "postgres" if os.getuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._call("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()

    def _call(self, program, *arguments):
        command = [self.programs / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-c listen_addresses= -c unix_socket_directories={self.folder} -c fsync=off"
        self._call("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def crash(self):
        self._call("pg_ctl", "stop", "--mode=immediate")

    def close(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)
