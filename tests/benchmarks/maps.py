"""Bare similarity maps, with no pack, no lexicon and no fitted weights, on cases with known answers.

uv run python -m tests.benchmarks.maps CASES_FOLDER
"""

import sys
from dataclasses import replace

import polars as pl

from matching.engine.evaluation import figures
from matching.matcher import Matcher
from packs.pack import load_pack, pack_names
from tests.benchmarks.accuracy import show
from tests.benchmarks.cases import load_cases
from tests.benchmarks.fit_packs import judge

LOOSE = [{"name": [kind]} for kind in ("token_set", "levenshtein", "ngrams", "rare_words")]
PEOPLE = {"name": ["jaro_winkler"], "birth_date": ["date"], "address": ["levenshtein"], "postcode": ["exact"]}
MAPS = {
    "abt-buy": [*LOOSE, {"name": ["token_set", "partial"], "description~name": ["partial"], "price": ["ratio"]}],
    "amazon-google": [LOOSE[0], LOOSE[2]],
    "dblp-acm": [{"title": ["token_set"]}, {"title": ["levenshtein"], "authors": ["token_set"], "year": ["exact"]}],
    "febrl4": [{"name": ["token_set"]}, PEOPLE],
    "chicago-sites": [{"name": ["token_set"], "address": ["levenshtein"], "phone": ["exact"]}],
    "lagos-no-points": LOOSE[:2],
}
OVERLAP = 0.2


def main(folder):
    rows = []
    for case in (case for name in pack_names() for case in load_cases(folder, load_pack(name))):
        for declared in MAPS.get(case.name, []):
            shown = "; ".join(f"{field}: {', '.join(by)}" for field, by in declared.items())
            for each in [case] if case.right is None else [case, case.overlapping(OVERLAP)]:
                judged = judge(replace(each, pack=Matcher.from_similarities(declared).pack), None)
                labels = {"case": case.name, "map": shown, "lists": each.variation}
                rows.append(judged.select(*(pl.lit(text).alias(name) for name, text in labels.items()), *figures()))
    show("Similarity maps", pl.concat(rows).drop("true_pairs", "candidate_recall"))


if __name__ == "__main__":
    main(*sys.argv[1:])
