"""Two overlapping lists of one country's facilities."""

from typing import NamedTuple

import numpy as np
import polars as pl

from matching.intake.limits import MAX_ROWS
from matching.synthetic.country import facilities
from matching.synthetic.damage import careful, careless
from packs.errors import InputError

COLUMNS = ("id", "name", "type", "admin1", "admin2", "admin3", "latitude", "longitude")


class Generated(NamedTuple):
    left: pl.DataFrame
    right: pl.DataFrame
    truth: pl.DataFrame  # left_id and right_id of every true pair


def generate(size: int, seed: int = 0, overlap: float = 0.7) -> Generated:
    """Each list has `size` records, of which the share `overlap` have a counterpart in the other."""
    if not 1 <= size < MAX_ROWS:
        raise InputError(f"The size is a number of records from 1 to {MAX_ROWS - 1:,}, not {size:,}.")
    if not 0 <= overlap <= 1:
        raise InputError(f"The overlap is a share from 0 to 1, not {overlap}.")
    if seed < 0:
        raise InputError(f"The seed is a whole number from 0 up, not {seed}.")
    rng = np.random.default_rng(seed)
    count = 2 * size - round(size * overlap)
    places = facilities(rng, count).with_row_index("facility")
    order = rng.permutation(count)
    left = _numbered(careful(places[order[:size]], rng), "L")
    right = _numbered(careless(places[rng.permutation(order[-size:])], rng), "R")
    truth = left.select("facility", left_id="id").join(
        right.select("facility", right_id="id"), on="facility", maintain_order="left"
    )
    return Generated(left.select(COLUMNS), right.select(COLUMNS), truth.drop("facility"))


def _numbered(records: pl.DataFrame, prefix: str) -> pl.DataFrame:
    return records.with_columns(id=prefix + pl.int_range(1, pl.len() + 1).cast(pl.String))
