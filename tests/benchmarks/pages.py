"""Time two lists from upload to queue, and then every page and verdict.

    uv run python tests/benchmarks/pages.py LEFT.csv [RIGHT.csv]

It uses a throwaway data folder. With DATABASE_URL it writes to that database, so name an empty one.
"""

import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import django

CASES = 60


def main(paths):
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from arche_site.accounts.models import User
    from matching.models import Pair, Source
    from review.models import Verdict

    call_command("migrate", verbosity=0)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("admin"))
    samples, queries = defaultdict(list), defaultdict(set)

    def timed(name, action, *arguments, **options):
        asked = []
        with connection.execute_wrapper(lambda execute, *query: (asked.append(1), execute(*query))[1]):
            start = time.perf_counter()
            result = action(*arguments, **options)
            samples[name].append(time.perf_counter() - start)
        queries[name].add(len(asked))
        return result

    start = time.perf_counter()
    for path in paths:
        with path.open("rb") as file:
            preview = timed("upload", client.post, "/lists/upload/", {"file": file, "pack": "place"}).url
        timed("preview", client.get, preview)
        stored = timed("confirm", client.post, preview, {"confirm": "", "name": path.stem}).url
        timed("store a list", call_command, "worker", once=True)
    sources = dict(zip(["left", "right"], Source.objects.order_by("pk").values_list("pk", flat=True), strict=False))
    base = client.post("/reconciliations/new/", sources).url
    timed("run", call_command, "worker", once=True)
    case = client.get(f"{base}queue/").url
    timed("first case", client.get, case)
    print(f"Upload to queue: {time.perf_counter() - start:.1f} s, {Pair.objects.count():,} pairs stored\n")

    for number in range(CASES):
        page = timed("case", client.get, case).text
        form = {
            name: re.search(rf'name="{name}"[^>]* value="(\d+)"', page)[1]
            for name in ("run", "known_up_to", "candidate")
        }
        form["answer"] = ("same", "different", "none")[number % 3]
        case = timed("verdict", client.post, f"{case}verdict/", form).url
        if number % 5 == 0:
            timed("undo", client.post, f"{base}verdicts/{Verdict.objects.latest('pk').pk}/undo/")
        if number % 2:
            case = timed("skip", client.get, f"{base}queue/after/{number * 997}/").url
    pages = {"home": "/", "lists": "/lists/", "run's page": base, "list, last page": f"{stored}?page=999999"}
    pages |= {"list, problems": f"{stored}?problems&page=999999"}
    pages |= {f"{state}, last page": f"{base}records/left/{state}/?page=999999" for state in ("matched", "alone")}
    for name, url in [*pages.items()] * 20:
        assert timed(name, client.get, url).status_code == 200
    timed("crosswalk", client.get, f"{base}crosswalk.csv")

    print(f"{'':22}{'median ms':>10}{'95% ms':>10}  queries")
    for name, seconds in samples.items():
        median, high = (1000 * sorted(seconds)[round(share * (len(seconds) - 1))] for share in (0.5, 0.95))
        print(f"{name:22}{median:10.0f}{high:10.0f}  {min(queries[name])} to {max(queries[name])}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCHE_HOME=home, DJANGO_SETTINGS_MODULE="arche_site.settings")
        django.setup()
        main([Path(argument) for argument in sys.argv[1:]])
