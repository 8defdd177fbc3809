import json

import polars as pl
import pytest

from packs.pack import load_pack
from tests.matching.find.register import REGISTER, ask, finder, offered

NIGERIA = "Nigeria Data Protection Act, 2023"
KENYA = "Data Protection Act, No. 24 of 2019"
GHANA = "Data Protection Act, 2012 (Act 843)"
SOUTH_AFRICA = "Protection of Personal Information Act 4 of 2013"
EU = "General Data Protection Regulation, (EU) 2016/679"


def laws(answer):
    return [(each.kind, *(law.statute for law in each.laws)) for each in answer.personal]


@pytest.mark.parametrize(
    ("before", "value", "found"),
    [
        ("", "0802 987 6543", ("phone", NIGERIA)),
        ("", "2348029876543", ("phone", NIGERIA)),
        ("tel: ", "987 6543", ("phone", NIGERIA)),
        ("", "+254 712 987654", ("phone", KENYA)),
        ("", "+233 24 987 6543", ("phone", GHANA)),
        ("", "0027 82 987 6543", ("phone", SOUTH_AFRICA)),
        ("", "+33 6 98 76 54 32", ("phone", EU)),
        ("", "+256 772 987654", ("phone",)),
        ("", "musa.bello@example.com", ("email", NIGERIA)),
        ("e-mail: ", "wanjiru@example.co.ke", ("email", KENYA)),
        ("NIN: ", "0987 6543 210", ("identity", NIGERIA)),
        ("", "59876543210", ("identity", NIGERIA)),
        ("ID no. ", "29876543", ("identity", KENYA)),
        ("", "GHA-987654321-0", ("identity", GHANA)),
        ("", "8001015009087", ("identity", SOUTH_AFRICA)),
        ("", "98765432M", ("identity", EU)),
        ("", "RSSMRA85T10A562S", ("identity", EU)),
        ("passport ", "A09876543", ("identity", NIGERIA)),
    ],
)
def test_it_is_named_with_its_statute_and_masked(before, value, found):
    for question in (f"Kwandarawa Dispensary {before}{value}", {"name": f"Kwandarawa Dispensary, {before}{value}"}):
        answer = ask(question)
        assert laws(answer) == [found]
        assert answer.question["name"] == "Kwandarawa Dispensary"
        assert offered(answer) == ("match", ["F7"])
        assert value not in json.dumps(answer.as_data()) + repr(answer)


@pytest.mark.parametrize("more", ["20000 tablets", "on 01-02-2027", "11.8601, 9.0101", "code 48213", "order 7654321"])
def test_other_numbers_are_not_personal(more):
    assert ask(f"Kwandarawa Dispensary, {more}").personal == []


def test_a_phone_number_ends_before_an_amount_or_a_second_number():
    answer = ask("Tofawa Clinic 0802 987 6543 0809 555 0123 20 boxes")
    assert [each.text for each in answer.personal] == ["0802 987 6543", "0809 555 0123"]


def test_a_number_of_no_certain_country_is_shown_with_each_statute_that_may_apply():
    answer = finder(REGISTER.drop("latitude", "longitude")).ask("Tofawa Clinic 054 123 4567")
    assert {GHANA, SOUTH_AFRICA} <= set(laws(answer)[0]) and NIGERIA not in laws(answer)[0]


def test_a_facilitys_own_phone_finds_it_and_stays_out_of_the_receipt():
    assert offered(ask("Tofawa Clinic")) == ("review", ["F5", "F6"])
    answer = ask("Tofawa Clinic, +234 809 555 0123")
    assert offered(answer) == ("match", ["F5"])
    assert "555" not in json.dumps([answer.receipt["left"], answer.question, answer.reason])
    assert "5550123" not in json.dumps(answer.receipt)


def test_a_persons_identity_number_is_compared_and_masked():
    people = pl.DataFrame(
        {"id": ["P1", "P2"], "name": ["Musa Bello"] * 2, "identity_number": ["59876543210", "51111111110"]}
    )
    answer = finder(people, load_pack("person")).ask("Musa Bello, NIN 59876543210")
    assert offered(answer) == ("match", ["P1"])
    assert laws(answer) == [("identity", NIGERIA)]
    assert "59876543210" not in json.dumps([answer.receipt, answer.question])
