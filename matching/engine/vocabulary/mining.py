"""Entries that pairs of twins hint at. Each miner gives an entry with the pairs that speak for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz

from matching.engine.areas import NEAR_SPELLING
from matching.engine.job import Context
from matching.engine.text import sound
from matching.engine.vocabulary.glossary import Glossary, Term, series
from matching.engine.vocabulary.shaping import Values
from matching.engine.words import Role
from packs.entries import MOST_EXPANSIONS
from packs.lexicon import Entry

LEAST_PAIRS = 3
LONGEST_ABBREVIATION = 6  # in letters
LONGEST_EXPANSION = 5  # in words
EXPLAINED = 0.25  # the share of a word's one-sided uses that an expansion or another spelling must account for
ALIKE = 70  # rapidfuzz's ratio between two spellings
OMITTED_LEAST, OMITTED_SHARE = 6, 0.7  # how often a twin leaves out a type word
MUTUAL = 0.8  # the share of each area's twins that lie in its alias

Support = list[int]
"""Numbers of pairs."""

Hint = tuple[Entry, Support]


@dataclass(frozen=True)
class Half:
    """One name of a pair of twins, seen against the other."""

    pair: int
    terms: list[Term]
    extra: list[Term]  # those that the other name lacks
    theirs: list[Term]
    missing: list[Term]  # the other's that this one lacks
    placed: frozenset[str]  # the words of both records' areas


def halves_of(glossary: Glossary, pairs: list[tuple[Values, Values]]) -> list[Half]:
    pack = glossary.pack
    names = glossary.terms(record.get(pack.label) for pair in pairs for record in pair)
    areas = sorted({text for pair in pairs for r in pair for f in pack.fields_of("area") if (text := r.get(f))})
    words = {text: name.split() for text, name in zip(areas, glossary.areas(areas), strict=True)}
    halves = []
    for number, pair in enumerate(pairs):
        both = names[2 * number], names[2 * number + 1]
        meant = [{term.meant for term in terms} for terms in both]
        for n in (0, 1):  # the engine itself finds a word that the other name writes as two
            for one, other in pairwise(both[n]):
                if one.text + other.text in meant[1 - n] and other.role == Role.IDENTIFYING:
                    meant[n].add(one.text + other.text)
                    meant[1 - n] |= {one.meant, other.meant}
        extra = [[term for term in both[n] if term.meant not in meant[1 - n]] for n in (0, 1)]
        placed = frozenset(w for r in pair for f in pack.fields_of("area") for w in words.get(r.get(f) or "", ()))
        halves += [Half(number, both[n], extra[n], both[1 - n], extra[1 - n], placed) for n in (0, 1)]
    return halves


def abbreviates(short: str, words: tuple[str, ...]) -> bool:
    """Whether each word in turn gives its first letter, and perhaps later ones, to make up `short`."""
    if not words or not short or short[0] != words[0][0]:
        return not words and not short
    at = 0
    for used, letter in enumerate(short, 1):
        if not (at := words[0].find(letter, at) + 1):
            return False
        if abbreviates(short[used:], words[1:]):
            return True
    return False


def _expansions(short: str, half: Half) -> Iterator[str]:
    starts = [n for n, term in enumerate(half.theirs) if term.text[0] == short[0] and term.role != Role.FILLER]
    for start in starts:
        for end in range(start + 1, min(start + LONGEST_EXPANSION, len(half.theirs)) + 1):
            run = half.theirs[start:end]
            words = tuple(term.text for term in run if term.role != Role.FILLER)
            spoken = tuple(term.text for term in run)
            is_shortened = _is_shortened(short, words) or (spoken != words and _is_shortened(short, spoken))
            is_glued = short == "".join(words) and run[-1].role in (Role.TYPE, Role.QUALIFIER)
            is_telling = run[0] in half.missing or len(words) > 2  # three initials seldom fit by chance
            if is_telling and run[-1].role != Role.FILLER and (is_glued or is_shortened):
                yield " ".join(spoken)


def _is_shortened(short: str, words: tuple[str, ...]) -> bool:
    letters = sum(map(len, words))
    longest = letters - 3 if len(words) == 1 else letters // 2
    is_respelt = len(words) > 1 and fuzz.ratio(short, words[0]) >= ALIKE
    return len(short) <= min(longest, LONGEST_ABBREVIATION) and not is_respelt and abbreviates(short, words)


def _unknown(terms: list[Term]) -> set[Term]:
    return {term for term in terms if term.role == Role.IDENTIFYING and term.text.isalpha() and len(term.text) > 1}


def abbreviations(halves: list[Half]) -> Iterator[Hint]:
    """A short word in one name, where the other has words that it could be made of."""
    support: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    uses = Counter(term.text for half in halves for term in _unknown(half.extra))
    for half in halves:
        for term in _unknown(half.extra):
            if uses[term.text] >= LEAST_PAIRS:
                for phrase in _expansions(term.text, half):
                    support[term.text][phrase].add(half.pair)
    for short, by_phrase in support.items():
        chosen, explained = _best_phrases(by_phrase)
        if chosen and len(explained) >= EXPLAINED * uses[short]:
            yield Entry("abbreviations", short, tuple(chosen)), sorted(explained)


def _best_phrases(support: dict[str, set[int]]) -> tuple[list[str], set[int]]:
    """Of those with like support the longest wins, as "primary health centre" also holds "primary health"."""
    most = max(map(len, support.values()))

    def order(phrase: str) -> tuple[int, int, int, str]:
        return -round(2 * len(support[phrase]) / most), -phrase.count(" "), -len(support[phrase]), phrase

    chosen: list[str] = []
    explained: set[int] = set()
    for phrase in sorted(support, key=order):
        new = support[phrase] - explained
        if len(new) >= max(LEAST_PAIRS, EXPLAINED * len(explained)) and len(chosen) < MOST_EXPANSIONS:
            chosen.append(phrase)
            explained |= new
    return chosen, explained


def spelling_variants(halves: list[Half]) -> Iterator[Hint]:
    """Two like words that stand for each other, unless the engine hears them as one anyway."""
    support: dict[tuple[Term, Term], Support] = defaultdict(list)
    uses = Counter(term for half in halves for term in _unknown(half.extra))
    for half in halves:
        for term in _unknown(half.extra):
            for other in set(half.missing):
                is_usual = other.role == Role.TYPE or (other.seen, other.text) > (term.seen, term.text)
                is_alike = abs(len(term.text) - len(other.text)) <= 2 and fuzz.ratio(term.text, other.text) >= ALIKE
                if other.role <= Role.TYPE and is_usual and is_alike:
                    support[term, other].append(half.pair)
    found = {
        both: pairs for both, pairs in support.items() if len(pairs) >= max(LEAST_PAIRS, EXPLAINED * uses[both[0]])
    }
    sounds = sound(series(term.text for both in found for term in both))
    for n, ((term, other), pairs) in enumerate(found.items()):
        if sounds[2 * n] != sounds[2 * n + 1]:
            yield Entry("spelling_variants", term.text, (other.text,)), pairs


def type_words(halves: list[Half]) -> Iterator[Hint]:
    """A word that twins in many places mostly leave out, and that never has to name a place alone."""
    omitted: dict[str, Support] = defaultdict(list)
    uses: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    leading: Counter[str] = Counter()
    for half in halves:
        unknown, extra = _unknown(half.terms), _unknown(half.extra)
        for term in unknown:
            uses[term.text] += 1
            alone[term.text] += len(unknown) == 1
            leading[term.text] += term == half.terms[0]
            if term in extra and term.text not in half.placed and not _unknown(half.missing):
                omitted[term.text].append(half.pair)
    for word, pairs in omitted.items():
        with_it = (uses[word] + len(pairs)) / 2  # pairs, in which both names may have it
        if len(pairs) >= max(OMITTED_LEAST, OMITTED_SHARE * with_it) and 2 * max(alone[word], leading[word]) < len(
            pairs
        ):
            yield Entry("generic_tokens", word), pairs


def area_aliases(glossary: Glossary, context: Context, pairs: list[tuple[Values, Values]]) -> Iterator[Hint]:
    """Two unlike names that hold most of each other's twins. A district that was split fails that test."""
    for factor, level in context.get("areas", {}).items():
        written = [
            [pair[n].get(level["fields"].get(side, factor)) for pair in pairs]
            for n, side in enumerate(("left", "right"))
        ]
        left, right = map(glossary.areas, written)
        support: dict[tuple[str, str], Support] = defaultdict(list)
        for number, both in enumerate(zip(left, right, strict=True)):
            if all(both) and both[0] != both[1]:
                support[both].append(number)
        uses = Counter(left) + Counter(right)
        for (one, other), numbers in support.items():
            is_mutual = len(numbers) >= max(LEAST_PAIRS, MUTUAL * max(uses[one], uses[other]))
            is_listed = frozenset((one, other)) in glossary.area_pairs.values()
            if is_mutual and not is_listed and fuzz.token_set_ratio(one, other) < NEAR_SPELLING:
                token, alias = (str(names[numbers[0]]) for names in written)
                yield Entry("area_aliases", token, (alias,)), numbers
