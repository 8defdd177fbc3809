import json
import os
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import pytest
from django.db import connection

from matching.synthetic import generate
from tests.processes import Machine, PostgreSQL, own_database, with_name


@pytest.fixture
def new_machine(tmp_path):
    numbers = count()
    with ExitStack() as machines:
        yield lambda home=None, **variables: machines.enter_context(
            closing(Machine(home or tmp_path / f"machine{next(numbers)}", **variables))
        )


@pytest.fixture
def here(transactional_db, settings, new_machine):
    """A machine that uses the test's own database, so that the test can look at it through the models."""
    name, url = connection.settings_dict["NAME"], os.environ.get("DATABASE_URL")
    machine = new_machine(
        ARCHE_SECRET_KEY=settings.SECRET_KEY, **({"DATABASE_URL": with_name(url, name)} if url else {})
    )
    if not url:
        machine.home.mkdir()
        (machine.home / "arche.sqlite3").symlink_to(name)
    return machine


@pytest.fixture
def doom():
    """The variables under which a process meets a fate after the first statement that starts so and has the value."""

    def variables(sql, value=None, fate="die", committed=False):
        return {
            "DOOM": json.dumps({"sql": sql, "value": value, "fate": fate, "committed": committed}),
            "DJANGO_SETTINGS_MODULE": "tests.operations.doomed",
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }

    return variables


@pytest.fixture(scope="session")
def postgresql():
    with closing(PostgreSQL()) as server:
        yield server


@pytest.fixture
def on_postgresql(postgresql):
    with own_database(postgresql.url) as variables:
        yield variables


@pytest.fixture(scope="session")
def lists():
    made = generate(600, seed=1)
    return made.left.write_csv(), made.right.write_csv()
