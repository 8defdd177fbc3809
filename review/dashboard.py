"""The dashboard's charts as geometry, from the tallies alone."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from review import maps, tallies
from review.models import Area, Round, State

SHADES = 4
PLOT_HEIGHT, BAND_WIDTH = 130, 22


@dataclass(frozen=True)
class Segment:
    mark: str
    count: int
    start: int


def stacked(counts: Counter[str], marks: Sequence[str]) -> list[Segment]:
    return [
        Segment(mark, counts[mark], sum(counts[each] for each in marks[:index])) for index, mark in enumerate(marks)
    ]


@dataclass(frozen=True)
class Bar:
    """Of one area or person."""

    key: str
    label: str
    counts: Counter[str]
    has_parts: bool = False

    @classmethod
    def of(cls, area: Area) -> Bar:
        return cls(area.path, str(area), Counter(area.counts), area.last > area.number)

    @property
    def records(self) -> int:
        return sum(self.counts[state] for state in State.values)

    @property
    def cases(self) -> int:
        return self.counts[tallies.DONE] + self.counts[tallies.UNSURE] + self.counts[tallies.OPEN]

    @property
    def coverage(self) -> list[Segment]:
        return stacked(self.counts, State.values)

    @property
    def progress(self) -> list[Segment]:
        return stacked(self.counts, [tallies.DONE, tallies.UNSURE, tallies.OPEN])


def reasons(round: Round, side: str, mark: str) -> list[tuple[str, str, int]]:
    """Each reason with its words and its number of cases, the most frequent first."""
    from review.sheet import reason_label

    counts = tallies.read(round, "reason", side)
    found = [(reason, reason_label(reason), marks[mark]) for reason, marks in counts.items() if reason and marks[mark]]
    return sorted(found, key=lambda row: (-row[2], row[1]))


@dataclass(frozen=True)
class Column:
    low: int  # in per cent
    high: int
    x: int
    parts: list[tuple[str, int, float, float]]  # the state, its cases, and where its bar starts and how tall it is

    @property
    def total(self) -> str:
        """Short enough to stand above its bar."""
        total = sum(part[1] for part in self.parts)
        return str(total) if total < 1000 else f"{total / 1000:.{int(total < 9950)}f}k"


def probabilities(round: Round, side: str) -> list[Column]:
    """Heights go by the square root, or the column of near certain matches would flatten the rest."""
    bands = tallies.read(round, "band", side)
    tallest = max((counts.total() for counts in bands.values()), default=0)
    columns = []
    for band in range(tallies.BANDS if tallest else 0):
        counts = bands.get(str(band), Counter())
        unit = PLOT_HEIGHT * math.sqrt(counts.total() / tallest) / max(counts.total(), 1)
        parts = [
            (part.mark, part.count, PLOT_HEIGHT - unit * (part.start + part.count), unit * part.count)
            for part in stacked(counts, [State.MATCHED.value, State.REVIEW.value])
            if part.count
        ]
        columns.append(Column(100 * band // tallies.BANDS, 100 * (band + 1) // tallies.BANDS, band * BAND_WIDTH, parts))
    return columns


@dataclass(frozen=True)
class Unmatched:
    grid: maps.Grid
    shades: list[tuple[int, str, str]]  # the number, its legend, and the outline of its squares
    scale: maps.Scale
    square_size: str
    shown: int


def unmatched(round: Round, side: str) -> Unmatched | None:
    """Every square that holds a record, shaded by how many of those have no counterpart."""
    squares = {int(square): counts[State.ALONE] for square, counts in tallies.read(round, "square", side).items()}
    if not (round.grid and squares):
        return None
    grid = maps.Grid(**round.grid)
    most = max(squares.values())
    limits = sorted({0, most, *(math.ceil(most ** (shade / SHADES)) for shade in range(1, SHADES))})
    shades = []
    for index, (below, limit) in enumerate(zip([-1, *limits], limits, strict=False)):
        corners = (divmod(square, grid.columns) for square, alone in squares.items() if below < alone <= limit)
        outline = "".join(f"M{column} {row}h.9v.9h-.9z" for row, column in corners)
        shades.append((index, f"{limit:,}" if limit == below + 1 else f"{below + 1:,}–{limit:,}", outline))
    km = grid.height * maps.KM_PER_DEGREE
    return Unmatched(grid, shades, maps.Scale.within(grid.columns / 4, km), maps.in_words(km), sum(squares.values()))
