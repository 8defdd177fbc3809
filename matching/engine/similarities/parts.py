"""Parts of a value that are compared by themselves: those of an address, and a name apart from its years."""

from dataclasses import dataclass

import polars as pl

from matching.engine.rules import Rules
from matching.engine.text import ASIDE, fold, split

YEAR = r"\b[0-9]{1,2}\??-[0-9]{1,3}\b|\b(?:1[0-9]|20|[1-9])[0-9]{2}\b"  # also 701-762 and 39-65
POSTCODE = 5  # digits from which a number that stands alone after the street is no house's


@dataclass(frozen=True)
class Address:
    flat: str
    house: str
    street: str
    locality: str
    premises: str  # the number and the street without its kind, which is often left out or mistaken


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def _numeral(word: str, rules: Rules) -> str:
    kind, meaning = rules.qualifiers.get(word, ("", ""))
    return meaning if kind == "numeral" else ""


def _take_flat(words: list[str], rules: Rules) -> str:
    """Remove "flat 2b", "first floor" and their like from the words, and give its number."""
    found = []
    for at in reversed(range(len(words))):
        is_part = at < len(words) and rules.qualifiers.get(words[at], ("",))[0] == "part"
        if is_part and at + 1 < len(words) and (words[at + 1].isdigit() or _is_letter(words[at + 1])):
            size = 2 + (at + 2 < len(words) and words[at + 1].isdigit() and _is_letter(words[at + 2]))
            found.append("".join(words[at + 1 : at + size]))
            words[at : at + size] = [ASIDE]
        elif is_part and at and words[at] == "floor" and (number := _numeral(words[at - 1], rules)):
            found.append(number)
            words[at - 1 : at + 1] = [ASIDE]
    return " ".join(sorted(found))


def _take_house(line: list[str], rules: Rules) -> str:
    """Remove the house number from the start of the line, or else from its end. In "5th Avenue" there is none."""

    def numbers_a_house(at: int) -> bool:
        return at < len(line) and line[at].isdigit() and not (len(line) == at + 2 and line[-1] in rules.generic)

    if numbers_a_house(0):
        number = line.pop(0)
        if len(line) > 2 and _is_letter(line[0]):
            number += line.pop(0)
        elif len(line) > 1 and numbers_a_house(0):  # the end of a range
            line.pop(0)
        return number
    if len(line) > 2 and line[-2].isdigit() and _is_letter(line[-1]):
        return line.pop(-2) + line.pop()
    return line.pop() if len(line) > 1 and line[-1].isdigit() else ""


def read_address(words: list[str], rules: Rules) -> Address:
    """The lexicon's generic words are the kinds of street. What follows the street only names the region."""
    words = [word for word in words if word not in rules.fillers]
    flat = _take_flat(words, rules)
    lines = [line for text in " ".join(words).split(ASIDE) if (line := text.split())]
    if not lines:
        return Address(flat, "", "", "", "")

    def is_number(line: list[str]) -> bool:
        return line[0].isdigit() and all(word.isdigit() or _is_letter(word) for word in line)

    worded = [n for n, line in enumerate(lines) if not is_number(line)] or [0]
    numbered = [n for n in worded if lines[n][0].isdigit() or (n and is_number(lines[n - 1]))]
    at = (numbered or [n for n in worded if rules.generic.intersection(lines[n])] or worded)[0]
    line, after = lines[at], [word for later in lines[at + 1 :] for word in later]
    named = next((n for n, word in enumerate(line) if word not in rules.generic and not (n == 0 and word.isdigit())), 0)
    end = next((n for n in range(named + 1, len(line)) if line[n] in rules.generic), len(line))
    while end < len(line) and (line[end] in rules.generic or line[end] in rules.qualifiers):
        end += 1
    line, after = line[:end], line[end:] + after
    if at and is_number(lines[at - 1]):
        house = "".join(word for n, word in enumerate(lines[at - 1]) if not n or _is_letter(word))
    else:
        house = _take_house(line, rules)
    if (
        not house
        and at + 1 < len(lines)
        and len(lines[at + 1]) == 1
        and after[0].isdigit()
        and len(after[0]) < POSTCODE
    ):
        house = after.pop(0)
    locality = [word for word in after if word not in rules.area_words and len(word) > 2 and not word.isdigit()]
    premises = [house, *(word for word in line if word not in rules.generic)] if house and line else []
    return Address(flat, house, " ".join(line), " ".join(locality), " ".join(premises))


def part_of(part: str, texts: pl.Series, rules: Rules) -> pl.Series:
    """Null where a text has no such part."""
    if part == "years":
        found = texts.str.extract_all(YEAR).list.join(" ")
    elif part == "letters":
        found = texts.str.replace_all(r"\(.*?\)|[0-9]+", " ").str.strip_chars(" ,-.?")
    else:
        if part == "flat":  # from a column of its own, it stands bare before the house number
            texts = texts.str.replace(r"^([0-9]+[A-Za-z]?|[A-Za-z]), ([0-9]+[A-Za-z]?\b)", "flat $1, $2")
        texts = texts.str.replace(r"^\s*([0-9]+[A-Za-z]?) ?/ ?([0-9]+)", "flat $1, $2").str.replace_all(
            r" # ?", " flat "
        )
        words = split(rules.rewrite(fold(texts))).to_list()
        found = pl.Series([getattr(read_address(some, rules), part) for some in words], dtype=pl.String)
    return found.replace("", None)
