"""A real server, from two uploads to a queue, and then with 20 analysts at work during a second run.

    uv run python -m tests.benchmarks.load LEFT.csv RIGHT.csv
    uv run python -m tests.benchmarks.load RECORDS

A number makes up two lists of that size. It uses a throwaway data folder. With DATABASE_URL it makes a throwaway
database on that PostgreSQL server. PACE is the mean number of seconds between an analyst's verdicts.
"""

import json
import os
import random
import re
import sys
import tempfile
import threading
import time
import timeit
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import django
import psutil

from matching.synthetic import generate
from tests import processes
from tests.benchmarks.pages import quantile, values

ANALYSTS = 20
PACE = float(os.environ.get("PACE", 6))  # the mean of the seconds that an analyst takes over a case
THINKING_SECONDS = PACE / 3, 5 * PACE / 3
PAGES = ("", "dashboard/", "team/", "records/left/matched/", "records/left/matched/?page=999999")
SESSIONS = f"""
import json
from django.test import Client
from arche_site.accounts.models import Role, User
clients = [Client() for _ in range({ANALYSTS})]
for number, client in enumerate(clients):
    client.force_login(User.objects.create(username=f"analyst{{number}}", role=Role.ANALYST))
print(json.dumps([client.cookies["arche_session"].value for client in clients]))
"""


def wait(visitor, path, words):
    while words not in visitor.get(path).text:
        time.sleep(0.2)


def to_queue(admin, texts):
    """As a person goes: each file is previewed and confirmed, and the second is sent while the first is stored."""
    stored = []
    for number, text in enumerate(texts):
        preview = admin.upload(text)
        wait(admin, preview, "Confirm and store")
        stored.append(admin.post(preview, {"confirm": "", "name": f"List {number}"}).url)
    for page in stored:
        wait(admin, page, "Reconcile this list")
    yield "both lists stored", None
    base = admin.post("/reconciliations/new/", {"left": 1, "right": 2}).url
    wait(admin, base, "Open the queue")
    assert admin.get(admin.get(f"{base}queue/").url).status == 200
    yield "first case shown", base


def review(analyst, base, over, seconds, outcomes, seed):
    def timed(name, ask, *arguments):
        start = time.perf_counter()
        answer = ask(*arguments)
        seconds[name].append(time.perf_counter() - start)
        outcomes["errors"] += answer.status >= 400
        return answer

    chance = random.Random(seed)
    time.sleep(chance.uniform(0, THINKING_SECONDS[1]))
    case = analyst.get(f"{base}queue/").url
    while not over.is_set():
        page = timed("case", analyst.get, case)
        outcomes.update(re.findall(r"Not saved\. [^<.]*|Saved(?=: )", page.text))
        timed("prepare the next", analyst.get, re.search(r'hx-get="([^"]+/prepare/)"', page.text)[1])
        time.sleep(chance.uniform(*THINKING_SECONDS))
        form = values(page, "run", "known_up_to", "candidate") | {"answer": chance.choice(["same", "none"])}
        case = timed("verdict", analyst.post, f"{case}verdict/", form).url


def watch_memory(server, over, peak):
    while not over.wait(0.5):
        family = [parent := psutil.Process(server.pid), *parent.children(recursive=True)]
        peak[0] = max(peak[0], sum(process.memory_info().rss for process in family if process.is_running()))


def main(texts, machine):
    from tests.operations.visitor import Visitor

    server = machine.serve()
    admin, over, peak = Visitor.first_admin(server), threading.Event(), [0]
    threading.Thread(target=watch_memory, args=(server, over, peak), daemon=True).start()
    keys = json.loads(machine.run("shell", "--verbosity=0", "-c", SESSIONS).stdout)
    start = time.perf_counter()
    for step, base in to_queue(admin, texts):  # noqa: B007
        print(f"{step}: {time.perf_counter() - start:.1f} s", flush=True)

    seconds, outcomes = defaultdict(list), Counter()
    with ThreadPoolExecutor(ANALYSTS) as pool:
        analysts = [Visitor(server, {"arche_session": key}) for key in keys]
        working = [pool.submit(review, each, base, over, seconds, outcomes, n) for n, each in enumerate(analysts)]
        try:
            start = time.perf_counter()
            admin.post(f"{base}run/", {"match_at": 0.9})
            while "Run 2, with every verdict applied" not in admin.get(base).text:
                time.sleep(1)
            print(f"second run: {time.perf_counter() - start:.1f} s")
            time.sleep(THINKING_SECONDS[1])
        finally:
            over.set()
    for future in working:
        future.result()
    case = admin.get(f"{base}queue/").url
    for page in (*PAGES, f"{case.removeprefix(base)}search/?q=health+no"):
        times = timeit.repeat(lambda page=page: admin.get(base + page), number=1, repeat=5)
        print(f"{page or 'overview'}: {quantile(times, 0.5):.0f} ms", end="; ")
    print()
    for name, times in seconds.items():
        figures = ", ".join(
            f"{label} {quantile(times, share):.0f} ms" for label, share in (("median", 0.5), ("95%", 0.95), ("most", 1))
        )
        print(f"{name}, {len(times)} times: {figures}")
    print(f"{dict(outcomes)}; peak memory of server and workers {peak[0] / 1e9:.1f} GB")


if __name__ == "__main__":
    if sys.argv[1].isdigit():
        lists = [side.write_csv() for side in generate(int(sys.argv[1]))[:2]]
    else:
        lists = [Path(path).read_text() for path in sys.argv[1:]]
    url = os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as folder, processes.own_database(url) as database:
        os.environ.pop("ARCHE_HOME")
        with closing(processes.Machine(Path(folder) / "home", **database)) as machine:
            main(lists, machine)
