"""Place names in a language that does not exist."""

import numpy as np
import polars as pl

from matching.synthetic.chance import Chance

ONSETS = "k m b n g l t s d r w y z ch j f p h ny mb sh nd kw ng gw v ts gb"
SYLLABLES = [onset + vowel for onset in ONSETS.split() for vowel in "aiuoe"]
OPENINGS = ["a", "o", "i", "u", "e"]
ENDINGS = ["n", "r", "m", "wa", "ni", "la", "i", "s"]
RECURRING_NAMES = 400
LEADING_WORDS = 12  # like "New" or "Saint": a few words that begin many names


def made_up_words(rng: np.random.Generator, count: int, short: float = 0.15) -> pl.Series:
    """`short` is the share that has two syllables in place of three."""
    chance = Chance(rng, count)
    parts = [
        pl.when(chance.of(0.12)).then(chance.pick(OPENINGS)),
        chance.pick(SYLLABLES, 0.4),
        chance.pick(SYLLABLES, 0.3),
        pl.when(chance.of(1 - short)).then(chance.pick(SYLLABLES, 0.3)),
        pl.when(chance.of(0.3)).then(chance.pick(ENDINGS)),
    ]
    return pl.select(pl.concat_str(parts, ignore_nulls=True).str.to_titlecase()).to_series()


def distinct_words(rng: np.random.Generator, count: int) -> pl.Series:
    words = made_up_words(rng, 2 * count + 10).unique(maintain_order=True)
    return words.head(count)


def village_names(rng: np.random.Generator, count: int) -> pl.Series:
    """Most are rare, some recur all over the country, and a quarter have two words."""
    chance = Chance(rng, count)
    recurring = made_up_words(rng, RECURRING_NAMES + count // 50, short=0.7)
    leading = made_up_words(rng, LEADING_WORDS, short=1)
    parts = [
        pl.when(chance.of(0.14)).then(chance.pick(leading, 1)),
        pl.when(chance.of(0.2)).then(chance.pick(recurring, 0.8)).otherwise(made_up_words(rng, count)),
        pl.when(chance.of(0.12)).then(chance.pick(recurring, 0.6)),
    ]
    return pl.select(pl.concat_str(parts, separator=" ", ignore_nulls=True)).to_series()
