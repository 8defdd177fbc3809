"""Time a preview, the suggestions and every page of a lexicon, with two lists loaded.

    uv run python -m tests.benchmarks.lexicon_pages LEFT.csv RIGHT.csv

It uses a throwaway data folder. With DATABASE_URL it writes to that database, so name an empty one.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import django

REPEATS = 20
VERDICTS = 10


def main(paths):
    from django.core.management import call_command
    from django.test import Client

    from arche_site.accounts.models import User
    from tests import steps

    call_command("migrate", verbosity=0)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("admin"))
    reconciliation = steps.reconcile(*(steps.store(path.stem, path.read_text()).source for path in paths))
    base = reconciliation.lexicon.get_absolute_url()

    def in_background(name, page):
        start = time.perf_counter()
        client.get(base + page)
        steps.work()
        client.get(base + page)
        print(f"{name}: {time.perf_counter() - start:.1f} s")

    in_background("Indexing the words", "")
    entry = {"seen": 1, "section": "abbreviations", "token": "ack", "value": "anglican church of kenya"}
    client.post(f"{base}entry/save/", entry)
    in_background("Preview without verdicts", "draft/")
    # Overruling the engine is the slowest case, as it takes all four runs.
    current = steps.current(reconciliation)
    for case in list(current.cases.filter(side="left", state="matched")[:VERDICTS]):
        client.post(f"{case.get_absolute_url()}verdict/", {"answer": "none", "run": current.pk, "known_up_to": 0})
    in_background("Preview with verdicts", "draft/")
    in_background("Suggestions", "suggestions/")

    pages = ["", "?section=generic_tokens&page=2", "?q=health", "entry/?word=health", "draft/", "suggestions/"]
    pages += ["areas/", "versions/", "word/?word=PHC", "compare/?left-name=Tofa+PHC&right-name=Tofa+Clinic"]
    pages += ["entry/effect/?seen=1&section=abbreviations&token=zq&value=meaning+{n}"]
    print(f"\n{'':70}{'median ms':>10}{'95% ms':>10}")
    for page in pages:
        seconds = []
        for n in range(REPEATS):
            start = time.perf_counter()
            assert client.get(base + page.format(n=n)).status_code == 200
            seconds.append(time.perf_counter() - start)
        median, high = (1000 * sorted(seconds)[round(share * (REPEATS - 1))] for share in (0.5, 0.95))
        print(f"{page or 'entries':70}{median:10.0f}{high:10.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCHE_HOME=home, DJANGO_SETTINGS_MODULE="arche_site.settings")
        django.setup()
        main([Path(argument) for argument in sys.argv[1:]])
