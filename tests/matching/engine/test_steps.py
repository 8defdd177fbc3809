import polars as pl
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from matching.engine.rules import rules_of
from matching.engine.steps import FEW_TEXTS
from matching.engine.text import fold, sound, words_of
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack

RULES = rules_of(shipped_lexicon(load_pack("place")))
BITS = [*"abchlnsoudé.,/'(-&0 1\n", " - ", "St ", "P.H.C", " phc ", "health centre", "2nd", "Ɗ", "医", "’", "health"]
TEXTS = st.lists(st.none() | st.lists(st.sampled_from(BITS), max_size=12).map("".join), min_size=1, max_size=20)


def read(texts, count):
    folded = fold(texts)
    owner, words = words_of(RULES.rewrite(folded), most=4)
    columns = [folded, RULES.rewrite(folded), RULES.rewrite(folded, 1), RULES.has_expansion(folded, 1), sound(folded)]
    return [column.to_list()[:count] for column in columns], words.filter(owner < count).to_list()


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(TEXTS)
def test_a_text_is_read_alike_among_few_and_among_many(texts):
    few, many = (pl.Series(some, dtype=pl.String) for some in (texts, texts * FEW_TEXTS))
    assert read(few, len(texts)) == read(many, len(texts))
