"""A lexicon, folded and indexed for use on whole columns."""

from functools import lru_cache
from itertools import islice

import numpy as np
import polars as pl

from matching.engine.arrays import components, in_parts
from matching.engine.steps import TEXT, Step, apply, replacing, substituting
from matching.engine.text import plain
from packs.entries import MOST_EXPANSIONS
from packs.lexicon import Entry, Lexicon

NUMERALS = 100  # a longer number is a word of the name, such as "445 Air Force Hospital"
SHORTEST_GLUED = 4
_PADDING = Step(" " + TEXT + " ", " {} ".format)


def _spaced(phrase: str) -> str:
    """Every word with a space of its own on both sides, so that neighbouring replacements do not overlap."""
    return f" {phrase.replace(' ', '  ')} "


def _folded(lexicon: Lexicon) -> Lexicon:
    texts = iter(plain(pl.Series([t for e in lexicon.entries for t in (e.token, *e.values)], dtype=pl.String)))
    entries = [Entry(e.section, next(texts), tuple(islice(texts, len(e.values)))) for e in lexicon.entries]
    return Lexicon(tuple(entry for entry in entries if entry.token and all(entry.values)))


def _one_word(phrase: str) -> str:
    return phrase.replace(" ", "_")


class Rules:
    """In a rewritten name, a phrase that the lexicon lists is one word, joined by underscores."""

    def __init__(self, lexicon: Lexicon) -> None:
        lexicon = _folded(lexicon)

        def tokens(section: str) -> set[str]:
            return {_one_word(entry.token) for entry in lexicon.section(section)}

        self.generic, self.fillers, self.area_words = map(tokens, ("generic_tokens", "filler_tokens", "area_words"))
        self.qualifiers = {str(number): ("numeral", str(number)) for number in range(NUMERALS)}
        self.qualifiers |= {_one_word(e.token): (e.values[0], e.values[1]) for e in lexicon.section("qualifiers")}
        self.qualifier_meanings = {word: meaning for word, (_, meaning) in self.qualifiers.items()}
        self.area_aliases = [(e.token, e.values[0]) for e in lexicon.section("area_aliases")]
        self.distinct_areas = [(e.token, e.values[0]) for e in lexicon.section("distinct_areas")]
        self.abbreviations = {e.token: e.values[:MOST_EXPANSIONS] for e in lexicon.section("abbreviations")}

        variants = [(e.token, e.values[0]) for e in lexicon.section("spelling_variants")]
        self.meanings = self._meanings([(_one_word(one), _one_word(other)) for one, other in variants])
        self.generic |= {word for word, meaning in self.meanings.items() if meaning in self.generic}
        listed = {*self.generic, *self.fillers, *self.qualifiers, *self.meanings}
        self._phrases = {_spaced(word.replace("_", " ")): _spaced(word) for word in listed if "_" in word}
        self._rewritten = [self._rewriting(n) for n in range(MOST_EXPANSIONS)]
        self._expands = [self._expanding(n) for n in range(MOST_EXPANSIONS)]

    def _meanings(self, variants: list[tuple[str, str]]) -> dict[str, str]:
        """For each listed spelling, the one that stands for all that are linked to it: a generic one if any is."""
        words = sorted({word for pair in variants for word in pair}, key=lambda word: (word not in self.generic, word))
        number = {word: n for n, word in enumerate(words)}
        edges = np.array([(number[one], number[other]) for one, other in variants], dtype=np.int32).reshape(-1, 2)
        roots = components(edges[:, 0], edges[:, 1], len(words))
        return {word: words[root] for word, root in zip(words, roots, strict=True)}

    def _nth_expansions(self, n: int) -> dict[str, str]:
        table = {token: values[min(n, len(values) - 1)] for token, values in self.abbreviations.items()}
        for _ in range(2):  # an expansion may itself hold an abbreviation
            table = {
                token: " ".join(word if word == token else table.get(word, word) for word in phrase.split())
                for token, phrase in table.items()
            }
        kinds = {word for phrase in table.values() for word in phrase.split() if word in self.generic}
        pairs = {pair for phrase in table.values() for pair in zip(phrase.split(), phrase.split()[1:], strict=False)}
        glued = {a + b: f"{a} {b}" for a, b in pairs if {a, b} <= kinds and min(len(a), len(b)) >= SHORTEST_GLUED}
        spelt = {" ".join(t): p for t, p in table.items() if t.isalpha() and len(t) <= 4 and " " in p}  # P H C
        return {_spaced(token): _spaced(phrase) for token, phrase in (glued | spelt | table).items()}

    def rewrite(self, folded: pl.Series, n: int = 0) -> pl.Series:
        """Folded texts with each abbreviation's nth expansion, or its last."""
        return in_parts(lambda part: apply(part, *self._rewritten[n]), folded) if len(folded) else folded

    def _rewriting(self, n: int) -> list[Step]:
        tables = filter(None, (self._nth_expansions(n), self._phrases))
        longest_first = (sorted(table.items(), key=lambda item: (-len(item[0]), item[0])) for table in tables)
        return [substituting(" +", "  "), _PADDING, *(replacing(dict(table)) for table in longest_first)]

    def _expanding(self, n: int) -> Step:
        tokens = [f" {token} " for token, values in self.abbreviations.items() if len(values) > n]
        has_any = TEXT.str.contains_any(pl.lit(tokens, pl.List(pl.String)))
        return Step(has_any, lambda text: any(token in text for token in tokens))

    def has_expansion(self, folded: pl.Series, n: int) -> pl.Series:
        """Whether each text holds an abbreviation with an nth expansion."""
        found = apply(folded, _PADDING, self._expands[n], gives=pl.Boolean)
        return found.fill_null(False) if found.null_count() else found


@lru_cache(maxsize=16)
def rules_of(lexicon: Lexicon) -> Rules:
    return Rules(lexicon)
