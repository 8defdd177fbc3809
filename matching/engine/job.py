"""What goes into the engine and what comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np
import polars as pl
from numpy.typing import NDArray

from packs.errors import InputError
from packs.lexicon import Lexicon
from packs.pack import Pack

ENGINE_VERSION = "1"

STAGES = {
    "names": "Reading the records",
    "candidates": "Finding candidates",
    "evidence": "Comparing pairs",
    "weights": "Fitting to these lists",
    "decisions": "Deciding",
}

Progress = Callable[[str, float], None]
"""Told a key of STAGES and the share of that stage that is done. It may raise, which stops the run."""

Context = dict[str, Any]
"""What fitting learned about the lists, as plain JSON: weights, aliases, affixes."""


class Encoder(Protocol):
    """A sentence encoder, such as `matching.encoders` loads."""

    @property
    def digest(self) -> str: ...

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of length 1 for each text."""


@dataclass(frozen=True)
class Settings:
    match_at: float = 0.85
    review_at: float | None = None  # None leaves it to the pack
    veto_km: float = 10.0
    one_to_one: bool | None = None  # None leaves it to the pack

    def __post_init__(self) -> None:
        if not 0 < (self.match_at if self.review_at is None else self.review_at) <= self.match_at <= 1:
            raise InputError(
                "The thresholds must lie between 0 and 1, and that for a review not above that for a match."
            )
        if not 0 < self.veto_km < float("inf"):
            raise InputError("The veto distance must be a number of kilometres above 0.")

    def for_pack(self, pack: Pack) -> Settings:
        return replace(self, review_at=self.review_at or min(pack.review_at, self.match_at))


@dataclass(frozen=True)
class Verdicts:
    """People's answers, by the records' positions in the lists. In one list, both positions are in that list."""

    same: tuple[tuple[int, int], ...] = ()
    different: tuple[tuple[int, int], ...] = ()
    left_alone: tuple[int, ...] = ()  # left records that have no counterpart
    right_alone: tuple[int, ...] = ()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Verdicts:
        """From the JSON of their `vars`."""
        same, different = (tuple((x, y) for x, y in data.get(key, ())) for key in ("same", "different"))
        return cls(same, different, tuple(data.get("left_alone", ())), tuple(data.get("right_alone", ())))


@dataclass(frozen=True)
class Job:
    """A list is a frame with an `id` column and any of the pack's fields. An empty cell is null."""

    pack: Pack
    lexicon: Lexicon
    left: pl.DataFrame
    right: pl.DataFrame | None = None  # None looks for duplicates within the left list
    settings: Settings = field(default_factory=Settings)
    verdicts: Verdicts = field(default_factory=Verdicts)
    counts: pl.DataFrame | None = None  # word counts in place of the pack's
    weights: dict[str, Any] | None = None  # starting weights in place of the pack's
    similarities: dict[str, Any] = field(default_factory=dict)  # a user's own kinds of `Similarity`, by name
    encoder: Encoder | None = None
    scorer: dict[str, Any] | None = None  # one that was learned earlier, as `Scorer.as_data` gives it
    lessons: Verdicts | None = None  # the verdicts from which this run is to learn a scorer of its own

    @property
    def one_to_one(self) -> bool:
        chosen = self.settings.one_to_one
        return self.right is not None and (self.pack.one_to_one if chosen is None else chosen)


@dataclass(frozen=True)
class Result:
    """The matches, the reviews and each record's best few rejected candidates.

    `pairs` has the columns:
      left, right   the records' positions in the job's lists
      decision      match, review or no_match
      reason        a key of `reasons.REASONS`
      probability   given all competing pairs
      channels      the channels that found the pair, separated by commas
      evidence      a struct of numbers, in which null means missing; `explain` turns it into sentences

    Within one list each pair stands once, and the matches connect exactly the entities.
    """

    pairs: pl.DataFrame
    context: Context
