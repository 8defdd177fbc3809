"""Time two lists from upload to queue, and then every page, verdict and background job of the workbench.

    uv run python tests/benchmarks/pages.py LEFT.csv [RIGHT.csv]

It uses a throwaway data folder. With DATABASE_URL it writes to that database, so name an empty one.
"""

import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from html import unescape
from pathlib import Path
from urllib.parse import quote

import django

CASES = 100
VISITS = 20  # of every other page


class Bench:
    def __init__(self):
        from django.test import Client

        from arche_site.accounts.models import User

        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(User.objects.create_superuser("admin"))
        self.seconds, self.queries = defaultdict(list), defaultdict(set)
        self.busy = defaultdict(list)  # processor time, which other programs disturb less than the clock's

    def timed(self, name, action, *arguments, **options):
        from django.db import connection

        asked = []
        with connection.execute_wrapper(lambda execute, *query: (asked.append(1), execute(*query))[1]):
            start, busy = time.perf_counter(), time.process_time()
            result = action(*arguments, **options)
            self.seconds[name].append(time.perf_counter() - start)
            self.busy[name].append(time.process_time() - busy)
        self.queries[name].add(len(asked))
        assert getattr(result, "status_code", 200) < 400, name
        return result

    def get(self, name, url):
        return self.timed(name, self.client.get, url)

    def post(self, name, url, form=None):
        return self.timed(name, self.client.post, url, form)

    def work(self, name):
        from django.core.management import call_command

        self.timed(f"worker: {name}", call_command, "worker", once=True)

    def visit(self, pages):
        for name, url in [*pages.items()] * VISITS:
            assert self.get(name, url).status_code == 200, name

    def report(self):
        print(f"{'':38}{'times':>6}{'median ms':>10}{'95% ms':>10}{'95% CPU':>10}  queries")
        for name, seconds in sorted(self.seconds.items(), key=lambda item: item[0].startswith("worker")):
            median, high, busy = quantile(seconds, 0.5), quantile(seconds, 0.95), quantile(self.busy[name], 0.95)
            queries = f"{min(self.queries[name])} to {max(self.queries[name])}"
            print(f"{name:38}{len(seconds):6}{median:10.0f}{high:10.0f}{busy:10.0f}  {queries}")


def quantile(seconds, share):
    return 1000 * sorted(seconds)[round(share * (len(seconds) - 1))]


def values(page, *names):
    found = {name: re.search(rf'name="{name}"[^>]* value="(\d+)"', page.text) for name in names}
    return {name: match[1] for name, match in found.items() if match}


def load(bench, paths):
    from matching.models import Source

    for path in paths:
        with path.open("rb") as file:
            preview = bench.post("upload", "/lists/upload/", {"file": file, "pack": "place"}).url
        bench.client.get(preview)
        bench.work("read an upload")
        bench.get("upload's preview", preview)
        stored = bench.client.post(preview, {"confirm": "", "name": path.stem}).url
        bench.work("store a list")
    sources = dict(zip(["left", "right"], Source.objects.order_by("pk").values_list("pk", flat=True), strict=False))
    base = bench.client.post("/reconciliations/new/", sources).url
    bench.work("run, and all entities")
    bench.get("first case after a start", bench.client.get(f"{base}queue/").url)
    return base, stored


def review(bench, base):
    """Down the head of the queue, where the tangles are largest, as a browser goes. Then cases from all over it."""
    from review.models import Case, Verdict

    case = bench.get("open the queue", f"{base}queue/").url
    for number in range(CASES):
        page = bench.get("next case", case)
        ahead = re.search(r'hx-get="([^"]+/)prepare/"', page.text)[1]
        bench.get("prepare the one after", f"{ahead}prepare/")
        form = values(page, "run", "known_up_to", "candidate")
        form["answer"] = ("same", "different", "none", "unsure")[number % 4]
        case = bench.post("verdict", f"{case}verdict/", form).url
        if number % 5 == 0 and (last := Verdict.objects.in_force().order_by("pk").last()):
            bench.post("undo", f"{base}verdicts/{last.pk}/undo/")
            case = bench.get("skip", ahead).url

    waiting = list(Case.objects.filter(is_open=True).order_by("rank").values_list("subject", "record__label"))
    for number in range(CASES):
        subject, label = waiting[number * len(waiting) // CASES]
        bench.get("any case, by its address", f"{base}cases/{subject}/")
        bench.get("search the other list", f"{base}cases/{subject}/search/?q={quote(label[: 2 + number % 8])}")


def in_bulk(bench, base):
    for _ in range(VISITS):
        batch = bench.post("bulk: draft the whole queue", f"{base}batches/bulk/", {"accept": ""}).url
        bench.get("bulk: preview", batch)
    batch = bench.client.post(f"{base}batches/bulk/?low=50", {"accept": ""}).url
    bench.client.post(f"{batch}confirm/")
    bench.work("accept all above 50%")
    print(re.search(r"gave [\d,]+ verdicts", bench.client.get(batch).text)[0], "in bulk")
    bench.client.post(f"{batch}undo/")
    bench.work("undo them")
    return batch


def audit(bench, base):
    drawn = bench.client.post(f"{base}audits/new/", {"size": 100}).url
    bench.work("draw an audit")
    for _ in range(VISITS):
        form = values(bench.get("audit: pair", f"{drawn}judge/"), "item", "known_up_to")
        bench.post("audit: answer", f"{drawn}judge/", form | {"answer": "same"})
    return drawn


def export(bench, base):
    for kind, format in [("crosswalk", "csv"), ("crosswalk", "xlsx"), ("master", "csv"), ("master", "mcsd")]:
        made = bench.post("ask for an export", f"{base}exports/", {"kind": kind, "format": format}).url
        bench.work(f"{kind} as {format}")
        if (kind, format) == ("crosswalk", "csv"):
            from django.core.files.uploadedfile import SimpleUploadedFile

            file = SimpleUploadedFile("crosswalk.csv", bench.client.get(f"{made}file/").getvalue())
            bench.post("upload that crosswalk", f"{base}batches/import/", {"file": file})
    return made


def main(paths):
    from django.core.management import call_command

    from review.models import Round

    call_command("migrate", verbosity=0)
    bench = Bench()
    base, stored = load(bench, paths)
    print(f"Cases: {Round.objects.get().counts}")
    review(bench, base)
    bench.client.get("/entities/")
    bench.work("entities after those verdicts")
    pages = {"audit": audit(bench, base), "bulk: result": in_bulk(bench, base), "export": export(bench, base)}
    bench.client.post(f"{base}run/", {"match_at": 0.9})
    bench.work("run again, and all entities")
    pages["two runs compared"] = bench.client.get(f"{base}comparisons/?one=1&other=2").url
    bench.work("compare the runs")

    areas = re.findall(r'name="paths" value="([^"]+)"', bench.client.get(f"{base}team/").text)
    for area in areas[:VISITS]:
        bench.post("assign an area", f"{base}team/assign/", {"paths": unescape(area), "assignee": "admin"})
    side = "right" if len(paths) > 1 else "left"
    entity = re.search(r'href="(/entities/\d+/)"', bench.client.get("/entities/").text)[1]
    last = "page=999999"
    pages |= {"home": "/", "lists": "/lists/", "list, last page": f"{stored}?{last}", "overview": base}
    pages |= {tab: f"{base}{tab}/" for tab in ("dashboard", "team", "verdicts", "audits", "exports")}
    pages |= {f"records {state}, last page": f"{base}records/{side}/{state}/?{last}" for state in ("matched", "alone")}
    pages |= {
        "dashboard of the longer list": f"{base}dashboard/?side={side}",
        "records in review, filtered": f"{base}records/left/review/?low=20&assignee=admin&order=area&{last}",
        "case under a filter": bench.client.get(f"{base}queue/?low=20&assignee=admin&order=area").url,
        "entities, last page": f"/entities/?view=all&{last}",
        "entities, searched": "/entities/?q=no+such+name",
        "entity": entity,
    }
    bench.visit(pages)
    bench.report()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCHE_HOME=home, DJANGO_SETTINGS_MODULE="arche_site.settings")
        django.setup()
        main([Path(argument) for argument in sys.argv[1:]])
