"""Where the marks of a training's charts go. Templates draw them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from review.scorers.outcome import MARGIN, PRECISION, Data, Outcome, Portrait, share

LEFT, RIGHT, TOP, BOTTOM = 56, 524, 12, 272  # of the plot, in a drawing of 540 by 316
STEPS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
MOST_TICKS = 6
LEAST_RADIUS, MOST_RADIUS = 3.0, 11.0


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    title: str


@dataclass(frozen=True)
class Axis:
    """Shares from `low` up to 1."""

    title: str
    low: float
    step: float
    start: int
    end: int

    @classmethod
    def over(cls, title: str, values: Iterable[float], start: int, end: int) -> Axis:
        span = max(1 - min(values), 4 * STEPS[0])
        step = next(step for step in STEPS if span / step <= MOST_TICKS)
        return cls(title, max(1 - step * math.ceil(span / step), 0), step, start, end)

    def at(self, value: float) -> float:
        within = (min(max(value, self.low), 1) - self.low) / (1 - self.low)
        return round(self.start + within * (self.end - self.start), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        values = (1 - n * self.step for n in range(round((1 - self.low) / self.step) + 1))
        return [(self.at(value), f"{abs(round(100 * value, 1)):g}%") for value in values]


@dataclass(frozen=True)
class Series:
    mark: str
    line: str
    dots: list[Dot]
    band: str = ""


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    series: list[Series]
    guide: tuple[float, float]  # the heights of a dashed line's ends
    guide_label: str
    description: str


def _line(x: Axis, y: Axis, points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x.at(across)},{y.at(up)}" for across, up in points)


def _in_words(portrait: Portrait) -> str:
    point = portrait.point
    if point["error"] >= 1:
        return f"{portrait.name}: no matches."
    figures = f"precision {share(point['precision'])}, recall {share(point['recall'])}"
    return f"{portrait.name}, matching from {point['match_at']:g}: {figures}."


def precision_and_recall(outcome: Outcome) -> Plot:
    """It zooms in on the corner where the thresholds that one might choose lie."""
    choices = [row for each in outcome.both for row in each.data["by_match_at"] if row["error"] < 1]
    curves = [row for each in outcome.both for row in each.data["curve"]]
    x = Axis.over("Recall", [0.95, *(row["recall"] for row in choices)], LEFT, RIGHT)
    lowest = min((row["precision"] - MARGIN * row["error"] for row in curves if row["recall"] >= x.low), default=1)
    y = Axis.over("Precision", [PRECISION - 0.01, max(lowest, 0)], BOTTOM, TOP)

    def series(portrait: Portrait) -> Series:
        point = portrait.point
        rows = [row for row in portrait.data["curve"] if row["recall"] >= x.low]
        rows = sorted([*rows, point] if point["error"] < 1 else rows, key=lambda row: row["match_at"])
        low, mid, high = (
            [(row["recall"], row["precision"] + way * MARGIN * row["error"]) for row in rows] for way in (-1, 0, 1)
        )
        dot = Dot(x.at(point["recall"]), y.at(point["precision"]), 5.5, _in_words(portrait))
        band = _line(x, y, [*low, *reversed(high)]) if portrait is outcome.new else ""
        return Series(portrait.mark, _line(x, y, mid), [dot] if point["error"] < 1 else [], band)

    description = " ".join(["Precision against recall.", *map(_in_words, outcome.both)])
    return Plot(x, y, [series(outcome.old), series(outcome.new)], (y.at(PRECISION),) * 2, "98%", description)


def calibration(outcome: Outcome) -> Plot:
    x, y = Axis.over("Probability given", [0], LEFT, RIGHT), Axis.over("Judged the same", [0], BOTTOM, TOP)
    most = max((band["pairs"] for each in outcome.both for band in each.data["calibration"]), default=1)

    def dot(portrait: Portrait, band: Data) -> Dot:
        radius = LEAST_RADIUS + (MOST_RADIUS - LEAST_RADIUS) * math.sqrt(band["pairs"] / most)
        title = f"{portrait.name}: of {band['pairs']:,} pairs at {band['said']:.0%}, {band['found']:.0%} were the same."
        return Dot(x.at(band["said"]), y.at(band["found"]), round(radius, 1), title)

    def series(portrait: Portrait) -> Series:
        bands = portrait.data["calibration"]
        line = _line(x, y, ((band["said"], band["found"]) for band in bands))
        return Series(portrait.mark, line, [dot(portrait, band) for band in bands])

    description = "The share of pairs judged the same, against the probability given. The table below has the numbers."
    return Plot(x, y, [series(outcome.old), series(outcome.new)], (BOTTOM, TOP), "", description)


class Bars(NamedTuple):
    label: str
    new: float
    old: float
    new_width: float
    old_width: float


def importance(outcome: Outcome) -> list[Bars]:
    """The weightiest factor first, without those that count in neither."""
    labels, (new, old) = outcome.training.report["labels"], (each.data["importance"] for each in outcome.both)
    pairs = {factor: (new.get(factor, 0), old.get(factor, 0)) for factor in new | old}
    most = max(map(max, pairs.values()), default=0)
    return [
        Bars(labels.get(factor, factor), one, other, round(100 * one / most, 1), round(100 * other / most, 1))
        for factor, (one, other) in sorted(pairs.items(), key=lambda pair: pair[1], reverse=True)
        if one or other
    ]
