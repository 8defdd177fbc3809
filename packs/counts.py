"""Word and phrase counts, as `arche-site count-words` writes them."""

from pathlib import Path

import polars as pl

from packs.errors import InputError

FILE = "word_counts.parquet"
COLUMNS = ["text", "count", "sound"]


def read_counts(path: Path) -> pl.DataFrame:
    try:
        return pl.read_parquet(path.read_bytes(), columns=COLUMNS)
    except pl.exceptions.PolarsError:
        raise InputError(f"{path.name} is not a file of word counts. Make one with arche-site count-words.") from None


def no_counts() -> pl.DataFrame:
    return pl.DataFrame(schema=dict(zip(COLUMNS, (pl.String, pl.UInt32, pl.String), strict=True)))


def write_counts(counts: pl.DataFrame, path: Path) -> None:
    counts.select(COLUMNS).write_parquet(path, compression_level=19)
