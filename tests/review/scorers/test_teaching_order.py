"""The queue, by what would teach most."""

from importlib import import_module

import pytest
from django.apps import apps

from review.models import Case
from tests import steps


@pytest.fixture
def doubtful(engine, db):
    engine.pairs = [("N1", "S1", "match", 0.99), ("N3", "S3", "review", 0.8), ("N4", "S4", "review", 0.5)]
    engine.pairs += [("N5", "S5", "review", 0.1), ("N5", "S6", "review", 0.3)]
    return steps.reconcile(steps.store("National", steps.NATIONAL).source, steps.store("Sweep", steps.SWEEP).source)


def skipping(client, reconciliation, times, **query):
    """The cases that come up."""
    cases, after = [], ()
    for _ in range(times):
        cases.append(client.get(steps.url("queue", reconciliation, *after, **query), follow=True).context["case"])
        after = (cases[-1].subject_id,)
    return " ".join(case.record.key for case in cases)


def test_the_most_doubtful_comes_first_and_skipping_goes_round(analyst, doubtful):
    assert skipping(analyst, doubtful, 3) == "N3 N5 N4"
    assert skipping(analyst, doubtful, 4, order="teach") == "N4 N5 N3 N4"


def test_filters_and_verdicts_keep_the_order(analyst, doubtful):
    assert skipping(analyst, doubtful, 3, order="teach", low=40) == "N4 N3 N4"
    steps.say(analyst, doubtful, "N4", "same", "S4")
    rows = analyst.get(steps.url("browse", doubtful, "left", "review", order="teach")).context["rows"]
    assert [row["case"].record.key for row in rows] == ["N5", "N3"]


def test_cases_from_before_this_order_take_their_usual_one(analyst, doubtful):
    Case.objects.update(teaching_rank=0)
    import_module("review.migrations.0004_teaching_order").follow_the_usual_order(apps, None)
    assert skipping(analyst, doubtful, 3, order="teach") == "N3 N5 N4"
