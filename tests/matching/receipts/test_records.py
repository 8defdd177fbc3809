"""What a receipt shows of a record, and what it withholds."""

import json

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matching.receipts.canonical import canonical
from matching.receipts.records import Secrecy, as_json, as_shown
from packs.pack import load_pack
from tests.matching.engine.lists import PACK
from tests.matching.receipts.making import SECRECY, job_of, receipts, written

PERSON = {
    "id": "P1",
    "name": "Amina Zakwum",
    "birth_date": "1980-02-03",
    "address": "4 Kroj Street, call 0803 555 0199 or az@example.org",
    "phone": "08035550123",
    "email": "amina@example.org",
    "identity_number": "73914455667",
}
PARTS = ["0803 555 0123", "+234(1)", "a@b.org", "é", "\U0001f3e5", '"', "\\", "\x1f", "\x7f", "\u2028", " ", "0", "x"]
texts = st.none() | st.text(max_size=8) | st.lists(st.sampled_from(PARTS), max_size=5).map("".join)
records = st.fixed_dictionaries(
    {"id": texts, "name": texts, "phone": texts, "code": texts, "latitude": st.none() | st.floats(-90, 90)}
)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(
    st.lists(records, min_size=1, max_size=5),
    st.sampled_from([Secrecy(), SECRECY, Secrecy(["latitude", "code"], b"k")]),
)
def test_a_whole_list_is_written_in_canonical_json(rows, secrecy):
    frame = pl.DataFrame(rows, schema=dict.fromkeys(rows[0], pl.String) | {"latitude": pl.Float64})
    assert as_json(frame, PACK, secrecy).to_list() == [canonical(as_shown(row, PACK, secrecy)) for row in rows]


@pytest.mark.parametrize("secrecy", [Secrecy(), SECRECY])
def test_personal_values_never_stand_in_clear(secrecy):
    (receipt,) = receipts(job_of([PERSON], [PERSON | {"id": PERSON["identity_number"]}], "person"), secrecy)
    assert not any(secret in json.dumps(receipt) for secret in ("555", "example.org", "73914455667"))
    assert receipt["left"]["fields"]["address"] == "4 Kroj Street, call [withheld] or [withheld]"
    assert receipt["pins"]["restricted"] == ["email", "identity_number", "phone"]
    assert (receipt["left"]["fields"]["phone"]["restricted"] is None) == (secrecy.key is None)


def test_a_field_that_is_made_from_a_restricted_one_is_withheld():
    assert as_shown(PERSON, load_pack("person"), Secrecy(["surname"]))["fields"]["name"] == {"restricted": None}


def test_a_digest_depends_on_the_value_the_key_and_the_record():
    def digest(record, secrecy=SECRECY):
        return as_shown(PERSON | record, load_pack("person"), secrecy)["fields"]["phone"]["restricted"]

    assert digest({}) == digest({})
    assert len({digest({}), digest({"phone": "1"}), digest({"id": "P2"}), digest({}, Secrecy(key=b"other"))}) == 4


def test_without_the_key_a_guess_cannot_be_tried_on_the_digest_of_a_list():
    def pin(phone, secrecy):
        return written(job_of([PERSON | {"phone": phone}], [PERSON], "person"), secrecy)[0].pins["left"]

    assert pin("08035550123", Secrecy()) == pin("08035550124", Secrecy()) != pin("08035550123", SECRECY)


def test_a_question_gets_no_digest():
    writer, _, pairs = written(job_of([PERSON], [PERSON], "person"))
    receipt = writer.receipt(pairs.row(0, named=True), PERSON, PERSON, asked=True)
    assert receipt["left"]["fields"]["phone"] == {"restricted": None} != receipt["right"]["fields"]["phone"]
