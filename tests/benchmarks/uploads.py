"""Time a file from its upload to its stored list.

    uv run python tests/benchmarks/uploads.py [ROWS | FILE]

A number makes up a list of that many rows; the default is 100,000. It uses a throwaway data folder. With DATABASE_URL
it writes to that database, so name an empty one.
"""

import os
import sys
import tempfile
from pathlib import Path

import django
from pages import Bench

from matching.synthetic import generate

TIMES = 3


def store(bench, path, name, step="store as a new source", **form):
    with path.open("rb") as file:
        preview = bench.post("upload", "/lists/upload/", {"file": file, "pack": "place", **form}).url
    bench.get("preview, before it is read", preview)
    bench.work("read for the preview")
    bench.get("preview", preview)
    stored = bench.post("confirm", preview, {"confirm": "", "name": name}).url
    bench.work(step)
    bench.get("list, last rows with a problem", f"{stored}?problems&page=999999")
    bench.timed("download the report", lambda: bench.client.get(f"{stored}report/").getvalue())


def main(wanted, home):
    from django.core.management import call_command

    from matching.models import RecordList

    path = Path(wanted)
    if wanted.isdigit():
        path = home / "made-up.csv"
        generate(int(wanted), seed=0).right.write_csv(path)
    call_command("migrate", verbosity=0)
    bench = Bench()
    for number in range(TIMES):
        store(bench, path, f"Source {number}")
        store(bench, path, "", "store as a newer list", source=RecordList.objects.latest("pk").source_id)
    stored = RecordList.objects.latest("pk")
    print(f"{stored.size:,} rows of {len(stored.columns)} columns, {path.stat().st_size / 1e6:.1f} MB")
    bench.report()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCHE_HOME=home, DJANGO_SETTINGS_MODULE="arche_site.settings")
        django.setup()
        main(sys.argv[1] if sys.argv[1:] else "100000", Path(home))
