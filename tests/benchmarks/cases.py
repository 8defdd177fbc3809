"""Lists with known answers, and variations of them.

A case is a folder with case.json (job, pack, complete), truth.csv, and left.csv and right.csv or records.csv.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from matching.answers import read_truth
from matching.engine.evaluation import Truth
from matching.engine.job import Job
from matching.intake import guess_mapping, read_table, to_records
from packs.lexicon import shipped_lexicon
from packs.pack import Pack, load_pack

PACK = load_pack("place")
POINT = ("latitude", "longitude")
AREAS = ("country", "admin1", "admin2", "admin3")


@dataclass(frozen=True)
class Case:
    name: str
    left: pl.DataFrame
    right: pl.DataFrame | None
    truth: Truth
    variation: str = "as it is"
    pack: Pack = PACK

    def job(self, **options):
        return Job(self.pack, shipped_lexicon(self.pack), self.left, self.right, **options)

    def both_have(self, column):
        return self.right is not None and column in self.left and column in self.right

    def without(self, variation, *columns):
        left, right = (side.drop(*columns, strict=False) for side in (self.left, self.right))
        return replace(self, left=left, right=right, variation=variation)

    def keeping(self, variation, left, right):
        """Only the records that these masks keep."""
        x, y = self.truth.pairs
        whole = left[x] & right[y]
        pairs = (np.cumsum(left) - 1)[x[whole]], (np.cumsum(right) - 1)[y[whole]]
        truth = Truth(pairs, (self.truth.known[0][left], self.truth.known[1][right]))
        return Case(self.name, self.left.filter(left), self.right.filter(right), truth, variation)

    def overlapping(self, share, size=None, seed=0):
        """Only records whose fate is known, of which about `share` on each side have a counterpart."""
        x, y = (side[np.random.default_rng(seed).permutation(len(side))] for side in self.truth.pairs)
        size = min(size or len(x), int(len(x) / (2 - share)))
        both = round(share * size)
        left, right = np.zeros(self.left.height, bool), np.zeros(self.right.height, bool)
        left[x[:size]] = right[y[:both]] = right[y[size : 2 * size - both]] = True
        return self.keeping(f"{size} records, overlap {share:.0%}", left, right)

    def as_one_list(self):
        x, y = self.truth.pairs
        known = np.concatenate(self.truth.known)
        records = pl.concat([self.left, self.right], how="diagonal")
        truth = Truth((x, y + self.left.height), (known, known), single=True)
        return Case(self.name, records, None, truth, f"{self.variation}, as one list")


def read_list(path, pack=PACK):
    table = read_table(path.read_bytes(), path.name, pack)
    return to_records(table, guess_mapping(table, pack), pack)


def load_cases(folder, pack=PACK):
    cases = []
    for path in sorted(Path(folder).glob("*/case.json")):
        about, home = json.loads(path.read_text()), path.parent
        if about["pack"] == pack.name:
            files = ["left.csv", "right.csv"] if about["job"] == "link" else ["records.csv"]
            left, right = (*(read_list(home / file, pack) for file in files), None)[:2]
            truth = read_truth(pl.read_csv(home / "truth.csv", infer_schema=False), left, right, about["complete"])
            cases.append(Case(home.name, left, right, truth, pack=pack))
    return cases
