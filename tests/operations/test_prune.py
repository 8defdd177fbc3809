from io import StringIO

import pytest
from django.core.management import call_command

from matching.models import Pair, Run
from review.models import Comparison, Round, Verdict
from tests import steps


def prune(*options):
    output = StringIO()
    call_command("prune", *options, stdout=output)
    return output.getvalue()


def with_pairs():
    return sorted(Round.objects.filter(run__in=Pair.objects.values("run")).values_list("number", flat=True))


@pytest.fixture
def four_runs(linked, analyst):
    """The second has an audit."""
    steps.say(analyst, linked, "A2", "same", "B2")
    for number in (2, 3, 4):
        steps.run_again(linked)
        if number == 2:
            steps.finished(analyst, analyst.post(steps.url("new-audit", linked), {"size": 100}))
    return linked


def test_by_default_recent_runs_stay(four_runs):
    assert prune() == "No run is old enough to prune.\n"
    assert prune("--days=0", "--dry-run") == "Would prune run 1 of Register and Survey: 5 pairs.\n"
    assert with_pairs() == [1, 2, 3, 4]


def test_verdicts_and_current_and_audited_runs_stay(four_runs, analyst):
    before = steps.crosswalk(analyst, four_runs), list(Verdict.objects.values())
    prune("--days=0", "--keep=1")
    assert with_pairs() == [2, 4] and Run.objects.count() == 4
    assert (steps.crosswalk(analyst, four_runs), list(Verdict.objects.values())) == before


def test_rows_that_a_failed_run_left_are_swept_up(four_runs):
    Run.objects.filter(round__number=3).update(status="failed")
    prune()
    assert with_pairs() == [1, 2, 4]


def test_pages_say_that_a_run_is_pruned(four_runs, analyst):
    prune("--days=0")
    assert "Pruned" in analyst.get(four_runs.get_absolute_url()).text
    page = analyst.get(steps.url("compare-runs", four_runs, one=1, other=4), follow=True)
    assert "Run 1 is pruned" in page.text and not Comparison.objects.exists()
