"""Personal data in a question: phone numbers, e-mail addresses and identity numbers, each with its statute."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

import phonenumbers

from matching.find.patterns import introduced_by, without
from packs.pack import DATA, read_yaml

PHONE, EMAIL, IDENTITY = "phone", "email", "identity"
SHORTEST_INTRODUCED, SHORTEST, LONGEST = 7, 9, 15  # digits of a phone number


@dataclass(frozen=True)
class Law:
    jurisdiction: str
    statute: str


@dataclass(frozen=True)
class Personal:
    kind: str
    label: str
    laws: tuple[Law, ...]  # several where the text does not say whose it is, and none for a country without data
    text: str = field(repr=False)

    @property
    def masked(self) -> str:
        """A phone number keeps its last two digits, by which its owner can tell it from another."""
        return "•" * 6 + (re.sub(r"\D", "", self.text)[-2:] if self.kind == PHONE else "")


def _alone(pattern: str) -> str:
    return rf"(?P<value>{pattern})(?!\w|[./-]\d)"


_DATA = read_yaml(DATA / "personal_data.yaml")
_LAWS = [(Law(each["name"], each["statute"]), each) for each in _DATA["jurisdictions"]]
_BY_REGION = {region: law for law, each in _LAWS for region in each["regions"]}
_AT_HOME = [each["regions"][0] for _, each in _LAWS if len(each["regions"]) == 1]
_START = r"(?<![\w+/])(?<!\d[.-])"
_IDS: list[tuple[str, Law | None, re.Pattern[str]]] = [
    (
        spec["name"],
        law,
        re.compile((introduced_by(spec["after"]) if introduced else _START) + _alone(spec["pattern"]), re.IGNORECASE),
    )
    for introduced in (True, False)
    for law, each in _LAWS
    for spec in each["ids"]
    if ("after" in spec) == introduced
]
_IDS.append(
    ("Identity number", None, re.compile(introduced_by(_DATA["id_words"]) + _alone(r"[A-Z]{0,3}\d[\dA-Z-]{5,}")))
)
_EMAIL = re.compile(r"(?:(?i:e-?mail)[\s:]{1,3})?(?<![\w.+'-])(?P<value>[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+)")
_PHONE = re.compile(
    rf"(?:(?P<word>{introduced_by(_DATA['phone_words'])})|(?<![\w+]))(?P<value>\(?\+?\d(?:[ ().-]{{0,2}}\d){{6,29}})"
)


def law_of(country: str, point: tuple[float, float] | None) -> Law | None:
    """Of a list, by its country or else by the middle of its points."""
    for law, each in _LAWS:
        south, west, north, east = each.get("box", (1, 0, 0, 0))
        inside = point and south <= point[0] <= north and west <= point[1] <= east
        if country.upper() in (law.jurisdiction.upper(), *each["regions"]) or (inside and not country):
            return law
    return None


def _region(number: str, home: str | None = None) -> str | None:
    with suppress(phonenumbers.NumberParseException):
        if phonenumbers.is_valid_number(parsed := phonenumbers.parse(number, home)):
            return phonenumbers.region_code_for_number(parsed)
    return None


def _regions(number: str) -> list[str]:
    """Where the number is valid."""
    if number.lstrip("(").startswith(("+", "00")):
        return [region] if (region := _region("+" + re.sub(r"\D", "", number).lstrip("0"))) else []
    return list(dict.fromkeys(region for home in _AT_HOME if (region := _region(number, home))))


def phone(number: str, home: Law | None) -> Personal:
    regions = _regions(number)
    laws = [_BY_REGION[region] for region in regions if region in _BY_REGION]
    if home and (home in laws or not regions):
        laws = [home]
    elif not regions:
        laws = [law for law, _ in _LAWS]
    return Personal(PHONE, "Phone number", tuple(laws), number)


def identity(number: str, home: Law | None) -> Personal:
    return Personal(IDENTITY, "Identity number", (home,) if home else tuple(law for law, _ in _LAWS), number)


def _phones(text: str, is_code: Callable[[str], bool]) -> Iterator[tuple[int, int, str]]:
    """A run of digits may go on into an amount or a second number, so it ends where it is first a valid number."""
    at = 0
    while found := _PHONE.search(text, at):
        run, start = found["value"], found.start("value")
        ends = [group.end() for group in re.finditer(r"\d+", run)]
        fitting = [end for end in ends if SHORTEST <= sum(map(str.isdigit, run[:end])) <= LONGEST]
        valid = [end for end in fitting if len(fitting) > 1 and _regions(run[:end])]
        number = run[: valid[-1]] if valid else run
        digits = re.sub(r"\D", "", number)
        looks_so = len(digits) >= SHORTEST and (
            valid or number.lstrip("(").startswith(("+", "0")) or number != digits or _regions(number)
        )
        if (found["word"] and len(digits) >= SHORTEST_INTRODUCED) or (looks_so and not is_code(number)):
            yield found.start(), start + len(number), number
        at = start + len(number)


def written_out(text: str, home: Law | None, is_code: Callable[[str], bool]) -> tuple[list[Personal], str]:
    """E-mail addresses and identity numbers, and the text without them. `is_code` knows the list's own codes."""
    found = []
    for address in _EMAIL.finditer(text):
        law = _BY_REGION.get(address["value"].rpartition(".")[2].upper(), home)
        found.append(Personal(EMAIL, "E-mail address", (law,) if law else (), address["value"]))
        text = without(text, *address.span())
    for name, law, pattern in _IDS if re.search(r"\d\d", text) else ():
        for number in pattern.finditer(text):
            if not is_code(number["value"]):
                found.append(
                    Personal(IDENTITY, name, (law,), number["value"]) if law else identity(number["value"], home)
                )
                text = without(text, *number.span())
    return found, text


def phones(text: str, home: Law | None, is_code: Callable[[str], bool]) -> tuple[list[Personal], str]:
    found = []
    for start, end, number in list(_phones(text, is_code)):
        found.append(phone(number, home))
        text = without(text, start, end)
    return found, text


def with_laws(found: list[Personal]) -> list[Personal]:
    """An address that names no country takes the laws of the rest of its question, or else all."""
    others = tuple(dict.fromkeys(law for each in found for law in each.laws)) or tuple(law for law, _ in _LAWS)
    return [replace(each, laws=others) if each.kind == EMAIL and not each.laws else each for each in found]
