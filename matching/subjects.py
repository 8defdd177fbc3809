"""Which records of a new upload are the subjects of an earlier one.

A verdict must never pass to another facility, so anything ambiguous becomes a new subject and is asked again.
"""

from collections.abc import Iterable
from copy import copy
from itertools import tee

import polars as pl
from rapidfuzz import fuzz

from packs.pack import Pack

POINT_DECIMALS = 4  # about 10 m, so that a point saved with fewer digits is the same point
MOST_TWINS = 5  # of more rows that nothing tells apart, none is taken for an earlier one
RESPELT = 80  # the least similarity, of 100, at which a label alone suggests the same record
GIVEN_ID = pl.when(pl.col("id") != pl.col("row").cast(pl.String)).then("id")  # the row stands in for a missing one


def carry_over(pack: Pack, records: pl.DataFrame, earlier: Iterable[pl.DataFrame]) -> pl.Series:
    """Each record's subject, or null. `earlier` are the source's lists, newest first, with `subject` and `row`."""
    new = records.with_row_index("position").with_columns(subject=pl.lit(None, pl.Int64))
    [lists] = tee(earlier, 1)  # each is loaded once, and only when it is needed
    for old in copy(lists):
        unchecked = [name for name in _identifying(pack, new, new) if name not in old]
        for keys in _ways_to_tell(pack, new, old):
            found = _unique(new, keys).filter(pl.col("subject").is_null()).drop("subject")
            unclaimed = _unique(old, keys).join(new.select("subject"), on="subject", how="anti")
            found = found.join(unclaimed.select("fingerprint", "subject"), on="fingerprint")
            for other in copy(lists) if unchecked and found.height else ():
                found = _uncontradicted(found, other, unchecked)
            new = new.update(found.select("position", "subject"), on="position")
        if not new["subject"].has_nulls():
            break
    return new.sort("position")["subject"]


def _uncontradicted(found: pl.DataFrame, other: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    """Without the records whose subject has another value for one of these fields in the other list."""
    for name in (name for name in names if name in other):
        value = _comparable(name, found[name].dtype.is_numeric())
        both = found.select("subject", now=value).join(other.select("subject", then=value), on="subject")
        found = found.join(both.filter(pl.col("now") != pl.col("then")), on="subject", how="anti")
    return found


def successors(pack: Pack, new: pl.DataFrame, old: pl.DataFrame) -> list[tuple[int, int]]:
    """Subjects that left a source's list, each with one that arrived and may be the same thing, changed.

    This only tells a person where to look again, so it may guess. Both lists have `subject` and `row`.
    """
    fields = _identifying(pack, new, old)
    if pack.label not in fields:
        return []
    label, others = fields[pack.label], [key for name, key in fields.items() if name != pack.label]
    pinning = [name for name in fields if pack.field(name).kind in ("latitude", "code")]
    gone, arrived = old.join(new, on="subject", how="anti"), new.join(old, on="subject", how="anti")
    found: list[tuple[int, int]] = []

    def take(pairs: pl.DataFrame) -> None:
        nonlocal gone, arrived
        found.extend(pairs.select("subject", "subject_right").sort("subject", "subject_right").rows())
        gone = gone.join(pairs, on="subject", how="anti")
        arrived = arrived.join(pairs, left_on="subject", right_on="subject_right", how="anti")

    def agreeing(keys: list[pl.Expr], most: int = 1) -> pl.DataFrame:
        return _unique(gone, keys, most).join(_unique(arrived, keys, most), on="fingerprint")

    if _has_real_ids(new) and _has_real_ids(old):
        take(agreeing([GIVEN_ID]).filter(GIVEN_ID.is_not_null()))
    take(agreeing([label, *others], MOST_TWINS))
    take(agreeing([label, *(key for name, key in fields.items() if pack.field(name).kind == "area")]))
    take(agreeing([label]))
    if pinning:
        take(agreeing(others).filter(pl.any_horizontal(pl.col(pinning).is_not_null())))
    for keys in ([pl.col("id")], [pl.lit(""), *others]):
        pairs = agreeing(keys, MOST_TWINS)
        labels = pairs.select(pl.col(pack.label, f"{pack.label}_right").fill_null("").str.to_lowercase()).rows()
        take(pairs.filter(pl.Series([fuzz.token_set_ratio(*both) >= RESPELT for both in labels], dtype=pl.Boolean)))
    return found


def _identifying(pack: Pack, new: pl.DataFrame, old: pl.DataFrame) -> dict[str, pl.Expr]:
    # Every level of area counts: the ward may be all that tells one "Health Post" from the next.
    names = [f.name for f in pack.fields if (f.identifying or f.kind == "area") and f.name in new and f.name in old]
    return {name: _comparable(name, new[name].dtype.is_numeric()) for name in names}


def _ways_to_tell(pack: Pack, new: pl.DataFrame, old: pl.DataFrame) -> list[list[pl.Expr]]:
    """The identifying fields with the id, if it can be trusted, and then without it."""
    fields = list(_identifying(pack, new, old).values())
    if not fields:
        return []
    return [[GIVEN_ID, *fields], fields] if _has_real_ids(new) and _has_real_ids(old) else [fields]


def _comparable(name: str, is_number: bool) -> pl.Expr:
    if is_number:
        return pl.col(name).round(POINT_DECIMALS).cast(pl.String)
    return pl.col(name).str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars()


def _has_real_ids(records: pl.DataFrame) -> bool:
    """Ids that count up without a gap may be row numbers, which the next export deals out afresh."""
    number = pl.col("id").str.extract(r"(\d+)\D*$").cast(pl.Int64, strict=False)
    has_no_gap = (number.sort().diff().drop_nulls() == 1).all()
    follows_the_rows = (number - pl.col("row")).n_unique() == 1  # an empty row leaves a gap in both
    counts_up = (has_no_gap | follows_the_rows) & number.is_not_null().all()
    return not any(some.select(counts_up).item() for some in (records, records.filter(GIVEN_ID.is_not_null())))


def _unique(records: pl.DataFrame, keys: list[pl.Expr], most: int = 1) -> pl.DataFrame:
    fingerprint = pl.concat_str([key.fill_null("") for key in keys], separator="\x1f")
    return records.with_columns(fingerprint=fingerprint).filter(pl.len().over("fingerprint") <= most)
