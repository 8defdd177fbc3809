"""The tree of a list's areas. Each keeps the counts of all that lies within it, so a page reads only those it shows."""

import json
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, QuerySet

from matching import bulk
from matching.work import Attempt
from review import scope, tallies
from review.models import Area, Round


class Node(NamedTuple):
    side: str
    number: int
    last: int
    depth: int
    path: str


@dataclass(frozen=True)
class Level:
    trail: list[Area]  # from the whole list down to the area that is shown
    parts: QuerySet[Area]
    size: int  # the number of parts
    is_borrowed: bool  # the list names no areas, and has those of the other

    @property
    def area(self) -> Area:
        return self.trail[-1]

    def choices(self) -> list[tuple[str, str]]:
        """The path and the name of every part."""
        return [(path, Area.name_in(path)) for path in self.parts.values_list("path", flat=True)]


def level(round: Round, side: str, path: str) -> Level:
    """A path that this run does not have gives the whole list. A level with one name, such as a country, is passed."""
    names = path.split(Area.SEPARATOR)
    lineage = [Area.SEPARATOR.join(names[:depth]) for depth in range(len(names) + 1)]
    trail = list(round.areas.filter(side=side, depth__lte=Area.depth_of(path), path__in=lineage).order_by("depth"))
    area = trail[-1]
    while True:
        parts = round.areas.filter(number__range=(area.number, area.last), depth=area.depth + 1).order_by("number")
        if (size := parts.count()) != 1 or area.last == area.number + 1:
            break
        area = parts.get()
    has_own = not set(round.run.pack.fields_of("area")).isdisjoint(round.sides[side].fields)
    return Level(trail, parts.select_related("assignee"), size, trail[0].last > trail[0].number and not has_own)


class _Sums:
    """Counts by the number of the narrowest area, added up for any wider one."""

    def __init__(self, groups: Iterable[tuple[int, str, str, bool, bool, int]]) -> None:
        self._own: dict[int, Counter[str]] = defaultdict(Counter)
        for area, state, reason, is_open, was_open, cases in groups:
            for mark in tallies.marks(state, reason, is_open, was_open):
                self._own[area][mark] += cases
        self.numbers = sorted(number for number, counts in self._own.items() if any(counts.values()))

    def within(self, area: Area | Node) -> Counter[str]:
        total: Counter[str] = Counter()
        for number in self.numbers[bisect_left(self.numbers, area.number) : bisect_right(self.numbers, area.last)]:
            total.update(self._own[number])
        return total


def store(round: Round, nodes: Sequence[Node], attempt: Attempt) -> None:
    """With the counts of the round's cases, which are stored already."""
    sums = _Sums(round.cases.values_list("area", "state", "reason", "is_open", "was_open").annotate(cases=Count("*")))

    def rows() -> Iterator[tuple[object, ...]]:
        trail: list[int] = []
        for node in nodes:
            trail[node.depth :] = [node.number]
            yield round.pk, *node, json.dumps(trail[:-1]), json.dumps(sums.within(node))

    bulk.insert(Area, ["round_id", *Node._fields, "wider", "counts"], rows(), attempt)


def move(round: Round, before: Iterable[tallies.Counted], after: Iterable[tallies.Counted]) -> None:
    """For cases that have changed. The caller holds the lock on the sources."""
    signed = ((case, sign) for cases, sign in ((before, -1), (after, 1)) for case in cases)
    sums = _Sums((case.area, case.state, case.reason, case.is_open, case.was_open, sign) for case, sign in signed)
    own = list(_numbered(round, sums.numbers))
    wider = _numbered(round, {number for area in own for number in area.wider}.difference(sums.numbers))
    changed = [*own, *wider]
    for area in changed:
        area.counts = Counter(area.counts) + sums.within(area)
    Area.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=["counts"])


def _numbered(round: Round, numbers: Collection[int]) -> Iterable[Area]:
    if len(numbers) <= scope.MOST_IDS:
        return round.areas.filter(number__in=numbers)
    wanted = set(numbers)
    return (area for area in round.areas.all() if area.number in wanted)
