"""What no lexicon may hold: loops, duplicates, contradictions, and entries that could never apply."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from packs.entries import AREA_PAIRS, LONGEST_NOTE, LONGEST_PHRASE, MOST_EXPANSIONS, QUALIFIER_KINDS, Entry

ROLES = ("generic_tokens", "filler_tokens", "qualifiers")


@dataclass(frozen=True)
class Fault:
    entries: tuple[Entry, ...]  # without any one of them, it is gone
    reason: str


def find_faults(entries: Sequence[Entry]) -> list[Fault]:
    if malformed := [Fault((entry,), reason) for entry in entries for reason in _malformed(entry)]:
        return malformed
    by_key = {entry.key: entry for entry in reversed(entries)}
    return [*_repeats(entries), *_contradictions(by_key), *_loops(by_key.values())]


def _malformed(entry: Entry) -> Iterator[str]:
    texts = (entry.token, *entry.values)
    if max(map(len, texts)) > LONGEST_PHRASE or len(entry.note) > LONGEST_NOTE:
        yield f"A word or phrase has at most {LONGEST_PHRASE} characters, and a note {LONGEST_NOTE}."
    elif any(character < " " for text in (*texts, entry.note) for character in text):
        yield "An entry cannot hold a control character."
    elif "" in entry.phrases:
        yield f"“{texts[entry.phrases.index('')]}” has no letter or digit, and punctuation is never compared."
    elif entry.section == "qualifiers":
        if entry.values[0] not in QUALIFIER_KINDS:
            yield f"A qualifier's kind is one of {', '.join(QUALIFIER_KINDS)}."
    elif entry.phrases[0] in entry.phrases[1:]:
        yield f"“{entry.token}” stands on both sides. Case, accents and punctuation are ignored anyway."
    elif len(set(entry.phrases)) < len(entry.phrases):
        yield f"“{entry.token}” has the same expansion twice."
    elif len(entry.values) > MOST_EXPANSIONS:
        yield f"“{entry.token}” has {len(entry.values)} expansions, and {MOST_EXPANSIONS} is the most."


def _repeats(entries: Sequence[Entry]) -> Iterator[Fault]:
    first: dict[str, Entry] = {}
    for entry in entries:
        if (earlier := first.get(entry.key)) is None:
            first[entry.key] = entry
        elif sorted(earlier.phrases) == sorted(entry.phrases):
            yield Fault((earlier, entry), f"This is a duplicate: {earlier} already.")
        else:
            advice = "Give one entry both expansions" if entry.section == "abbreviations" else "Change that entry"
            yield Fault((earlier, entry), f"{earlier} already. {advice}.")


def _contradictions(by_key: dict[str, Entry]) -> Iterator[Fault]:
    def others(sections: Iterable[str], *words: str) -> list[Entry]:
        return [by_key[key] for section in sections for word in words if (key := f"{section}:{word}") in by_key]

    for entry in by_key.values():
        word = entry.key.partition(":")[2]
        if entry.section == "abbreviations":
            for other in others((*ROLES, "spelling_variants", "area_words"), word):
                yield Fault((entry, other), f"{entry}, and is expanded first. So it cannot also hold that {other}.")
        elif entry.section == "spelling_variants":
            for other in others(("qualifiers", "filler_tokens"), *entry.phrases):
                yield Fault((entry, other), f"{other}. List each of its spellings as a {other.kind.noun} too.")
            for other in others(("abbreviations",), entry.phrases[1]):
                yield Fault((entry, other), f"{other}. List “{entry.token}” as an abbreviation too.")
        for exclusive in (ROLES, AREA_PAIRS):
            if entry.section in exclusive:
                for other in others(exclusive[exclusive.index(entry.section) + 1 :], word):
                    yield Fault((entry, other), f"This is a contradiction: {entry}, and {other}.")


def runs_of(phrase: str) -> list[str]:
    """Every stretch of neighbouring words."""
    words = phrase.split()
    return [" ".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1)]


def _loops(entries: Iterable[Entry]) -> Iterator[Fault]:
    rewriting = {(e.section, e.phrases[0]): e for e in entries if e.section in ("abbreviations", "spelling_variants")}
    leads_to = {
        entry: [
            rewriting[entry.section, part]
            for value in entry.phrases[1:]
            for part in (runs_of(value) if entry.section == "abbreviations" else [value])
            if (entry.section, part) in rewriting
        ]
        for entry in rewriting.values()
    }
    while loop := _a_loop(leads_to):
        yield Fault(loop, f"This is a loop: {', and '.join(map(str, loop))}.")
        del leads_to[loop[0]]


def _a_loop(leads_to: dict[Entry, list[Entry]]) -> tuple[Entry, ...]:
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        return tuple(error.args[1][:0:-1])
    return ()
