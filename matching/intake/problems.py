"""What is wrong with a row."""

import polars as pl

from matching.engine.points import stray_points
from matching.intake.report import Check, Kind
from matching.intake.targets import ID, point_fields
from packs.pack import Pack

SAME_SPOT_DECIMALS = 3  # about 100 m


def say(where: pl.Series, sentence: str) -> pl.Series:
    return pl.select(pl.when(where).then(pl.lit(sentence))).to_series()


def missing_fields(records: pl.DataFrame, pack: Pack) -> list[Check]:
    return [
        (Kind.MISSING_VALUE, say(records[field.name].is_null(), f"The {field.label.lower()} is missing."))
        for field in pack.fields
        if field.required and records[field.name].has_nulls()
    ]


def bad_ids(records: pl.DataFrame, given: pl.Series) -> list[Check]:
    checks = []
    if given.has_nulls():
        checks.append((Kind.MISSING_ID, say(given.is_null(), "The id is missing, so the row number stands for it.")))
    if records[ID].n_unique() < records.height:
        first, last = pl.col("row").first().over(ID), pl.col("row").last().over(ID)
        other = pl.when(pl.col("row") == first).then(last).otherwise(first)
        sentence = pl.format("The id {} is also on row {}.", pl.col(ID).str.slice(0, 60), other)
        checks.append((Kind.REPEATED_ID, records.select(pl.when(first != last).then(sentence)).to_series()))
    return checks


def between_rows(records: pl.DataFrame, pack: Pack) -> list[Check]:
    checks = [(Kind.DUPLICATE, _likely_duplicates(records, pack))] if pack.label in records.columns else []
    point = point_fields(pack)
    if point and point[0] in records.columns:
        checks += [(Kind.STRAY_POINT, check) for check in _strays(records, point, pack)]
    return checks


def _strays(records: pl.DataFrame, point: tuple[str, str], pack: Pack) -> list[pl.Series]:
    """The point is kept, because the area may be what is wrong. Matching does not rely on it."""
    levels = [name for name in pack.fields_of("area") if pack.field(name).identifying and name in records.columns]
    area = pl.repeat(-1, pl.len())
    if levels:
        area = pl.when(pl.any_horizontal(pl.col(levels).is_not_null())).then(pl.col("row").first().over(levels))
    areas = records.select(area.fill_null(-1)).to_series().to_numpy()
    stray, swapped = stray_points(records[point[0]].to_numpy(), records[point[1]].to_numpy(), areas)
    return [
        say(pl.Series(stray & ~swapped), "The point lies far from the others of its area."),
        say(pl.Series(swapped), "The point lies far from the others, but would fit with its two numbers swapped."),
    ]


def _likely_duplicates(records: pl.DataFrame, pack: Pack) -> pl.Series:
    """Rows that agree with an earlier one in all that identifies them, but for case, punctuation and their codes."""
    keys = [
        pl.col(field.name).round(SAME_SPOT_DECIMALS)
        if records.schema[field.name] == pl.Float64
        else pl.col(field.name).str.to_lowercase().str.replace_all(r"\W+", "")
        for field in pack.fields
        if field.name in records.columns
        and (field.name == pack.label or field.kind in ("area", "text") or (field.identifying and field.kind != "code"))
    ]
    first = records.with_columns(keys).select(pl.col("row").first().over([key.meta.output_name() for key in keys]))
    earlier = pl.lit(first.to_series())
    repeated = (pl.col("row") != earlier) & pl.col(pack.label).is_not_null()
    return records.select(pl.when(repeated).then(pl.format("It may be a duplicate of row {}.", earlier))).to_series()
