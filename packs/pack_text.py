"""A pack as YAML text: reading it safely, finding a fault's line, and writing it one entry a line."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from packs.errors import InputError

LONGEST_TEXT = 100_000
DEEPEST = 8
ORDER = ("title", "noun", "based_on", "label", "one_to_one", "review_at", "lexicon_file", "fields", "comparisons")


def decode(data: bytes, noun: str) -> str:
    import charset_normalizer

    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None:
        raise InputError(f"The {noun} is not text in UTF-8, UTF-16 or Windows-1252.")
    if not str(found).strip():
        raise InputError(f"The {noun}'s file is empty.")
    return str(found).replace("\N{NO-BREAK SPACE}", " ")


def data_of(text: str) -> Any:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"A pack has at most {LONGEST_TEXT:,} characters.")
    try:
        depth = 0
        for event in yaml.parse(text, Loader=yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None) or depth > DEEPEST:
                raise _unreadable(event, "a pack has no YAML aliases, tags or deep nesting")
            if isinstance(event, yaml.ScalarEvent) and re.search("[\0-\b\ud800-\udfff]", event.value):
                raise _unreadable(event, "a pack has no control characters")
        _refuse_repeats(yaml.compose(text, Loader=yaml.CSafeLoader))
        return yaml.load(text, Loader=yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"Line {line} of the pack cannot be read: {error.problem}.") from None
    except yaml.YAMLError, ValueError:
        raise InputError("The pack is not YAML text.") from None


def _unreadable(at: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=at.start_mark)


def _entries(node: Any) -> list[tuple[Any, Any]]:
    """Each key's node with its value's. An item of a list is its own key."""
    if isinstance(node, yaml.SequenceNode):
        return [(item, item) for item in node.value]
    return list(node.value) if isinstance(node, yaml.MappingNode) else []


def _refuse_repeats(node: Any) -> None:
    """YAML would keep the last one and say nothing."""
    seen = set()
    for key, value in _entries(node):
        if key is not value and isinstance(key, yaml.ScalarNode):
            if key.value in seen:
                raise _unreadable(key, f"{key.value[:60]!r} is there twice")
            seen.add(key.value)
        _refuse_repeats(value)


def _openings(text: str) -> Iterator[tuple[str, Any]]:
    """How a fault begins, and the node that it is then about."""
    for top, entries in _entries(yaml.compose(text, Loader=yaml.CSafeLoader)):
        name = str(top.value)
        for number, (key, _) in enumerate(_entries(entries), 1):
            named = {"fields": f"The field {key.value!r}", "holds": f"Hold {number}"}
            yield rf"{re.escape(named.get(name, f'In {name}, {key.value!r}'))}[ :]", key
        yield rf"(?i)(The pack: (there is no key ')?|The )?{re.escape(name)}\b", top


def with_lines(faults: list[str], text: str) -> list[str]:
    openings = list(_openings(text))
    nodes = (next((node for start, node in openings if re.match(start, fault)), None) for fault in faults)
    return [f"Line {at.start_mark.line + 1}. {fault}" if at else fault for at, fault in zip(nodes, faults, strict=True)]


def without_line(fault: str) -> str:
    return re.sub(r"^Line \d+\. ", "", fault)


def _line(value: Any) -> str:
    """Written as the one item of a list, which makes YAML quote whatever needs it."""
    text: str = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 30)
    return text.strip()[1:-1]


def text_of(data: dict[str, Any]) -> str:
    lines = []
    for key in dict.fromkeys(key for key in (*ORDER, "similarities", "search", "holds", *data) if key in data):
        if not (value := data[key]) or not isinstance(value, dict | list):
            lines.append(f"{key}: {_line(value)}")
        elif isinstance(value, dict):
            lines += ["", f"{key}:", *(f"  {_line(name)}: {_line(each)}" for name, each in value.items())]
        else:
            lines += ["", f"{key}:", *(f"  - {_line(each)}" for each in value)]
    return "\n".join(lines) + "\n"
