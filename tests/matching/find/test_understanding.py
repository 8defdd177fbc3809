import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from matching.receipts.checking import Fault, check
from packs.errors import InputError
from tests.matching.find.register import ask, usual

POST = {"name": "Gyaranya health post"}
POINT = {"latitude": 11.98, "longitude": 8.49}


def understood(question):
    return usual().interpreter.understand(question)


def test_a_delivery_note():
    found = understood("Deliver 20 boxes ORS to Gyaranya health post, Gwale LGA, Kano, tel 0803 123 4567, 11.98, 8.49")
    assert found.values == POST | POINT | {"admin1": "Kano", "admin2": "Gwale", "phone": "0803 123 4567"}
    assert found.left_out == ["ORS"]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Gyaranya health post Gwale Kano", POST | {"admin1": "Kano", "admin2": "Gwale"}),
        ("Kano State; Gwale; Gyaranya health post.", POST | {"admin1": "Kano", "admin2": "Gwale"}),
        ("Gyaranya health post in Gwale ward", POST | {"admin3": "Gwale"}),
        ("Gyaranya health post, Sumailla LGA", POST | {"admin2": "Sumailla LGA"}),
        ("Gyaranya health post, Ikeja LGA, Nigeria", POST | {"admin2": "Ikeja LGA", "country": "Nigeria"}),
        ("Gyaranya health post, Lagos", POST | {"admin1": "Lagos"}),
        ("From Tofawa Clinic to Gyaranya health post by Friday", POST),
        ("\ufeffShip to:\u00a0Gyaranya health post\r\n12 Zaria Road\r\n", POST | {"address": "12 Zaria Road"}),
        ("Rimaye Maternity, Sabon Gari", {"name": "Rimaye Maternity", "admin3": "Sabon Gari"}),
        ("Yakasai Health Post, Sabon Gari", {"name": "Yakasai Health Post", "admin2": "Sabon Gari"}),
        ("Send nets to Centre for Zangomari Women", {"name": "Centre for Zangomari Women"}),
        ("Centre for Gyaranya Clinic, Gwale", {"name": "Centre for Gyaranya Clinic", "admin2": "Gwale"}),
        ("Cottage Hospital Gaya", {"name": "Cottage Hospital Gaya"}),
        ("Cottage Hospital, Gaya", {"name": "Cottage Hospital, Gaya", "admin2": "Gaya"}),
        ("Dispensary, Wudilawa", {"name": "Dispensary", "admin3": "Wudilawa"}),
        ("to New Gyaranya health post, annex", {"name": "New Gyaranya health post, annex"}),
        ("Gyaranya health post (kn-40117)", POST | {"code": "kn-40117"}),
        ("48213 tablets for Gyaranya health post", POST),
        ("Gyaranya health post, MFL code: 99999", POST | {"code": "99999"}),
        ("48213", {"code": "48213"}),
        ("Gyaranya health post lon 8.49 lat 11.98", POST | POINT),
        ("Gyaranya health post POINT(8.49 11.98)", POST | POINT),
        ("Gyaranya health post 11°58'48\"N 8°29'24\"E", POST | POINT),
        ("Gyaranya health post (-1.28, 36.82)", POST | {"latitude": -1.28, "longitude": 36.82}),
        ("Gyaranya health post 0803 123 4567 11.98 8.49", POST | POINT | {"phone": "0803 123 4567"}),
        ("Gyaranya health post, 0701 000 1111 or 08031234567", POST | {"phone": "08031234567"}),
    ],
)
def test_free_text(text, values):
    assert understood(text).values == values


def test_fields_are_taken_as_they_are_given():
    given = {"name": " Clinic to Go, Kano ", "admin2": "", "latitude": "11,98", "longitude": 8.49, "code": None}
    assert understood(given).values == {"name": "Clinic to Go, Kano"} | POINT


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (" ,; ", "nothing to look for"),
        ({"name": ""}, "nothing to look for"),
        ("x" * 2001, "at most 2,000 characters"),
        ({"beds": "4"}, "no field 'beds'"),
        ({"latitude": "11.98"}, "both its latitude and its longitude"),
        ({"latitude": "95", "longitude": "8"}, "latitude cannot be read"),
        ({"latitude": "nan", "longitude": "8"}, "latitude cannot be read"),
    ],
)
def test_a_refusal_names_its_cause(question, cause):
    with pytest.raises(InputError, match=cause):
        understood(question)


BITS = [
    "Gyaranya",
    "General Hospital",
    "Kano",
    "Gwale LGA",
    "to",
    "from",
    "II",
    "St.",
    "11.98",
    "0,0",
    "0.0, 0.0",
    "tel",
]
BITS += ["0803 123 4567", "a@b.ng", "code", "KN-40117", "12 Zaria Road", "5 boxes", "医院", *",;()'\n\0|%<\ud800"]


@seed(1)
@settings(max_examples=60, deadline=None, database=None)
@given(st.lists(st.sampled_from(BITS), max_size=8), st.sampled_from(["", " ", ", "]))
def test_any_text_gets_an_answer_that_follows_from_its_receipt_or_a_refusal(bits, joint):
    try:
        answer = ask(joint.join(bits))
    except InputError as error:
        assert "nothing to look for" in str(error)
    else:
        assert list(check(answer.receipt, {})) == [Fault.UNSIGNED]
        assert answer.receipt["decision"] == answer.decision
