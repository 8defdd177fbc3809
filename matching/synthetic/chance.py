"""Seeded draws, a whole column at a time."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray


class Chance:
    def __init__(self, rng: np.random.Generator, size: int) -> None:
        self.rng = rng
        self.size = size

    def of(self, share: float) -> pl.Expr:
        """True for about this share of the rows."""
        return pl.lit(pl.Series(self.rng.random(self.size) < share))

    def index(self, weights: NDArray[np.float64]) -> NDArray[np.int64]:
        return self.rng.choice(len(weights), self.size, p=weights / weights.sum())

    def pick(self, options: Sequence[str] | pl.Series, skew: float = 0) -> pl.Series:
        """With a skew of 1, the options' frequencies follow Zipf's law."""
        return pl.Series(options).gather(self.index(np.arange(1.0, len(options) + 1) ** -skew))

    def sometimes(self, share: float, changed: pl.Expr | pl.Series | None, column: str) -> pl.Expr:
        return pl.when(self.of(share)).then(changed).otherwise(pl.col(column)).alias(column)
