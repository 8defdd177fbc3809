import math

import numpy as np
import polars as pl
import pytest

from matching.engine.rarity import counts_of
from matching.engine.rules import rules_of
from matching.engine.similarities import SIMILARITIES, Values
from matching.engine.similarities.parts import part_of
from packs import checks
from packs.lexicon import Lexicon, shipped_lexicon
from packs.pack import load_pack
from tests.matching.engine.lists import FakeEncoder

PACK = load_pack("organisation")


def alike(kind, one, other, **options):
    rules = rules_of(shipped_lexicon(PACK))
    values = Values(pl.Series([one, other]), np.ones(2, int), rules, counts_of(PACK), options, FakeEncoder())
    there, back = SIMILARITIES[kind](values).measure(np.array([0, 1]), np.array([1, 0]))[0]
    assert there == pytest.approx(back, nan_ok=True)
    return there


@pytest.mark.parametrize(
    ("kind", "one", "other", "expected"),
    [
        ("exact", "Côte-Rôtie", "cote rotie", 1),
        ("exact", "abc", "abd", 0),
        ("variants", "black gloves, small", "small gloves in white", 0.5),
        ("variants", "syrup", "suspension", 1),
        ("conditions", "Zorba 5 upgrade", "Zorba 5", 0),
        ("conditions", "Zorba 5 upgrade", "Zorba 5 upsell", 1),
        ("no_other_name", "Zorba Tiv Quill", "Quill, Z", 1),
        ("no_other_name", "Zorba Quill", "Tiv Quill", 0),
        ("not_missing", "abc", "xyz", 1),
        ("levenshtein", "kitten", "sitting", 4 / 7),
        ("slips", "2611", "26 11", 1),
        ("slips", "2846", "2864", 0.75),
        ("jaro_winkler", "martha", "marhta", 0.961),
        ("partial", "zorba", "hotel zorba annex", 1),
        ("token_sort", "red fox", "fox red", 1),
        ("token_set", "red fox", "quick red fox", 1),
        ("partial_token_set", "red fox", "red hen", 1),
        ("ngrams", "movie factory", "moviefactory", 1),
        ("ngrams", "abcd", "wxyz", 0),
        ("acronym", "ZDA", "Zorba Drug Agency", 1),
        ("acronym", "ZDB", "Zorba Drug Agency", math.nan),
        ("rare_words", "red fox", "red hen", 0.5),
        ("contained_words", "red fox", "quick red fox", 1),
        ("near_words", "Zorba Quill", "Quill Zorbaa", 0.975),
        ("person_name", "Z. Quill", "Zorba Quill", 0.871),
        ("legal_name", "Zorba Ltd", "The Zorba Company, Inc.", 1),
        ("legal_name", "Medical Supplies Ltd", "Medical Supplies", math.nan),
        ("euclidean", "10", "13", 0.25),
        ("gaussian", "10", "11", 0.607),
        ("ratio", "$1,000.00", "500,00 €", 0.5),
        ("ratio", "0", "5", math.nan),
        ("date", "19840302", "2 March 1984", 1),
        ("date", "1984-03-02", "02/03/1984", 1),
        ("date", "1984-03-02", "1984-02-03", 0.85),
        ("date", "1984-03-02", "1984", 0.5),
        ("date", "1984-03-02", "1961-11-25", 0),
        ("distance", "10.0, 7.0", "10.0018, 7.0", 0.5),
        ("distance", "0, 0", "10.0, 7.0", math.nan),
        ("phone", "+234 803 555 0101", "0803-555-0101", 1),
        ("phone", "(312) 555-0101", "555 0101", 0.9),
        ("phone", "+234 803 555 0101", "+234 803 555 0102", 0),
        ("email", "Zorba+bills@example.org", "zorba@example.org", 1),
        ("domain", "https://www.zorba.example/about", "sales@zorba.example", 1),
        ("domain", "zorba@gmail.com", "quill@gmail.com", 0),
        ("model_codes", "Phone KX-TG9343T", "KXTG9343T cordless", 1),
        ("model_codes", "Camera DSC-H10", "Camera DSCH10B", 0.85),
        ("model_codes", "Tablets 500mg", "Syrup 500mg", math.nan),
        ("quantities", "Paracetamol 0.5 g", "Paracetamol 500mg", 1),
        ("quantities", "Syrup 125mg/5ml", "Syrup 250 mg / 5 ml", 0.5),
        ("quantities", "Syrup 100 ml", "Tablets 100 mg", math.nan),
        ("numbers", "Studio 9", "Studio 8", 0),
        ("qualifiers", "Zorba II", "Zorba 2", 1),
    ],
)
def test_a_similarity_gives_its_value_whichever_comes_first(kind, one, other, expected):
    assert alike(kind, one, other) == pytest.approx(expected, abs=0.002, nan_ok=True)


def test_a_region_says_which_country_a_national_number_is_of():
    assert alike("phone", "0712 345678", "254712345678", region="KE") == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [("zorba immers", "immersion by zorba"), ("spy sweeper", "spysweeper 3"), ("spysweeper", "new spy sweeper")],
)
def test_words_are_found_cut_short_or_run_together(name, text):
    values = Values(pl.Series([name, text]), np.ones(2, int), rules_of(Lexicon()), counts_of(PACK), {})
    there, back = SIMILARITIES["found_words"](values).between(np.array([0, 1]), np.array([1, 0]))
    assert there == pytest.approx(1) and 0 < back < 0.9


def test_early_years_are_years():
    names = pl.Series(["Lucan, 39-65", "Li, Bai, 701-762", "Quill, Zorba, 1901-1980", "Henry 8"])
    assert part_of("years", names, rules_of(Lexicon())).to_list() == ["39-65", "701 762", "1901 1980", None]


@pytest.mark.parametrize("kind", SIMILARITIES)
def test_values_without_a_letter_or_digit_do_not_break_it(kind):
    assert not alike(kind, "—", "?!") > 1


def test_packs_may_name_exactly_the_similarities_that_the_engine_has():
    assert set(checks.SIMILARITIES) == set(SIMILARITIES)


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("31 Ribadu Rd, Ikoyi, Lagos State", (None, "31", "ribadu road", "ikoyi lagos")),
        ("Flat 2B, 12a High St Manchester", ("2b", "12a", "high street", "manchester")),
        ("3/14 Zorba Close", ("3", "14", "zorba close", None)),
        ("226 E 43rd Street Suite 4", ("4", "226", "east 43 street", None)),
        ("5th Avenue", (None, None, "5 avenue", None)),
        ("Zorbastrasse 12, Bern", (None, "12", "zorbastrasse", "bern")),
        ("8938-40 S. Cottage", (None, "8938", "south cottage", None)),
        ("12", (None, "12", None, None)),
    ],
)
def test_an_address_is_read_into_its_parts(address, parts):
    rules = rules_of(shipped_lexicon(load_pack("address")))
    assert (
        tuple(part_of(part, pl.Series([address]), rules)[0] for part in ("flat", "house", "street", "locality"))
        == parts
    )
