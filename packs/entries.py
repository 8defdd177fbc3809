"""One line of a lexicon, and the sections that it can stand in."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import yaml
from anyascii import anyascii

from packs.pack import Pack

QUALIFIER_KINDS = ("numeral", "direction", "part", "status")
MOST_EXPANSIONS = 3
LONGEST_PHRASE = 120
LONGEST_NOTE = 500


@dataclass(frozen=True)
class Section:
    noun: str
    keys: tuple[str, ...]  # that its entries have beside `token` and `note`
    says: str  # what an entry says of its token, with a place for each key
    about_areas: bool = False


SECTIONS = {
    "abbreviations": Section("abbreviation", ("expands_to",), "stands for {}"),
    "generic_tokens": Section("generic word", (), "is a generic word"),
    "filler_tokens": Section("filler word", (), "is a filler word"),
    "spelling_variants": Section("spelling variant", ("same_as",), "is a spelling of {}"),
    "qualifiers": Section("qualifier", ("kind", "means"), "is the {} {}"),
    "area_words": Section("area word", (), "is an area word", about_areas=True),
    "area_aliases": Section("area alias", ("same_as",), "is the same area as {}", about_areas=True),
    "distinct_areas": Section("distinct area", ("not_same_as",), "is not the same area as {}", about_areas=True),
}
AREA_PAIRS = ("area_aliases", "distinct_areas")


def sections_for(pack: Pack) -> dict[str, Section]:
    """Those that can have an effect in the pack."""
    reads_localities = not pack.is_of_places and any(
        "locality of " in spec.get("field", "") for spec in pack.comparisons
    )
    return {
        name: section
        for name, section in SECTIONS.items()
        if pack.is_of_places or not section.about_areas or (reads_localities and name not in AREA_PAIRS)
    }


def bare(text: str) -> str:
    """What two spellings of one token have in common: "P.H.C." and "phc" cannot have an entry each."""
    text = re.sub(r"(?<=\b[a-z])[./] ?(?=[a-z]\b)|['`]", "", anyascii(text).lower().replace("&", " and "))
    return " ".join(re.findall("[a-z]+|[0-9]+", text))


@dataclass(frozen=True, order=True)
class Entry:
    section: str
    token: str
    values: tuple[str, ...] = ()  # the section's keys in order; for an abbreviation, each of its expansions
    note: str = ""

    def __str__(self) -> str:
        return f"“{self.token}” {self.meaning}"

    @property
    def kind(self) -> Section:
        return SECTIONS[self.section]

    @property
    def meaning(self) -> str:
        quoted = [f"“{value}”" for value in self.values]
        if self.section == "qualifiers":
            return self.kind.says.format(self.values[0], quoted[1])
        return self.kind.says.format(" or ".join(quoted))

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """The token and the values, bare."""
        return tuple(map(bare, (self.token, *self.values)))

    @cached_property
    def key(self) -> str:
        """What stays the same while an entry is changed. An area may have many aliases, so there both names count."""
        return ":".join([self.section, *(sorted(self.phrases) if self.section in AREA_PAIRS else self.phrases[:1])])

    @cached_property
    def line(self) -> str:
        data: dict[str, Any] = {"token": self.token}
        if self.section == "abbreviations" and len(self.values) > 1:
            data["expands_to"] = list(self.values)
        else:
            data.update(zip(self.kind.keys, self.values, strict=True))
        if self.note:
            data["note"] = self.note
        item = [data if len(data) > 1 else self.token]
        flow = yaml.dump(
            item, Dumper=yaml.CSafeDumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6
        )
        return str(flow).strip()[1:-1]

    def as_row(self) -> list[str]:
        return [self.section, self.token, self.note, *self.values]

    @classmethod
    def from_row(cls, row: list[str]) -> Entry:
        section, token, note, *values = row
        return cls(section, token, tuple(values), note)
