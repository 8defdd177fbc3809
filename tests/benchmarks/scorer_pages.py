"""Time the queue by what would teach most, a training, and the Scorer tab.

    uv run python tests/benchmarks/scorer_pages.py LEFT.csv [RIGHT.csv]

The verdicts follow a made-up rule, so only the times mean anything. It uses a throwaway data folder, like pages.py.
"""

import os
import re
import sys
import tempfile
from html import unescape
from pathlib import Path

import django
from pages import CASES, Bench, load, values


def review(bench, base):
    from review.models import Case

    case = bench.get("open the queue", f"{base}queue/?order=teach").url
    for _ in range(CASES):
        page = bench.get("next case", case)
        bench.get("prepare the one after", unescape(re.search(r'hx-get="([^"]+/prepare/[^"]*)"', page.text)[1]))
        shown = Case.objects.get(subject=case.split("/")[-2])
        is_same = str(shown.record).casefold()[:6] == str(shown.counterpart).casefold()[:6]
        form = values(page, "run", "known_up_to", "candidate") | {"answer": "same" if is_same else "none"}
        case = bench.post("verdict", case.replace("?", "verdict/?"), form).url
        bench.get("skip", f"{base}queue/after/{shown.subject_id}/?order=teach")


def main(paths):
    from django.core.management import call_command

    from review.models import Round
    from review.scorers import tasks
    from review.teaching import teaching_places

    call_command("migrate", verbosity=0)
    bench = Bench()
    base, _ = load(bench, paths)
    bench.timed("worker: the order, within that run", teaching_places, Round.objects.get().run)
    review(bench, base)
    training = tasks.start(Round.objects.get().reconciliation, None)
    bench.timed("worker: a training", tasks.train.call, training.pk)
    training.refresh_from_db()
    print(f"{Round.objects.get().waiting:,} cases. A better scorer: {training.is_better}. {training.failure}")
    pages = {"overview": base, "scorer tab": f"{base}scorer/"}
    pages["records, filtered, last page"] = f"{base}records/left/review/?low=20&order=teach&page=999999"
    pages["case under a filter"] = bench.client.get(f"{base}queue/?low=20&order=teach").url
    bench.visit(pages)
    bench.report()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARCHE_HOME=home, DJANGO_SETTINGS_MODULE="arche_site.settings")
        django.setup()
        main([Path(argument) for argument in sys.argv[1:]])
