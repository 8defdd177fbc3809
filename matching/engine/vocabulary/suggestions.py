"""Entries worth a person's look, each with its supporting pairs and the reviews that it would settle."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from matching.engine.vocabulary import mining
from matching.engine.vocabulary.glossary import glossary_of
from matching.engine.vocabulary.moves import SIDES, Move, Outcome, moves_between, outcome_of, records_of
from packs.changes import Change, applied, fitting
from packs.lexicon import Entry

MOST = 60


@dataclass(frozen=True)
class Suggestion:
    entry: Entry
    support: list[tuple[int, int]]  # matched pairs, by the records' positions
    settled: list[Move]  # reviews that it touches and that are settled when all the suggestions are applied


def suggest(
    outcome: Outcome, dismissed: Collection[str] = (), progress: Callable[[float], None] = lambda share: None
) -> list[Suggestion]:
    """The most useful first. Pairs that people accepted are among a run's matches."""
    job = outcome.job
    matched = outcome.result.pairs.filter(decision="match").sort(SIDES)
    records, positions = records_of(job, matched), matched.select(SIDES).rows()
    glossary = glossary_of(job.pack.name, job.lexicon)
    halves = mining.halves_of(glossary, records)

    support: dict[Entry, mining.Support] = {}
    explained: set[str] = set()
    miners = mining.abbreviations, mining.spelling_variants, mining.type_words  # a word gets the first that fits it
    hints = [hint for miner in miners for hint in sorted(miner(halves), key=_best_first)]
    for entry, pairs in [*hints, *sorted(mining.area_aliases(glossary, outcome.result.context, records))]:
        word = entry.key if entry.kind.about_areas else entry.token
        if word not in explained and entry.key not in dismissed:
            support[entry] = pairs
        explained.add(word)

    best = [Change(None, entry) for entry, _ in sorted(support.items(), key=_best_first)[:MOST]]
    changes, _ = fitting(job.lexicon, best)
    if not changes:
        return []
    tried = outcome_of(replace(job, lexicon=applied(job.lexicon, changes)), progress)
    settled = [move for move in moves_between(outcome, tried) if move.before.decision == "review"]
    found = [
        Suggestion(c.entry, [positions[n] for n in support[c.entry]], [move for move in settled if c.key in move.keys])
        for c in changes
    ]
    return sorted(found, key=lambda suggestion: (-len(suggestion.settled), -len(suggestion.support)))


def _best_first(hint: mining.Hint) -> tuple[int, Entry]:
    return -len(hint[1]), hint[0]
