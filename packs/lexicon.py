"""A lexicon: the vocabulary that people, not counts, give to a pack."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

from packs.errors import InputError
from packs.pack import Pack

# Each section of the file, with the keys that its entries have beside `token` and `note`.
SECTIONS: dict[str, tuple[str, ...]] = {
    "abbreviations": ("expands_to",),
    "generic_tokens": (),
    "filler_tokens": (),
    "spelling_variants": ("same_as",),
    "qualifiers": ("kind", "means"),
    "area_words": (),
    "area_aliases": ("same_as",),
    "distinct_areas": ("not_same_as",),
}
QUALIFIER_KINDS = ("numeral", "direction", "part", "status")


@dataclass(frozen=True, order=True)
class Entry:
    section: str
    token: str
    values: tuple[str, ...] = ()  # the section's keys in order; for an abbreviation, each of its expansions
    note: str = ""

    def as_data(self) -> str | dict[str, Any]:
        data: dict[str, Any] = {"token": self.token}
        if self.section == "abbreviations" and len(self.values) > 1:
            data["expands_to"] = list(self.values)
        else:
            data.update(zip(SECTIONS[self.section], self.values, strict=True))
        if self.note:
            data["note"] = self.note
        return data if len(data) > 1 else self.token


@dataclass(frozen=True)
class Lexicon:
    entries: tuple[Entry, ...] = ()

    def section(self, name: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.section == name]

    @cached_property
    def digest(self) -> str:
        """A hash of the content, whatever its order or layout."""
        content = [[entry.section, entry.token, entry.values, entry.note] for entry in sorted(self.entries)]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()

    def to_yaml(self) -> str:
        """One entry a line, in a fixed order, so that versions compare line by line."""
        lines = []
        for name in SECTIONS:
            entries = sorted(self.section(name))
            lines.append(f"{name}:" if entries else f"{name}: []")
            lines += [f"  - {_one_line(entry.as_data())}" for entry in entries]
        return "\n".join(lines) + "\n"


def _one_line(data: object) -> str:
    options: dict[str, Any] = {"default_flow_style": True, "allow_unicode": True, "sort_keys": False, "width": 10**6}
    return str(yaml.dump([data], Dumper=yaml.CSafeDumper, **options)).strip()[1:-1]


def _refusal(node: yaml.Node, cause: str) -> InputError:
    return InputError(f"Line {node.start_mark.line + 1} of the lexicon: {cause}.")


def _text(node: yaml.Node) -> str:
    # Nodes, not loaded values: "no" and "010" are words here, and errors need their line.
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise _refusal(node, "a word or phrase is needed here")
    return " ".join(node.value.split())


def _entry(section: str, node: yaml.Node) -> Entry:
    cells = {_text(key): value for key, value in node.value} if isinstance(node, yaml.MappingNode) else {"token": node}
    needed = ("token", *SECTIONS[section])
    if unknown := [key for key in cells if key not in (*needed, "note")]:
        raise _refusal(node, f"an entry of {section} has no key {unknown[0]!r}")
    if missing := [key for key in needed if key not in cells]:
        raise _refusal(node, f"an entry of {section} needs {missing[0]!r}")
    nodes = [cells[key] for key in SECTIONS[section]]
    if section == "abbreviations" and isinstance(nodes[0], yaml.SequenceNode) and nodes[0].value:
        nodes = nodes[0].value
    values = tuple(map(_text, nodes))
    if section == "qualifiers" and values[0] not in QUALIFIER_KINDS:
        raise _refusal(node, f"a qualifier's kind is one of {', '.join(QUALIFIER_KINDS)}")
    return Entry(section, _text(cells["token"]), values, _text(cells["note"]) if "note" in cells else "")


def _entries(root: yaml.Node) -> Iterator[Entry]:
    if not isinstance(root, yaml.MappingNode):
        raise _refusal(root, f"a lexicon has the sections {', '.join(SECTIONS)}")
    for key, items in root.value:
        section = _text(key)
        if section not in SECTIONS:
            raise _refusal(key, f"{section!r} is not one of the sections {', '.join(SECTIONS)}")
        if isinstance(items, yaml.SequenceNode):
            yield from (_entry(section, item) for item in items.value)
        elif items.value:
            raise _refusal(items, f"{section} is a list, with a dash before each entry")


def parse_lexicon(text: str | bytes) -> Lexicon:
    try:
        root = yaml.compose(text, Loader=yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"Line {line} of the lexicon is not valid YAML: {error.problem}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"The lexicon is not valid YAML: {error}.") from None
    return Lexicon(tuple(sorted(set(_entries(root)))) if root else ())


def shipped_lexicon(pack: Pack) -> Lexicon:
    return _read(pack.folder / pack.lexicon_file)


@cache
def _read(path: Path) -> Lexicon:
    return parse_lexicon(path.read_text("utf-8"))
