"""Which entries shaped each line of a pair's evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matching.engine.job import Context
from matching.engine.text import plain
from matching.engine.vocabulary.glossary import Glossary, Term, series
from matching.engine.vocabulary.index import WORDED_KINDS
from matching.engine.words import Role
from packs.lexicon import Entry

Values = Mapping[str, Any]
Shaping = dict[str, list[Entry]]
"""By factor, the entries that shaped it: those that rewrite a word before those that only sort it."""

REWRITING = ("area_aliases", "distinct_areas", "abbreviations", "spelling_variants")
IN_AREAS = ("abbreviations", "area_words", "filler_tokens", "qualifiers")


def shapings(glossary: Glossary, context: Context, pairs: Sequence[tuple[Values, Values]]) -> list[Shaping]:
    """For each pair of a left and a right record."""
    kinds = (*WORDED_KINDS, "area")
    fields = [field.name for field in glossary.pack.fields if field.kind in kinds]
    texts = sorted({record[name] for pair in pairs for record in pair for name in fields if record.get(name)})
    reader = _Reader(glossary, context, texts)
    return [reader.shaping(*pair) for pair in pairs]


class _Reader:
    def __init__(self, glossary: Glossary, context: Context, texts: list[str]) -> None:
        self.glossary, self.pack, self.context = glossary, glossary.pack, context
        self.terms = dict(zip(texts, glossary.terms(texts), strict=True))
        self.areas = dict(zip(texts, glossary.areas(texts), strict=True)) if glossary.area_pairs else {}
        self.entries: dict[str, list[Entry]] = {}
        for text, written, readings in zip(texts, plain(series(texts)), glossary.rewritten(texts), strict=True):
            expanded = [entry for entry in glossary.found_in(written) if entry.section == "abbreviations"]
            nested = [e for entry in expanded for value in entry.phrases[1:] for e in glossary.found_in(value)]
            misspelt = [term.meant for term in self.terms[text] if term.role == Role.TYPE]
            sorting = [entry for words in (*readings, *misspelt) for entry in glossary.found_in(words)]
            self.entries[text] = list(dict.fromkeys([*expanded, *sorting, *nested]))

    def shaping(self, left: Values, right: Values) -> Shaping:
        found: dict[str, dict[Entry, None]] = defaultdict(dict)
        for factor, entry in (*self._names(left, right), *self._names(right, left), *self._places(left, right)):
            found[factor][entry] = None
        return {factor: sorted(entries, key=lambda e: e.section not in REWRITING) for factor, entries in found.items()}

    def _written(self, record: Values, *kinds: str) -> list[str]:
        return [record[name] for kind in kinds for name in self.pack.fields_of(kind) if record.get(name)]

    def _names(self, record: Values, other: Values) -> Iterator[tuple[str, Entry]]:
        names = self._written(record, "name", "names")
        theirs = {term.meant for text in self._written(other, "name", "names") for term in self.terms[text]}
        for entry in (entry for text in names for entry in self.entries[text] if entry.section != "area_words"):
            terms = self.glossary.yields[entry]
            for term in [term for term in terms if term.role != Role.FILLER] or terms:
                yield self._factor(term, theirs), entry
        if not any(term.role == Role.TYPE for text in names for term in self.terms[text]):
            for text in self._written(record, "category"):
                yield from (("type", entry) for entry in self.entries[text] if entry.section in REWRITING)

    def _factor(self, term: Term, theirs: set[str]) -> str:
        if term.role == Role.QUALIFIER:
            kind = self.glossary.rules.qualifiers[term.text.replace(" ", "_")][0]
            return "type" if kind == "numeral" and self.context.get("habits", {}).get("graded") else kind
        if term.role == Role.TYPE:
            return "type"
        return "shared" if term.role == Role.IDENTIFYING and term.meant in theirs else "left_over"

    def _places(self, left: Values, right: Values) -> Iterator[tuple[str, Entry]]:
        """No entry can change how two equal texts compare, or a text and none."""
        for factor, level in self.context.get("areas", {}).items():
            one = left.get(level["fields"].get("left", factor))
            other = right.get(level["fields"].get("right", factor))
            if one and other and one != other:
                ends = {self.areas.get(one), self.areas.get(other)}
                yield from ((factor, entry) for entry, pair in self.glossary.area_pairs.items() if pair == ends)
                yield from ((factor, entry) for entry in self._on_one_side(one, other) if entry.section in IN_AREAS)
        for factor in self.pack.fields_of("text"):
            if (one := left.get(factor)) and (other := right.get(factor)):
                yield from ((factor, e) for e in self._on_one_side(one, other) if e.section == "abbreviations")

    def _on_one_side(self, one: str, other: str) -> list[Entry]:
        mine, theirs = self.entries[one], self.entries[other]
        return [entry for entry in (*mine, *theirs) if (entry in mine) != (entry in theirs)]
