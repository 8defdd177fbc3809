"""A street address: its words by their rarity in these lists, and its house number."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np
import polars as pl

from matching.engine import search
from matching.engine.arrays import codes, padded
from matching.engine.comparisons.base import Batch, Comparison, Factor, Shown, Spec, lacking
from matching.engine.scene import Scene
from matching.engine.text import fold, sound

SAME_STREET = 0.4


class AddressComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        self.term = spec["field"]
        self.applies = scene.lists.both_have(self.term)
        if not self.applies:
            return
        self.address, distinct = codes(scene.lists.records[self.term])
        numbers = distinct.str.extract(r"\b([0-9]+)[A-Za-z]?\b")
        self.number = padded(codes(numbers)[0])
        words = scene.rules.rewrite(fold(distinct), 1).str.extract_all("[a-z]+|[0-9]+").to_frame("word")
        words = words.with_columns(number=numbers.fill_null(""))
        words = words.with_row_index("address").explode("word").filter(pl.col("word") != pl.col("number"))
        word, vocabulary = codes(sound(words["word"]))
        shape = (len(distinct) + 1, len(vocabulary) + 1)
        whole = partial(scene.lists.counted, f"words of {self.term}", chain([" "], vocabulary, ["  "]), above=1)
        self.vectors = search.weighted(search.incidence(words["address"].to_numpy(), word, shape), whole)

    def compare(self, batch: Batch) -> None:
        if self.applies:
            x, y = self.address[batch.a], self.address[batch.b]
            street = search.cosines(self.vectors, x, y)
            numbered = (street >= SAME_STREET) & (self.number[x] >= 0) & (self.number[y] >= 0)
            house = np.where(numbered, self.number[x] == self.number[y], np.nan)
            batch.evidence |= {self.term: street, f"{self.term}_number": house}

    def terms(self) -> dict[str, list[str]]:
        return {self.term: [self.term, f"{self.term}_number"]}

    def curves(self) -> dict[str, str]:
        return {self.term: "street", f"{self.term}_number": "house_number"}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        term = spec["field"]
        if term not in shown.evidence:
            return
        street, house = shown.evidence[term], shown.evidence[f"{term}_number"]
        if street is None:
            sentence = lacking("one", *shown.values(term))
        elif street < SAME_STREET:
            sentence = "The streets differ."
        elif house is None:
            sentence = "The street agrees."
        else:
            sentence = "The street and the number agree." if house else "The street agrees, the number does not."
        yield Factor(term, shown.pack.field(term).label, sentence, missing=street is None)
