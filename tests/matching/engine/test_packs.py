import re

import polars as pl
import pytest

from matching.engine.explain import explain, findings
from matching.engine.job import Job
from matching.engine.lists import with_made_fields
from matching.engine.pipeline import run
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack, pack_names
from tests.matching.engine.lists import decided, frame, pair, village

OTHERS = [name for name in pack_names() if name != "place"]
BORN = {"birth_date": "1984-03-02"}
HOME = {"address": "4 Zorba Close", "postcode": "2611"}
TWIN, CARD = BORN | HOME, {"identity_number": "70713"}
BOTANY = {"title": "Ferns of the Zorba hills", "subjects": "Ferns; Botany", "provision": "Leeds: Quill Press, 1902"}
MORE_BOTANY = BOTANY | {"title": "Mosses and ferns of the Zorba hills"}
MUSIC = {"title": "Sonata for two flutes", "subjects": "Flute music", "provision": "Wien: Tonverlag, 1988"}
PAPER = {"title": "Counting ferns by their shadows", "authors": "Zorba Quill, Tiv Plog", "year": "2001"}


def result_of(name, left, right=None):
    pack = load_pack(name)
    return run(Job(pack, shipped_lexicon(pack), frame(left), None if right is None else frame(right)))


def record(name, given):
    return given if isinstance(given, dict) else {load_pack(name).label: given}


@pytest.mark.parametrize(
    ("name", "left", "right", "decision", "reason"),
    [
        ("organisation", "GE", "General Electric", "match", None),
        ("organisation", "Acme Corp", "Other Corp", "no_match", None),
        ("organisation", "Acme Corp", "ACME Corporation Ltd", "match", None),
        ("organisation", "Mehta & Associates", "Associates, Mehta", "match", None),
        ("organisation", "IBM", "IBM India", "review", "unconfirmed"),
        ("organisation", "Atlas Logistics", "Atlas Freight Solutions", "review", "unconfirmed"),
        ("organisation", "Medical Supplies Ltd", "Medical Supplies", "review", "unconfirmed"),
        ("organisation", "ZDA", "Zorba Drug Agency", "review", "unconfirmed"),
        ("address", {"flat": "2"} | HOME, "Flat 3, 4 Zorba Close", "review", "flat_number"),
        ("organisation", {"name": "ZDA"} | HOME, {"name": "Zorba Drug Agency"} | HOME, "match", None),
        ("organisation", {"name": "Quill Ltd"} | HOME, {"name": "Plog Ltd"} | HOME, "review", "unconfirmed"),
        (
            "organisation",
            {"name": "Quill", "registration": "RC 101"},
            {"name": "Quill", "registration": "RC 707"},
            "review",
            "code",
        ),
        ("address", "31 Ribadu Road, Ikoyi", "31 Ribadu Rd, Ikoyi, Lagos", "match", None),
        ("address", "High Street, Manchester", "High Street, Birmingham", "no_match", None),
        ("address", "12 High Street, Manchester", "12 High Street, Birmingham", "no_match", None),
        ("address", "31 Ribadu Road, Ikoyi", "33 Ribadu Road, Ikoyi", "review", "house_number"),
        ("address", "Zorba Avenue, 1925", "1925 Zorba Ave, at Tiv St", "match", None),
        ("address", "Zorba Avenue, 1925", "1931 Zorba Ave", "review", "house_number"),
        ("address", "21 Zorba Court 1st Floor", "21 Zorba Ct", "match", None),
        ("address", "21 Zorba Court, first floor", "21 Zorba Ct, floor 2", "review", "flat_number"),
        ("address", "19 W. VanZorba", "19 West Van Zorba Street", "match", None),
        ("address", "38 Zorba Place", "38 Zorba Street", "review", "differs"),
        ("address", HOME, HOME | {"address": "Zorba Close"}, "review", "differs"),
        ("address", "Flat 1, 31 Ribadu Road", "Apt 2, 31 Ribadu Road", "review", "flat_number"),
        (
            "person",
            {"given_name": "Zorba", "surname": "Quill"} | BORN,
            {"name": "Dr Quill, Zorba"} | BORN,
            "match",
            None,
        ),
        ("person", "Zorba Quill", "Zorba Quill", "review", "unconfirmed"),
        ("person", {"name": "Zorba Quill"} | HOME, {"name": "Tiv Quill"} | HOME, "review", "differs"),
        ("person", {"name": "Zorba Quill"} | TWIN, {"name": "Tiv Quill"} | TWIN, "review", "differs"),
        ("person", {"name": "Zorba Nuz Quill"} | TWIN, {"name": "Zorba Tiv Quill"} | TWIN, "review", "differs"),
        ("person", {"name": "Zorba Nuz Quill"} | TWIN, {"name": "Quill, Z."} | TWIN, "match", None),
        ("person", {"name": "Zorba Quill"} | TWIN, {"name": "Zorbba Quill"} | TWIN, "match", None),
        ("person", {"name": "Zorba Quill"} | TWIN | CARD, {"name": "Zorba Plog"} | TWIN | CARD, "match", None),
        ("product", "Amoxicillin 500mg capsules", "Ampicillin 500mg capsules", "review", "differs"),
        ("product", "Quill Amoxicillin 500mg capsules", "Quill Ampicillin 500mg capsules", "review", "differs"),
        ("product", "Amoxicillin 500mg capsules", "AMOXYCILLIN CAPS 500 MG", "match", None),
        ("product", "Zorbacillin 500mg capsules", "Zorbacillin 500mg tablets", "review", "differs"),
        ("product", "Zorba examination gloves, small", "Zorba examination gloves, large", "review", "differs"),
        ("product", "Zorbacillin 500mg caps", "Zorbacillin capsules 0.5 g", "match", None),
        ("product", "Zorbacillin 250mg capsules", "Zorbacillin 500mg capsules", "review", "quantity"),
        ("product", "Zorba KX-TG93 Cordless Phone", "Zorba phone - KXTG93", "match", None),
        ("product", "Zorbacillin capsules", "Examination gloves", "no_match", None),
        ("publication", PAPER, PAPER | {"authors": "T. Plog; Z. Quill"}, "match", None),
        ("publication", PAPER, {"title": "Tuning flutes", "authors": "Nuz Gid", "year": "2001"}, "no_match", None),
        ("catalogue", {"name": "Quill, Zorba"} | BOTANY, {"name": "Quill, Zorba"} | MORE_BOTANY, "match", None),
        ("catalogue", {"name": "Quill, Zorba"} | BOTANY, {"name": "Quill, Zorba"} | MUSIC, "review", None),
    ],
)
def test_a_single_pair(name, left, right, decision, reason):
    pack, left, right = load_pack(name), record(name, left), record(name, right)
    result = result_of(name, [left], [right])
    row = pair(result)
    assert row["decision"] == decision
    assert reason in (None, row["reason"])
    if row["reason"]:
        records = (with_made_fields(pl.DataFrame([one]), pack).row(0, named=True) for one in (left, right))
        told = explain(pack, shipped_lexicon(pack), result.context, *records, row["reason"], row["evidence"])
        odds = 2.718282 ** sum(line.weight for line in told.lines)
        assert odds / (1 + odds) == pytest.approx(row["probability"], abs=0.002)
        said = [
            told.reason,
            told.settle,
            *(line.sentence for line in told.lines),
            *map(str, findings(pack, result.context)),
        ]
        assert not re.search(r"\b(place|ward|district|point|map|area)s?\b", " ".join(said), re.IGNORECASE)


def test_two_contributors_to_one_title_are_not_matched():
    result = result_of("catalogue", [{"name": "Quill, Zorba"} | BOTANY, {"name": "Plog, Tiv"} | BOTANY])
    assert not decided(result, "match")


def test_suppliers_are_linked_by_their_names_alone():
    left = [{"name": f"{village(n)} {('Pharma', 'Logistics', 'Stores')[n % 3]} Ltd"} for n in range(300)]
    right = [{"name": f"{village(n)} {('Pharmaceuticals', 'Logistics', 'Stores')[n % 3]}"} for n in range(150, 450)]
    assert decided(result_of("organisation", left, right), "match") == {(n + 150, n) for n in range(150)}


@pytest.mark.parametrize("name", OTHERS)
def test_neither_the_order_of_rows_nor_that_of_the_lists_matters(name):
    texts = [{"id": str(n), **record(name, f"{n % 7 + 1} {village(n % 30)} {village(n % 4)}")} for n in range(60)]
    left, right = texts[:35], texts[35:]

    def rows(one, other):
        pairs = result_of(name, one, other).pairs.select("left", "right", "decision", "probability").rows()
        return {(frozenset((one[a]["id"], other[b]["id"])), *rest) for a, b, *rest in pairs}

    assert rows(left, right) == rows(right[::-1], left[::-1]) != set()


@pytest.mark.parametrize("name", OTHERS)
def test_lists_with_nothing_in_them_give_no_pairs(name):
    assert result_of(name, [record(name, None)], [record(name, "Zorba")]).pairs.is_empty()
    assert result_of(name, []).pairs.is_empty()
