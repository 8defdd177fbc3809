"""The examples in docs/api.md, against a real server and its workers."""

import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests import processes, steps
from tests.review.api.calling import MOVED, OPERATIONS

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text("utf-8")
ISSUE = (
    "from arche_site.accounts.models import User; from review.api.models import Token;"
    "print(Token.issue(User.objects.create_superuser('admin'), 'Example', 3))"
)


def test_the_python_example_runs(tmp_path):
    (tmp_path / "register.csv").write_text(steps.NATIONAL)
    (tmp_path / "survey.csv").write_text(MOVED)
    program = "\n".join(re.findall("```python\n(.*?)```", MANUAL, re.DOTALL))
    with (
        processes.own_database(os.environ.get("DATABASE_URL")) as database,
        closing(processes.Machine(tmp_path / "data", **database)) as machine,
    ):
        site = {"ARCHE_SITE": machine.serve().address, "no_proxy": "*"}
        site["ARCHE_TOKEN"] = machine.run("shell", "--no-imports", "-c", ISSUE).stdout.strip()
        done = subprocess.run(
            [sys.executable, "-c", program],
            cwd=tmp_path,
            env=os.environ | site,
            capture_output=True,
            text=True,
            timeout=processes.PATIENCE_SECONDS,
        )
    assert done.stderr == ""
    assert "too far apart" in done.stdout and done.stdout.endswith("may not be the same\n")
    assert "N1" in (tmp_path / "crosswalk.csv").read_text("utf-8-sig")


def test_the_manual_names_only_operations_that_exist():
    table = MANUAL.partition("## What there is")[2].partition("Bulk verdicts")[0]
    named = set(re.findall(r"`(\w+)`", table))
    assert named and named <= OPERATIONS.keys()
