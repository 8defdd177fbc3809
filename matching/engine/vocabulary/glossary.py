"""A lexicon's entries by the words that call them up, and texts as the engine reads them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from matching.engine.areas import area_names
from matching.engine.names import MOST_WORDS
from matching.engine.rarity import counts_of
from matching.engine.rules import rules_of
from matching.engine.text import ASIDE, fold, plain, split
from matching.engine.words import Role, Words
from packs.entries import AREA_PAIRS
from packs.faults import runs_of
from packs.lexicon import Entry, Lexicon
from packs.pack import Pack, load_pack


def series(texts: Iterable[str | None]) -> pl.Series:
    return pl.Series(list(texts), dtype=pl.String)


@dataclass(frozen=True)
class Term:
    """One word of a text after the lexicon has rewritten it."""

    text: str
    meant: str  # the spelling that stands for it, if it is a listed variant, a qualifier or a misspelt generic word
    role: Role
    seen: int  # in the pack's counts
    rarity: float

    @property
    def role_name(self) -> str:
        return self.role.name.lower()

    @property
    def worth(self) -> float:
        return self.rarity if self.role == Role.IDENTIFYING else 0


class Glossary:
    def __init__(self, pack: Pack, lexicon: Lexicon) -> None:
        self.pack, self.rules = pack, rules_of(lexicon)
        self.tokens = dict(zip(lexicon.entries, plain(series(e.token for e in lexicon.entries)), strict=True))
        self.yields = dict(zip(lexicon.entries, self.terms(self.tokens.values()), strict=True))
        pairs = [entry for entry in lexicon.entries if entry.section in AREA_PAIRS]
        self.area_pairs = dict(zip(pairs, self.ends_of(pairs), strict=True))

        self._by_phrase: dict[str, list[Entry]] = defaultdict(list)
        for entry, token in self.tokens.items():
            if entry not in self.area_pairs:
                self._by_phrase[token].append(entry)

        self.short_for: dict[str, set[str]] = defaultdict(set)  # for a phrase, the abbreviations that yield it
        tokens = [self.tokens[entry] for entry in lexicon.section("abbreviations")]
        for token, readings in zip(tokens, self.rewritten(tokens), strict=True):
            for phrase in {run for reading in readings for run in runs_of(reading)}:
                self.short_for[phrase].add(token)
        spaced = [" ".join(token) for token in tokens]
        self._spelt_out = {
            token
            for token, letters, readings in zip(tokens, spaced, self.rewritten(spaced), strict=True)
            if readings != [letters] and token in self.short_for.get(readings[0], ())
        }

    def areas(self, texts: Iterable[str | None]) -> list[str]:
        """As areas are compared; empty for none."""
        return area_names(series(texts), self.rules, prefixes=[]).fill_null("").to_list()

    def ends_of(self, pairs: list[Entry]) -> list[frozenset[str]]:
        """The two areas of each such entry."""
        ends = self.areas(text for entry in pairs for text in (entry.token, *entry.values))
        return [frozenset(ends[start : start + 2]) for start in range(0, len(ends), 2)]

    def token_of(self, entry: Entry) -> str:
        return self.tokens.get(entry) or str(plain(series([entry.token]))[0])

    def rewritten(self, texts: list[str]) -> list[list[str]]:
        """Each text's plain words, once for each way to expand its abbreviations."""
        folded = fold(series(texts))
        ways = max(map(len, self.rules.abbreviations.values()), default=1)
        columns = [self.rules.rewrite(folded, n).str.extract_all("[a-z0-9]+").list.join(" ") for n in range(ways)]
        return [list(dict.fromkeys(readings)) for readings in zip(*columns, strict=True)]

    def terms(self, texts: Iterable[str | None]) -> list[list[Term]]:
        """By each abbreviation's first expansion."""
        pieces = split(self.rules.rewrite(fold(series(texts).fill_null("")))).to_list()
        distinct = sorted({word for piece in pieces for word in piece} - {ASIDE})
        if not distinct:
            return [[] for _ in pieces]
        counts = counts_of(self.pack)
        words = Words(series(distinct), self.rules, counts)
        facts = zip(distinct, words.meant, words.role, words.seen, counts.rarity(words.seen), strict=True)
        known = {
            text: Term(text.replace("_", " "), meant.replace("_", " "), Role(int(role)), int(seen), float(rarity))
            for text, meant, role, seen, rarity in facts
        }
        return [[known[word] for word in piece if word != ASIDE] for piece in pieces]

    def worths(self, texts: Iterable[str]) -> list[float]:
        """Each text's distinctiveness, which is that of its rarest identifying word."""
        return [max((term.worth for term in terms), default=0) for terms in self.terms(texts)]

    def is_spelt_out(self, token: str) -> bool:
        """Whether the abbreviation also counts with spaces between its letters, as in "P H C"."""
        return token in self._spelt_out

    def named_by(self, phrase: str) -> list[Entry]:
        """The entries, other than pairs of areas, whose token is this plain phrase."""
        return self._by_phrase.get(phrase, [])

    def found_in(self, words: str) -> list[Entry]:
        """The entries whose tokens stand in these plain words, from left to right."""
        runs = runs_of(" ".join(words.split()[:MOST_WORDS]))
        spelt_out = [run.replace(" ", "") for run in runs if 1 < len(run) == 2 * run.count(" ") + 1]
        initials = [entry for run in spelt_out if self.is_spelt_out(run) for entry in self.named_by(run)]
        return list(dict.fromkeys([*initials, *(entry for run in runs for entry in self.named_by(run))]))


@lru_cache(maxsize=16)
def glossary_of(pack_name: str, lexicon: Lexicon) -> Glossary:
    return Glossary(load_pack(pack_name), lexicon)
