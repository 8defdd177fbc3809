"""What every kind of comparison does."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from matching.engine.arrays import Evidence as Evidence
from matching.engine.arrays import Floats, Ints, Pairs, dense, join_keys
from matching.engine.job import Context
from matching.engine.marking import Word
from matching.engine.names import Names
from matching.engine.scene import Scene
from matching.engine.weights import Curve
from packs.pack import Pack

Spec = Mapping[str, Any]
"""A comparison as the pack declares it: its `kind`, and that kind's options."""


def crowd_in(sizes: tuple[int, int]) -> float:
    """A pair's `crowd` before anything is known of it."""
    return float(np.log(np.maximum(sizes, 1)).mean())


@dataclass
class Batch:
    """Some pairs, on their way through the pack's comparisons in order."""

    a: Ints
    b: Ints
    forms: Pairs  # the forms of the two names that agree best
    crowd: Floats  # the log of how many records, by what is known so far, could as well be the counterpart
    evidence: Evidence = field(default_factory=dict)


@dataclass(frozen=True)
class Shown:
    """One pair, as it is put into words. `rows` has the two records' rows in `names`."""

    pack: Pack
    context: Context
    records: dict[str, Mapping[str, Any]]  # by side
    evidence: Mapping[str, float | None]
    names: Names
    rows: dict[str, int]
    words: dict[str, list[Word]]

    def values(self, name: str) -> tuple[Any, Any]:
        return self.records["left"].get(name), self.records["right"].get(name)


@dataclass(frozen=True)
class Factor:
    """What one line of evidence says."""

    key: str
    label: str
    sentence: str
    missing: bool = False


class Comparison:
    """Made once for a run, which is when it fits itself to the lists. After that it is only read."""

    def __init__(self, spec: Spec, scene: Scene) -> None:
        self.spec, self.scene = spec, scene

    @staticmethod
    def prepare(scene: Scene) -> None:
        """Make the parts of the scene that it shares with others, before they are set up side by side."""
        scene.prepare()

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        """The searches for candidates that this comparison offers."""
        return {}

    def compare(self, batch: Batch) -> None:
        """Add this comparison's terms to the batch's evidence."""
        raise NotImplementedError

    def reconsider(self, a: Ints, b: Ints, probability: Floats) -> Evidence:
        """Terms that need a first idea of which pairs are twins."""
        return {}

    def vouches(self, evidence: Evidence) -> Floats | None:
        """From 0 to 1, how far each pair may teach the run. Mere neighbours could talk it into seeing twins."""
        return None

    def likeness(self) -> Ints | None:
        """By record, a number that a record entered twice has both times."""
        return None

    def default_curves(self) -> dict[str, Curve]:
        """Starting weights, for where the pack gives none."""
        return {}

    def terms(self) -> dict[str, list[str]]:
        """For each factor, which is one line on a page, the terms whose weights it sums."""
        raise NotImplementedError

    def curves(self) -> dict[str, str]:
        """The terms that are weighed by a curve of another name."""
        return {}

    def learned(self, evidence: Evidence, probability: Floats) -> Context:
        """What this comparison found out about the lists, for the run's context."""
        return {}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        raise NotImplementedError


def habit(x: Ints, y: Ints, probability: Floats, smoothing: float) -> Floats:
    """For pairs with the labels x and y, the log of how much more often than by chance twins have those two.

    A pair is no evidence for itself.
    """
    seen, with_x, with_y = (np.bincount(key, probability)[key] - probability for key in (dense(join_keys(x, y)), x, y))
    return np.log((seen + smoothing) / (with_x * with_y / (probability.sum() + 1) + smoothing))


def quoted(texts: list[str]) -> str:
    marked = [f"“{text}”" for text in dict.fromkeys(texts)]
    return " and ".join([", ".join(marked[:-1]), marked[-1]] if len(marked) > 1 else marked)


def lacking(what: str, left: Any, right: Any) -> str:
    if left is None and right is None:
        return f"Neither record has {what}."
    return f"Only the {'right' if left is None else 'left'} record has {what}."
