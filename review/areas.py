"""One level of a list's areas at a time, each with the counts of all that lies within it."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass

from review import tallies
from review.models import Area, Round


@dataclass(frozen=True)
class Level:
    trail: list[Area]  # from the whole list down to the area that is shown
    parts: list[tuple[Area, Counter[str]]]
    counts: Counter[str]
    is_borrowed: bool  # the list names no areas, and has those of the other

    @property
    def area(self) -> Area:
        return self.trail[-1]


def level(round: Round, side: str, path: str) -> Level:
    """A path that this run does not have gives the whole list. A level with one name, such as a country, is passed."""
    names = path.split(Area.SEPARATOR)
    lineage = [Area.SEPARATOR.join(names[:depth]) for depth in range(len(names) + 1)]
    trail = list(round.areas.filter(side=side, path__in=lineage).order_by("depth"))
    area = trail[-1]
    while True:
        within = round.areas.filter(number__range=(area.number, area.last), depth=area.depth + 1)
        parts = list(within.select_related("assignee").order_by("number"))
        if len(parts) != 1 or parts[0].number == parts[0].last:
            break
        area = parts[0]

    starts = [part.number for part in parts]
    sums: list[Counter[str]] = [Counter() for _ in parts]
    total: Counter[str] = Counter()
    for bucket, counts in tallies.read(round, "area", side).items():
        if area.number <= int(bucket) <= area.last:
            total.update(counts)
            if parts:
                sums[bisect_right(starts, int(bucket)) - 1].update(counts)
    has_own = not set(round.run.pack.fields_of("area")).isdisjoint(round.sides[side].fields)
    return Level(trail, list(zip(parts, sums, strict=True)), total, trail[0].last > trail[0].number and not has_own)
