"""Which records of a new upload are the subjects of an earlier one.

A verdict must never pass to another facility, so anything ambiguous becomes a new subject and is asked again.
"""

from collections.abc import Iterable

import polars as pl

from packs.pack import Pack

POINT_DECIMALS = 4  # about 10 m, so that a point saved with fewer digits is the same point


def carry_over(pack: Pack, records: pl.DataFrame, earlier: Iterable[pl.DataFrame]) -> pl.Series:
    """Each record's subject, or null. `earlier` are the source's lists, newest first, with a `subject` column."""
    new = records.with_row_index("position").with_columns(subject=pl.lit(None, pl.Int64))
    for old in earlier:
        for keys in _ways_to_tell(pack, new, old):
            found = _unique(new, keys).filter(pl.col("subject").is_null()).drop("subject")
            unclaimed = _unique(old, keys).join(new.select("subject"), on="subject", how="anti")
            found = found.join(unclaimed, on="fingerprint").select("position", "subject")
            new = new.update(found, on="position")
        if not new["subject"].has_nulls():
            break
    return new.sort("position")["subject"]


def _ways_to_tell(pack: Pack, new: pl.DataFrame, old: pl.DataFrame) -> list[list[pl.Expr]]:
    """The identifying fields with the id, if it can be trusted, and then without it."""
    names = [field.name for field in pack.fields if field.identifying and field.name in new and field.name in old]
    fields = [_comparable(name, new[name].dtype.is_numeric()) for name in names]
    if not fields:
        return []
    return [[pl.col("id"), *fields], fields] if _has_real_ids(new) and _has_real_ids(old) else [fields]


def _comparable(name: str, is_number: bool) -> pl.Expr:
    if is_number:
        return pl.col(name).round(POINT_DECIMALS).cast(pl.String)
    return pl.col(name).str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars()


def _has_real_ids(records: pl.DataFrame) -> bool:
    """Ids that count up without a gap may be row numbers, which the next export deals out afresh."""
    number = pl.col("id").str.extract(r"(\d+)\D*$").cast(pl.Int64, strict=False)
    return not records.select((number.sort().diff().drop_nulls() == 1).all() & number.is_not_null().all()).item()


def _unique(records: pl.DataFrame, keys: list[pl.Expr]) -> pl.DataFrame:
    fingerprint = pl.concat_str([key.fill_null("") for key in keys], separator="\x1f")
    return records.with_columns(fingerprint=fingerprint).filter(pl.col("fingerprint").is_unique())
