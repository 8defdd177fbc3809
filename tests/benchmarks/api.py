"""Time the API's lists, verdicts and reconciliation service on two national lists.

    uv run python tests/benchmarks/api.py LEFT.csv RIGHT.csv

It uses a throwaway data folder. With DATABASE_URL it writes to that database, so name an empty one.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import django
from pages import Bench, load

PAGES = 15  # of each list
VERDICTS = 40


def walk(bench, name, url, **query):
    items = []
    for _ in range(PAGES):
        page = bench.timed(name, bench.client.get, url, query).json()
        items += page["items"]
        if not (cursor := page["next_cursor"]):
            break
        query["cursor"] = cursor
    return items


def decide(bench, base):
    for number, waiting in enumerate(walk(bench, "queue", f"{base}/queue")[:VERDICTS]):
        case = bench.get("case", f"{base}/cases/{waiting['subject']}").json()
        if case["in_queue"]:
            verdict = {name: case[name] for name in ("subject", "run", "known_up_to")} | {"replace": True}
            verdict |= {"answer": ("same", "different")[number % 2], "candidate": case["counterpart_subject"]}
            bench.timed("verdict", bench.client.post, f"{base}/verdicts", verdict, "application/json")


def reconcile(bench, listed, records):
    service = f"/api/reconcile/lists/{listed}"
    for start in range(0, 100, 10):
        batch = {str(n): {"query": record["label"]} for n, record in enumerate(records[start : start + 10])}
        bench.post("OpenRefine: 10 queries", service, {"queries": json.dumps(batch)})
        bench.timed(
            "OpenRefine: suggest", bench.client.get, f"{service}/suggest/entity", {"prefix": batch["0"]["query"]}
        )


def measure(bench):
    from arche_site.accounts.models import Role, User
    from review.api.models import Token
    from review.models import Round

    bench.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {Token.issue(User.objects.get(), 'Timing', Role.ADMIN)}"
    round = Round.objects.get()
    base, listed = f"/api/v1/reconciliations/{round.reconciliation_id}", round.run.left_list_id
    bench.get("first request after a start", "/api/v1/me")
    decide(bench, base)
    for query in [
        *({}, {"decision": "match"}, {"decision": "review"}, {"decision": "no_match"}, {"has_verdict": True}),
        *({"engine_reason": "status"}, {"sentences": False}, {"sentences": False, "limit": 1000}),
    ]:
        walk(bench, f"pairs {' '.join(f'{k[:9]}={v}' for k, v in query.items())}", f"{base}/pairs", **query)
    for state in ("matched", "review", "alone"):
        walk(bench, f"cases {state}", f"{base}/cases", state=state)
    records = walk(bench, "records", f"/api/v1/lists/{listed}/records")
    for _ in range(PAGES):
        walk(bench, "records by id", f"/api/v1/lists/{listed}/records", id="none")
        walk(bench, "verdicts", f"{base}/verdicts")
    for view in ("all", "joined", "conflicts"):
        walk(bench, f"entities {view}", "/api/v1/entities", view=view, may_lag=True)
    reconcile(bench, listed, records[::10])
    bench.report()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCHE_HOME=home, DJANGO_SETTINGS_MODULE="arche_site.settings")
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        bench = Bench()
        load(bench, [Path(argument) for argument in sys.argv[1:]])
        bench.seconds.clear()
        measure(bench)
