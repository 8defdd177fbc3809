"""Whatever it is given, the reader reads it or refuses it in words."""

import csv
import io
import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from matching.intake import ReadOptions, guess_mapping, read_table, swapped_in_file, to_records
from packs.errors import InputError
from packs.pack import load_pack

PLACE = load_pack("place")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

HEADERS = st.sampled_from(["id", "name", "lat", "lon", "gps", "path", "state", "code", "row", "", "*", "^a$", "#adm1"])
PIECES = [
    '"',
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    " ",
    "\0",
    "/",
    "/a/b",
    "'",
    "=",
    "12",
    ".",
    "0",
    "-",
    "°",
    "N",
    "E",
    "é",
    "٣",
]
CELLS = st.lists(st.sampled_from([*PIECES, "12.05 8.27", "NaN", "\ufeff", "\u200b"]), max_size=5).map("".join)
KEY_WORDS = "id name type geometry coordinates properties parent path level ancestors address position partOf coding"
KEYS = st.sampled_from(KEY_WORDS.split())
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers(0, 3) | CELLS | st.just("Feature"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)
OBJECTS = st.lists(st.dictionaries(KEYS, VALUES, max_size=5).map(lambda item: {"name": "Tofa"} | item), max_size=3)


def reads_or_refuses(data):
    try:
        table = read_table(data, "list", PLACE)
        mapping = guess_mapping(table, PLACE)
        records = to_records(table, mapping, PLACE)
    except InputError as error:
        assert str(error).endswith(".")
        return
    assert swapped_in_file(table, mapping, PLACE) in (True, False)
    assert records.height == table.cells.height == len(table.rows)
    assert not records["id"].has_nulls() and not records["problems"].has_nulls()


@seeded
@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_any_bytes(data):
    reads_or_refuses(data)


@seeded
@given(
    st.lists(HEADERS, max_size=5),
    st.lists(st.lists(CELLS, max_size=6), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_any_cells_written_carelessly(headers, rows, separator, encoding):
    reads_or_refuses("\n".join(separator.join(row) for row in [["name", *headers], *rows]).encode(encoding))


@settings(seeded, max_examples=40)
@given(OBJECTS)
def test_any_json(items):
    for document in (
        items,
        {"organisationUnits": items},
        {"type": "FeatureCollection", "features": items},
        {"resourceType": "Bundle", "entry": [{"resource": item | {"resourceType": "Location"}} for item in items]},
    ):
        reads_or_refuses(json.dumps(document).encode())


@seeded
@given(
    st.lists(CELLS, min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_well_formed_file_loses_no_row_and_no_cell(cells, separator, quoting):
    rows = [(str(number), f"a{cell}z".replace("\0", "0"), "Post") for number, cell in enumerate(cells)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting).writerows([("id", "name", "type"), *rows])
    options = ReadOptions(encoding="utf-8", separator=separator)
    assert read_table(file.getvalue().encode(), "list.csv", PLACE, options).cells.rows() == rows


def test_damaged_workbooks(xlsx):
    rng = random.Random(0)
    whole = xlsx(A=[["id", "name"], [1, "Tofa"]])
    for _ in range(15):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        reads_or_refuses(bytes(data))
