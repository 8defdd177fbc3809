"""Reading a file of receipts: one a line, or laid out over several lines."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any, NoReturn

from matching.receipts.canonical import ID_NAMES, Receipt
from packs.errors import InputError

LONGEST = 300_000_000  # characters in a line, or in a file that is not in lines; a crosswalk takes 130 a link
SPACE = re.compile(r"[ \t\r\n]*")


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers disagree on which of two members of one name counts, so a person could be shown the unchecked one."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has a name twice")
    return found


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a number")


DECODER = json.JSONDecoder(object_pairs_hook=_members, parse_constant=_refuse)


def _values(text: str, line: int) -> Iterator[tuple[int, Any]]:
    at = counted = 0
    while (at := at + len(next(SPACE.finditer(text, at))[0])) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            line += text.count("\n", at, min(error.pos, len(text.rstrip())))
            raise InputError(f"Line {line} is not JSON, or is cut short: {error.msg.removesuffix(' at')}.") from None
        except (ValueError, RecursionError) as error:
            cause = error if isinstance(error, ValueError) else "it is nested too deeply"
            raise InputError(f"Line {line} is not JSON that can be checked: {cause}.") from None
        yield from ((line, each) for each in (value if isinstance(value, list) else [value]))


def _texts(file: IO[str]) -> Iterator[tuple[int, str]]:
    number = 0
    while text := file.readline(LONGEST + 1):
        number += 1
        if text.strip() in ("{", "["):
            text += file.read(LONGEST + 1)
        if len(text) > LONGEST:
            raise InputError(f"Line {number} begins more than {LONGEST:,} characters of JSON, which is the limit.")
        yield number, text.removeprefix("\N{BYTE ORDER MARK}")  # files that were joined each keep theirs


def _receipt(line: int, value: Any) -> Receipt:
    format = value.get("format") if isinstance(value, dict) else None
    if not isinstance(format, str):
        raise InputError(f"Line {line} is not a receipt: it names no format.")
    if format not in ID_NAMES:
        raise InputError(f"Line {line} has the format {format[:40]!r}. This release knows {', '.join(ID_NAMES)}.")
    return dict(value)


def read_receipts(file: IO[bytes]) -> Iterator[tuple[int, Receipt]]:
    """Each with the line on which it begins."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    found = False
    try:
        for number, text in _texts(io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]))):
            for line, value in _values(text, number):
                found = True
                yield line, _receipt(line, value)
    except UnicodeError:
        raise InputError("The file is not text in UTF-8 or UTF-16.") from None
    if not found:
        raise InputError("The file holds no receipt.")
