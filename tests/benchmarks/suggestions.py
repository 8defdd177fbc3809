"""Take the shipped abbreviations away, and see what the top suggestions win back.

    uv run python -m tests.benchmarks.suggestions CASES uganda nigeria-no-points

CASES is a folder as cases.py reads it. The suggestions see the lists alone; the truth only scores the runs.
"""

import sys
import time
from dataclasses import replace

from matching.engine.evaluation import figures, outcomes
from matching.engine.vocabulary.moves import outcome_of
from matching.engine.vocabulary.suggestions import suggest
from packs.lexicon import Lexicon
from tests.benchmarks.cases import load_cases

TOP = 20


def report(case):
    def score(label, entries):
        outcome = outcome_of(replace(shipped, lexicon=Lexicon.of(entries)))
        pairs = tuple(outcome.result.pairs[side].to_numpy() for side in ("left", "right"))
        row = outcomes(outcome.result.pairs, pairs, case.truth).select(figures()).row(0, named=True)
        print(f"  {label:28}", *(f"{name} {row[name]:6.2f} " for name in ("f1", "precision", "recall", "queue")))
        return outcome

    print(case.name)
    shipped = case.job()
    kept = [entry for entry in shipped.lexicon.entries if entry.section != "abbreviations"]
    score("shipped", shipped.lexicon.entries)
    without = score("without abbreviations", kept)
    start = time.perf_counter()
    found = suggest(without)
    seconds = time.perf_counter() - start
    top = [suggestion.entry for suggestion in found[:TOP]]
    score(f"with the top {len(top)}", kept + top)
    score(f"with all {len(found)}", kept + [suggestion.entry for suggestion in found])
    print(f"  Suggesting took {seconds:.1f} s. A star marks a word that the shipped lexicon expands.")
    for rank, suggestion in enumerate(found[:TOP], 1):
        star = "*" if f"abbreviations:{suggestion.entry.token}" in shipped.lexicon.by_key else " "
        print(
            f"  {rank:2} {star} {suggestion.entry}: {len(suggestion.support)} pairs, settles {len(suggestion.settled)}"
        )


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    for case in load_cases(folder):
        if case.name in names:
            report(case)
