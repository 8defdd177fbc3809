"""A question, as free text or as fields, turned into a record."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from matching.engine.lists import with_made_fields
from matching.find import personal
from matching.find.parts import Parts
from matching.find.patterns import GONE, WORDS, introduced_by, without
from matching.find.personal import Law, Personal
from matching.find.phrases import Phrases
from matching.find.points import angle, first_point
from matching.find.retrieval import Retriever, code_fields, email_fields
from packs.errors import InputError

Question = str | Mapping[str, Any]

LONGEST, LONGEST_IN_FIELDS = 2_000, 20_000  # characters
MOST_CODES = 10  # words that are looked up
_TOKEN = r"[^\W_](?:[\w/.-]*[^\W_])?"
_CODE = re.compile(rf"(?P<word>{introduced_by(WORDS['code'])})?(?P<value>{_TOKEN})")


@dataclass
class Understood:
    values: dict[str, Any] = field(default_factory=dict, repr=False)  # by the pack's fields
    personal: list[Personal] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # of free text
    withheld: list[str] = field(default_factory=list)  # fields that were given, and that the asker may not use

    @property
    def masked(self) -> dict[str, Any]:
        def mask(value: str) -> str:
            for each in self.personal:
                value = re.sub(rf"(?<!\w){re.escape(each.text)}(?!\w)", each.masked, value)
            return value

        return {name: mask(value) if isinstance(value, str) else value for name, value in self.values.items()}


def _tidy(text: str) -> str:
    """Spaces and digits of every kind as plain ones, and no invisible characters."""
    text = unicodedata.normalize("NFKC", text.replace("º", "°")).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub("[\u2010-\u2012]", "-", re.sub(" +", " ", text))
    return "".join(c for c in text if c in "\n\t" or unicodedata.category(c)[0] != "C").strip()


class Interpreter:
    def __init__(self, retriever: Retriever, hidden: Collection[str]) -> None:
        self.retriever, self.pack, self.hidden = retriever, retriever.pack, hidden
        self.fields = {each.name: each for each in self.pack.given_fields}
        codes = code_fields(self.pack)
        self.identities = [name for name in codes if re.search("identity|national|passport", name)]
        self.codes = [name for name in codes if name not in self.identities]
        self.homes = {
            personal.PHONE: self.pack.fields_of("phone"),
            personal.EMAIL: email_fields(self.pack),
            personal.IDENTITY: self.identities,
        }
        self.law = self._law()
        self.parts = Parts(retriever)

    def _law(self) -> Law | None:
        records = self.retriever.index.records
        countries = records["country"].drop_nulls().unique().to_list() if "country" in records else []
        middle: list[Any] = [records[name].median() for name in self.retriever.point]
        point = (middle[0], middle[1]) if len(middle) == 2 and None not in middle else None
        return None if len(countries) > 1 else personal.law_of("".join(countries), point)

    def understand(self, question: Question) -> Understood:
        size = len(question) if isinstance(question, str) else sum(len(str(value)) for value in question.values())
        if size > (most := LONGEST if isinstance(question, str) else LONGEST_IN_FIELDS):
            raise InputError(f"A question has at most {most:,} characters. Ask about one {self.pack.noun} at a time.")
        found = self._of_text(_tidy(question)) if isinstance(question, str) else self._of_fields(question)
        if not (found.values or found.personal or found.left_out):
            raise InputError("There is nothing to look for. Give a name, or some text that has one.")
        found.personal = personal.with_laws(found.personal)
        found.withheld = [name for name in self.fields if name in found.values and name in self.hidden]
        values = {name: value for name, value in found.values.items() if name not in self.hidden}
        if values and any(each.made_from for each in self.pack.fields):
            values = with_made_fields(pl.DataFrame([values]), self.pack).row(0, named=True)
        found.values = {name: values[name] for name in self.fields if values.get(name) is not None}
        return found

    def _code_field(self, text: str) -> str | None:
        return next((name for name in self.codes if len(self.retriever.holding(name, text))), None)

    def _is_code(self, text: str) -> bool:
        return self._code_field(text) is not None

    def _without_personal(self, text: str, found: Understood, may_have_point: bool) -> str:
        """What the pack has a field for is still compared: a clinic's own phone helps to find it."""
        written, text = personal.written_out(text, self.law, self._is_code)
        if may_have_point and len(self.retriever.point) == 2:  # or its digits would be taken for a phone number
            point, text = first_point(text)
            found.values |= dict(zip(self.retriever.point, point or (), strict=False))
        phones, text = personal.phones(text, self.law, self._is_code)
        found.personal += written + phones
        for each in written + phones:
            for name in self.homes[each.kind][:1]:
                is_held = len(self.retriever.holding(name, each.text)) > 0
                if name not in found.values or is_held:  # of several, the one that the list has
                    found.values[name] = each.text
        return text

    def _of_fields(self, question: Mapping[str, Any]) -> Understood:
        found, given = Understood(), {}
        for name, value in question.items():
            if name not in self.fields:
                raise InputError(f"{self.pack.title} have no field {name[:50]!r}. They have: {', '.join(self.fields)}.")
            if text := _tidy("" if value is None else str(value)):
                given[name] = self._value(name, text, found)
        found.values |= {name: value for name, value in given.items() if value != ""}
        if sum(name in found.values for name in self.retriever.point) == 1:
            raise InputError("A point needs both its latitude and its longitude.")
        return found

    def _value(self, name: str, text: str, found: Understood) -> str | float:
        kind = self.fields[name].kind
        if kind in ("latitude", "longitude"):
            if (number := angle(text, kind)) is None:
                raise InputError(f"The {kind} cannot be read, or is not on the globe. Write it in degrees, as 11.98.")
            return number
        if kind == "phone":
            if sum(map(str.isdigit, text)) >= personal.SHORTEST_INTRODUCED:
                found.personal.append(personal.phone(text, self.law))
        elif name in self.identities or name in self.homes[personal.EMAIL]:
            written = personal.written_out(text, self.law, lambda _: False)[0]
            found.personal += written or [personal.identity(text, self.law)] * (name in self.identities)
        elif kind == "code":  # a register's codes are numbers of every shape, so only a plain case is personal
            found.personal += personal.written_out(text, self.law, self._is_code)[0]
        else:
            return re.sub(rf"[\s,;]*{GONE}[\s,;{GONE}]*", " ", self._without_personal(text, found, False)).strip()
        return text

    def _of_text(self, text: str) -> Understood:
        found = Understood()
        text = self._without_code(self._without_personal(text, found, True), found)
        if self.pack.is_of_places:
            phrases = Phrases(text, self.retriever, any(name in found.values for name in self.retriever.point))
            found.values |= phrases.values
            found.left_out = [piece.text for piece in phrases.unused]
        else:
            values, found.left_out = self.parts.read(text)
            found.values |= values
        return found

    def _without_code(self, text: str, found: Understood) -> str:
        """A plain number is a code only if it is called one or stands alone, for it may be an amount."""

        def may_be_code(token: str) -> bool:
            is_mixed = not token.isdigit() and re.search(r"\d|[a-z][A-Z]", token) is not None
            return token == text or (len(token) >= 5 and is_mixed) or (len(token) >= 8 and token.isdigit())

        tokens = [token for token in _CODE.finditer(text) if token["word"] or may_be_code(token["value"])]
        for token in tokens[: MOST_CODES * bool(self.codes)]:
            is_called_so = token["word"] and re.search(r"\d", token["value"])
            if name := self._code_field(token["value"]) or (is_called_so and self.codes[0]):
                found.values[name] = token["value"]
                return without(text, *token.span())
        return text
