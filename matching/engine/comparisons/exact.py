"""Values that either agree or do not: postcodes, phone numbers and register codes."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
import polars as pl

from matching.engine import search
from matching.engine.arrays import Floats, Ints, Pairs, codes, padded
from matching.engine.comparisons.base import Batch, Comparison, Evidence, Factor, Shown, Spec, lacking, quoted
from matching.engine.job import Context
from matching.engine.scene import Scene
from matching.engine.steps import TEXT

PHONE_DIGITS = 9  # the last ones, which a country code or a trunk prefix does not touch
HOLDERS = 4  # records of one list that may share a phone or a code; more, and it is a head office's or a filler
TWINS_TO_JUDGE = 5
SAME_SYSTEM = 0.6  # share of evident twins that must agree on a code
LONG_CODE = 5  # characters, from which two codes do not agree by chance
_BARE = TEXT.str.to_uppercase().str.replace_all(r"[^\p{L}\p{N}]", "").replace("", None)
_FIRST_PHONE = TEXT.str.extract(r"([0-9][0-9 ().-]{5,})")
_PHONE_KEY = _FIRST_PHONE.str.replace_all("[^0-9]", "").str.extract(f"([0-9]{{7,{PHONE_DIGITS}}})$")


def bare(texts: pl.Series) -> pl.Series:
    return texts.to_frame("text").select_seq(_BARE).to_series()


def phone_keys(texts: pl.Series) -> pl.Series:
    return texts.to_frame("text").select_seq(_PHONE_KEY).to_series()


def _agree(key: Ints, a: Ints, b: Ints) -> Floats:
    return np.where((key[a] < 0) | (key[b] < 0), np.nan, key[a] == key[b])


class ExactComparison(Comparison):
    def __init__(self, spec: Spec, scene: Scene) -> None:
        super().__init__(spec, scene)
        self.term = spec["field"]
        self.key = self._keys()

    def _keys(self) -> Ints | None:
        lists = self.scene.lists
        return codes(bare(lists.records[self.term]))[0] if lists.both_have(self.term) else None

    def compare(self, batch: Batch) -> None:
        if self.key is not None:
            batch.evidence[self.term] = _agree(self.key, batch.a, batch.b)

    def terms(self) -> dict[str, list[str]]:
        return {self.term: [self.term]}

    @staticmethod
    def describe(spec: Spec, shown: Shown) -> Iterator[Factor]:
        term = spec["field"]
        if term not in shown.evidence:
            return
        fields = shown.context.get("codes", {}).get(term, {})
        left, right = (record.get(fields.get(side, term)) for side, record in shown.records.items())
        agree = shown.evidence[term]
        if agree is None:
            sentence = "Too common or too short to tell." if left and right else lacking("one", left, right)
        else:
            sentence = f"Both have {quoted([str(left)])}." if agree else f"{quoted([str(left), str(right)])} differ."
        yield Factor(term, shown.pack.field(term).label, sentence, missing=agree is None)


class IdentifierComparison(ExactComparison):
    """A value that few records share, and that therefore also proposes candidates."""

    def _few_holders(self, texts: pl.Series) -> Ints:
        lists, (key, distinct) = self.scene.lists, codes(texts)
        holders = [np.bincount(key[rows] + 1, minlength=len(distinct) + 1)[1:] for rows in (lists.first, lists.second)]
        most = lists.counted(f"holders of {self.term}", distinct, np.maximum(*holders), above=HOLDERS)
        return np.where(padded(most, 0)[key] > HOLDERS, -1, key)

    def channels(self) -> dict[str, Callable[[], Pairs]]:
        key = self.key
        return {} if key is None else {self.term: lambda: search.sharing_a_key(self.scene.lists, key, [], HOLDERS)}


class PhoneComparison(IdentifierComparison):
    def _keys(self) -> Ints | None:
        if not self.scene.lists.both_have(self.term):
            return None
        return self._few_holders(phone_keys(self.scene.lists.records[self.term]))


class CodeComparison(IdentifierComparison):
    """Codes count only once two columns have shown that they are one system. Either may be the `id` column."""

    def _keys(self) -> Ints | None:
        lists, anchors = self.scene.lists, self.scene.anchors
        self.fields: dict[str, str] = {}
        if lists.census:
            return self._keys_of_question()
        options = [
            [
                (field, lists.records[field][rows])
                for field in (self.term, "id")
                if _may_be_codes(lists.records[field][rows])
            ]
            for rows in lists.sides.values()
        ]
        best, found = 0.0, None
        for choice in product(*options):
            fields, texts = [field for field, _ in choice], pl.concat([column for _, column in choice])
            agree = (bare(texts.gather(anchors[0])) == bare(texts.gather(anchors[1]))).drop_nulls()
            if len(agree) >= TWINS_TO_JUDGE:
                support = float(agree.sum()) if agree.sum() >= SAME_SYSTEM * len(agree) else 0.0
            else:
                support = 0.5 * ("id" not in fields and _look_alike([column for _, column in choice]))
            if support > best:
                best, found, self.fields = support, texts, dict(zip(lists.sides, fields, strict=True))
        return None if found is None else self._few_holders(bare(found))

    def _keys_of_question(self) -> Ints | None:
        """A question's code is of the list's system if some record has it, or if it looks like the list's own."""
        lists = self.scene.lists
        ours, theirs = lists.records[self.term][lists.first], lists.records[lists.second]
        fields = lists.fact(f"columns of {self.term}", lambda: code_columns(theirs, self.term))
        if not lists.is_excerpt:  # the fillers of each column are to be counted
            return self._few_holders(bare(lists.records[fields[0]])) if fields else None
        if ours[0] is None:
            return None
        having = [field for field in fields if bare(ours)[0] in bare(theirs[field]).drop_nulls().to_list()]
        if not having and not (self.term in fields and _look_alike([ours, theirs[self.term]])):
            return None
        self.fields = {"left": self.term, "right": (having or fields)[0]}
        return self._few_holders(bare(pl.concat([ours, theirs[self.fields["right"]]])))

    def learned(self, evidence: Evidence, probability: Floats) -> Context:
        return {"codes": {self.term: self.fields}} if self.fields else {}


def code_columns(records: pl.DataFrame, field: str) -> list[str]:
    return [name for name in (field, "id") if _may_be_codes(records[name])]


def _may_be_codes(texts: pl.Series) -> bool:
    """Not empty, and not row numbers: a count from about 1 to about the list's length, after any fixed prefix."""
    texts = texts.drop_nulls()
    numbers = texts.str.extract(r"^[^0-9]*([0-9]{1,12})$").cast(pl.Int64)
    if texts.is_empty() or numbers.null_count():
        return not texts.is_empty()
    return bool(numbers.to_numpy().max() > 2 * len(texts) + 10)


def _look_alike(columns: list[pl.Series]) -> bool:
    """With too few twins to tell, long codes of one pattern of letters and digits are taken as one system."""
    patterns = [bare(c).drop_nulls().str.replace_all("[0-9]", "9").str.replace_all(r"\p{L}", "A") for c in columns]
    usual = {pattern.mode().sort().first() for pattern in patterns}
    return len(columns) > 1 and len(usual) == 1 and len(str(usual.pop() or "")) >= LONG_CODE
