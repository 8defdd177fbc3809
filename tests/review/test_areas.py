"""Each area keeps the counts of the cases within it."""

from collections import Counter
from importlib import import_module

import pytest
from django.apps import apps

from review import scope, tallies, team
from review.models import Tally
from tests import steps


def marks_of(case):
    return tallies.marks(case.state, case.reason, case.is_open, case.was_open)


def stored(round):
    return {(area.side, area.path): area.counts for area in round.areas.all()}


def counted(round):
    return {
        (area.side, area.path): Counter(
            mark for case in round.cases.filter(area__range=(area.number, area.last)) for mark in marks_of(case)
        )
        for area in round.areas.all()
    }


@pytest.mark.parametrize("most_ids", [1, scope.MOST_IDS])
def test_verdicts_and_their_undoing_reach_every_wider_area(analyst, regional, monkeypatch, most_ids):
    monkeypatch.setattr(scope, "MOST_IDS", most_ids)
    round = steps.current(regional)
    assert stored(round) == counted(round)
    assert stored(round)["left", "Kano"] == {"matched": 2, "review": 2, "open": 2}
    steps.say(analyst, regional, "N3", "same", "S3")
    steps.say(analyst, regional, "N5", "unsure", "S5")
    steps.say(analyst, regional, "N4", "none")
    assert stored(round) == counted(round)
    assert stored(round)["left", "Kano"] == {"matched": 3, "review": 1, "done": 1, "unsure": 1}
    steps.undo(analyst, regional)
    assert stored(round) == counted(round)


def test_a_workload_leaves_out_what_was_handed_on_within_it(analyst, second_analyst, regional):
    round = steps.current(regional)
    team.assign(round, ["", "Kano › Gaya"], analyst.user)
    team.assign(round, ["Kano"], second_analyst.user)
    assert dict(team.workloads(round)) == {
        "analyst": {"matched": 1, "review": 2, "open": 2, "alone": 1},
        "second-analyst": {"matched": 1, "review": 1, "open": 1},
    }


def test_the_upgrade_takes_the_counts_from_the_tallies(analyst, regional):
    round = steps.current(regional)
    team.assign(round, ["Kano"], analyst.user)
    before, loads = stored(round), team.workloads(round)
    old = Counter((case.side, case.area, mark) for case in round.cases.all() for mark in marks_of(case))
    for (side, area, mark), count in old.items():
        Tally.objects.create(round=round, chart="area", side=side, bucket=area, mark=mark, count=count)
    round.areas.update(wider=[], counts={}, is_assigned=False)
    import_module("review.migrations.0005_counts_of_areas").move_the_counts(apps, None)
    assert (stored(round), team.workloads(round)) == (before, loads)
    assert not round.tallies.filter(chart="area").exists()
    steps.say(analyst, regional, "N3", "same", "S3")
    assert stored(round) == counted(round)
