"""A lexicon: the vocabulary that people, not counts, give to a pack."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import yaml

from packs.entries import QUALIFIER_KINDS, SECTIONS, Entry
from packs.errors import InputError
from packs.faults import find_faults
from packs.pack import ERRORS_SHOWN, Pack
from packs.pack_text import decode

__all__ = ["QUALIFIER_KINDS", "Entry", "Lexicon", "parse_lexicon", "parse_stored", "shipped_lexicon"]


@dataclass(frozen=True)
class Lexicon:
    entries: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Lexicon:
        return cls(tuple(sorted(entries)))

    def section(self, name: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.section == name]

    @cached_property
    def by_key(self) -> dict[str, Entry]:
        return {entry.key: entry for entry in self.entries}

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
            lines += [f"  - {entry.line}" for entry in entries]
        return "\n".join(lines) + "\n"


class _Misread(Exception):
    def __init__(self, at: yaml.Node | yaml.Event, cause: str) -> None:
        self.error = (_line(at), cause)


def _line(at: yaml.Node | yaml.Event) -> int:
    return at.start_mark.line + 1 if at.start_mark else 1


def _text(node: yaml.Node, needed: bool = True) -> str:
    # Nodes, not loaded values: "no" and "010" are words here, and errors need their line.
    if not isinstance(node, yaml.ScalarNode) or (needed and not node.value.strip()):
        raise _Misread(node, "A word or phrase is needed here.")
    return " ".join(node.value.split())


def _entry(section: str, node: yaml.Node) -> Entry:
    given = [(_text(k), value) for k, value in node.value] if isinstance(node, yaml.MappingNode) else [("token", node)]
    cells, keys = dict(given), SECTIONS[section].keys
    if len(cells) < len(given):
        raise _Misread(node, "This entry has a key twice. Is a dash missing before the second?")
    if unknown := [key for key in cells if key not in ("token", *keys, "note")]:
        raise _Misread(
            node, f"An entry of {section} has no key {unknown[0]!r}, only token, {', '.join((*keys, 'note'))}."
        )
    if missing := [key for key in ("token", *keys) if key not in cells]:
        raise _Misread(node, f"An entry of {section} needs {missing[0]!r}.")
    nodes = [cells[key] for key in keys]
    if section == "abbreviations" and isinstance(nodes[0], yaml.SequenceNode) and nodes[0].value:
        nodes = nodes[0].value
    note = _text(cells["note"], needed=False) if "note" in cells else ""
    return Entry(section, _text(cells["token"]), tuple(map(_text, nodes)), note)


def _items(text: str) -> Iterator[tuple[str, yaml.Node]]:
    """Each entry's section and node."""
    root = yaml.compose(text, Loader=yaml.CSafeLoader)
    if root and not isinstance(root, yaml.MappingNode):
        raise _Misread(root, f"A lexicon has the sections {', '.join(SECTIONS)}.")
    for key, items in root.value if root else ():
        section = _text(key)
        if section not in SECTIONS:
            raise _Misread(key, f"{section!r} is not one of the sections {', '.join(SECTIONS)}.")
        if isinstance(items, yaml.SequenceNode):
            yield from ((section, item) for item in items.value)
        elif items.value:
            raise _Misread(items, f"The section {section} is a list, with a dash before each entry.")


def _refuse_aliases(text: str) -> None:
    """They would let a small file hold millions of entries, none with a line of its own."""
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        if isinstance(event, yaml.AliasEvent):
            raise _Misread(event, "Write the value out: a lexicon has no YAML aliases.")


def _read(text: str) -> tuple[list[Entry], list[tuple[int, str]]]:
    """The entries that can be read, and every error with its line."""
    entries: list[Entry] = []
    lines: dict[int, int] = {}  # by an entry's identity, as a duplicate equals its original
    errors = []
    try:
        _refuse_aliases(text)
        for section, node in _items(text):
            try:
                entries.append(_entry(section, node))
                lines[id(entries[-1])] = _line(node)
            except _Misread as misread:
                errors.append(misread.error)
    except _Misread as misread:
        errors.append(misread.error)
    except yaml.MarkedYAMLError as error:
        errors.append(_not_yaml(text, error))
    except yaml.reader.ReaderError as error:
        errors.append(
            (text.encode()[: error.position].count(b"\n") + 1, "This is not text: it has a control character.")
        )
    for fault in find_faults(entries):
        *earlier, last = sorted(lines[id(entry)] for entry in fault.entries)
        errors.append((last, fault.reason + "".join(f" See line {line}." for line in earlier[:3])))
    return entries, errors


def _not_yaml(text: str, error: yaml.MarkedYAMLError) -> tuple[int, str]:
    line = error.problem_mark.line if error.problem_mark else 0
    written = "".join(text.splitlines()[line : line + 1])
    if "\t" in written:
        return line + 1, "YAML is indented with spaces, and this line has a tab."
    opened = error.context_mark.line if error.context_mark else line
    where = f", in what line {opened + 1} opens" if opened != line else ""
    return line + 1, f"“{written.strip()[:60]}” is not valid YAML: {error.problem}{where}."


def parse_lexicon(text: str | bytes) -> Lexicon:
    """Raises InputError, with a line of text for each error."""
    entries, errors = _read(text if isinstance(text, str) else decode(text, "lexicon"))
    if errors:
        shown = [f"Line {line} of the lexicon: {cause}" for line, cause in sorted(errors)[:ERRORS_SHOWN]]
        more = [f"There are {len(errors):,} errors in all."] * (len(errors) > ERRORS_SHOWN)
        raise InputError("\n".join(shown + more))
    return Lexicon.of(entries)


def parse_stored(text: str) -> Lexicon:
    """A version, or a pack's own file. It is not judged again, so a stricter release can still read every version."""
    return Lexicon.of(_entry(section, node) for section, node in _items(text))


def shipped_lexicon(pack: Pack) -> Lexicon:
    return _shipped(pack.folder / pack.lexicon_file) if pack.lexicon_file else Lexicon()


@cache
def _shipped(path: Path) -> Lexicon:
    return parse_stored(path.read_text("utf-8"))
