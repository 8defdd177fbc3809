"""Similarities of phone numbers, e-mail addresses and web sites."""

from collections import Counter
from contextlib import suppress

import numpy as np
import polars as pl
from rapidfuzz import process
from rapidfuzz.distance import Postfix

from matching.engine.arrays import Floats, Ints
from matching.engine.similarities.base import Similarity, Values
from matching.engine.similarities.characters import Exact
from packs.pack import common_data

SHORTEST_PHONE = 7
SAME_ENDING = 0.9  # one number is the other without its country or area code


def in_e164(numbers: list[str], region: str | None) -> list[str]:
    """Without a region, national numbers are taken to be of the country that most international ones name."""
    import phonenumbers

    def parsed(number: str, region: str | None) -> phonenumbers.PhoneNumber | None:
        with suppress(phonenumbers.NumberParseException):
            found = phonenumbers.parse(number, region)
            if phonenumbers.is_possible_number_with_reason(found) == phonenumbers.ValidationResult.IS_POSSIBLE:
                return found
        return None

    countries = Counter(found.country_code for number in numbers if (found := parsed(number, None)))
    if not region and countries:
        region = phonenumbers.region_code_for_country_code(countries.most_common(1)[0][0] or 0)
    return [
        phonenumbers.format_number(found, phonenumbers.PhoneNumberFormat.E164) if found else number
        for number in numbers
        for found in [parsed(number, region)]
    ]


class Phone(Similarity):
    label, floor, against, refits = "number", 0.0, 1.0, True
    phrases = {SAME_ENDING: "They agree, but one lacks the country or dialling code"}

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        first = values.written.str.extract(r"(\+?\(?[0-9][0-9 ().-]{5,})").fill_null("")
        numbers = first.str.replace_all("[^+0-9]", "").str.replace("^00([1-9])", "+$1")
        if (region := values.options.get("region")) or numbers.str.starts_with("+").any():
            numbers = pl.Series(in_e164(numbers.to_list(), region), dtype=pl.String)
        self.numbers = numbers.str.strip_chars_start("0")
        self.texts, self.lengths = self.numbers.to_numpy(), self.numbers.str.len_bytes().to_numpy()

    def keys(self) -> pl.Series:
        return self.numbers

    def between(self, x: Ints, y: Ints) -> Floats:
        ending = process.cpdist(self.texts[x], self.texts[y], scorer=Postfix.similarity, dtype=np.int32)
        shorter = np.minimum(self.lengths[x], self.lengths[y])
        alike = (ending == shorter) * np.where(self.lengths[x] == self.lengths[y], 1, SAME_ENDING)
        return np.where(shorter < SHORTEST_PHONE, np.nan, alike)


class Email(Exact):
    label, against = "address", 1.0

    def keys(self) -> pl.Series:
        found = self.values.written.str.to_lowercase().str.extract(r"([\w.+'-]+@[\w-]+(?:\.[\w-]+)+)")
        return found.str.replace(r"\+[^@]*@", "@")


class Domain(Email):
    """The host of a web site or an e-mail address. At a host that anyone can use, the whole address must agree."""

    label = "domain"

    def keys(self) -> pl.Series:
        text = self.values.written.str.to_lowercase().str.replace(r"^\s*(?:[a-z]+://)?(?:www\.)?", "")
        host = text.str.extract(r"^(?:[^@/]*@)?([\w-]+(?:\.[\w-]+)+)")
        shared = host.str.extract(r"^([^.]+)").is_in(common_data()["shared_hosts"]).fill_null(False)
        return super().keys().fill_null(text.str.extract(r"^(\S+/[^\s/]+)")).zip_with(shared, host)
