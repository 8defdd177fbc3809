"""Two stock lists on which the unlabelled weights go wrong: a namesake in another strength is another item."""

import random

import polars as pl

from matching.matcher import Matcher
from tests.matching.engine.lists import village

SIMILARITIES = {
    "name": ["rare_words", "ngrams"],
    "strength": {"by": ["exact"], "values": 3, "against": 0.3},
    "shelf": {"by": ["exact"], "values": 3, "against": 0.3},
}
MATCHER = Matcher.from_similarities(SIMILARITIES)


def stock(size=300, seed=0):
    """Left, right, and a verdict on every left record. A third have a namesake and no counterpart."""
    chance, left, right, verdicts = random.Random(seed), [], [], []
    for n in range(size):
        name, strength = f"{village(n + seed * size)} {chance.choice(['syrup', 'tablets'])}", chance.randrange(3)
        same = chance.random() < 2 / 3
        left.append({"id": f"L{n}", "name": name, "strength": strength, "shelf": chance.randrange(3)})
        right.append(
            {"id": f"R{n}", "name": name, "strength": (strength + (not same)) % 3, "shelf": chance.randrange(3)}
        )
        verdicts.append((f"L{n}", f"R{n}", "same") if same else (f"L{n}", None, "none"))
    said = pl.DataFrame(verdicts, ["left_id", "right_id", "verdict"], orient="row")
    return pl.DataFrame(left), pl.DataFrame(right), said


def job_of(left, right, verdicts=None, matcher=MATCHER):
    return matcher._job(left, right, verdicts)
