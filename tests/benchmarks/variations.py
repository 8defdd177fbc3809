"""The same cases, changed in the ways in which other people's lists differ from them."""

from dataclasses import replace

import numpy as np
import polars as pl

from matching.engine.evaluation import Truth
from matching.engine.rules import rules_of
from packs.lexicon import shipped_lexicon
from tests.benchmarks.cases import AREAS, PACK, POINT, Case

LATIN = "abcdefghijklmnopqrstuvwxyz"
# Consonants change places with consonants and vowels with vowels, so no word is one that the pack knows.
CYRILLIC = "ожрмугвдектсблипфнцхазщюыш"


def changed(case, variation, left=(), right=()):
    return replace(case, variation=variation, left=case.left.with_columns(left), right=case.right.with_columns(right))


def in_another_language(case):
    def cipher(records):
        texts = [name for name in ("name", "type", "address", *AREAS) if name in records]
        return pl.col(texts).str.to_lowercase().str.replace_many(dict(zip(LATIN, CYRILLIC, strict=True)))

    return changed(case, "unseen language and script", cipher(case.left), cipher(case.right))


def with_type_in_a_column(case):
    """The right list's type words leave its names for a column of their own."""
    words = rf"(?i)\b(?:{'|'.join(sorted(rules_of(shipped_lexicon(PACK)).generic))})\b(?: +I[IV]+\b)?"
    bare = pl.col("name").str.replace_all(words, "").str.strip_chars()
    name = pl.when(bare != "").then(bare).otherwise("name").alias("name")
    kind = pl.col("name").str.extract_all(words).list.join(" ").replace("", None).alias("type")
    return changed(case.without("", "type"), "type in a column on one side", right=[name, kind])


def without_types(case):
    typed = with_type_in_a_column(case)
    return typed.without("no types on one side", "type")


def with_renamed_districts(case):
    return changed(case, "every district renamed", right=pl.col("admin2").str.reverse())


def with_levels_shifted(case):
    right = case.right.drop("admin1", strict=False).rename({"admin2": "admin1", "admin3": "admin2"}, strict=False)
    return replace(case, variation="levels shifted", right=right)


def unrelated(one, other, *columns):
    """Lists of different countries, in which every match is false."""
    left, right = (records.drop(*columns, strict=False) for records in (one.left, other.right))
    nothing = np.empty(0, np.int32)
    truth = Truth((nothing, nothing), (np.ones(left.height, bool), np.ones(right.height, bool)))
    return Case(f"{one.name} x {other.name}", left, right, truth, "names only" if columns else "as they are")


def all_of(case):
    if case.right is None:
        return
    if case.both_have("latitude"):
        yield case.without("no points", *POINT)
    if case.both_have("admin2"):
        yield case.without("no areas", *AREAS)
        yield with_renamed_districts(case)
        yield with_levels_shifted(case)
    yield with_type_in_a_column(case)
    yield without_types(case)
    yield in_another_language(case)
    yield replace(case.overlapping(0.05), variation="overlap 5%")
    yield replace(case.overlapping(0.95), variation="overlap 95%")
    for seed in range(10):
        yield replace(case.overlapping(0.7, size=20, seed=seed), variation="20 records")
        yield replace(in_another_language(case.overlapping(0.7, size=20, seed=seed)), variation="20 records, unseen")
    yield replace(case.as_one_list(), variation="both as one list")
