import polars as pl
import pytest

from matching.engine.vocabulary.glossary import glossary_of
from matching.engine.vocabulary.index import WordIndex, index_words
from matching.engine.vocabulary.trial import try_pair
from packs.lexicon import Entry, Lexicon, shipped_lexicon
from packs.pack import load_pack

PLACE = load_pack("place")
ALIAS = Entry("area_aliases", "Gaya LGA", ("Takai",))
LEXICON = Lexicon.of([*shipped_lexicon(PLACE).entries, ALIAS])
RECORDS = pl.DataFrame(
    [
        ("Tofa P.H.C.", "Gaya"),
        ("Tofa P H C", "Gaya North"),
        ("Tofa Primary School", "Takai District"),
        ("Tofa H", "Centre"),
        ("Tofa H. Centre", None),
        (None, None),
    ],
    ["name", "admin2"],
    orient="row",
)


@pytest.mark.parametrize(
    ("key", "positions"),
    [
        ("abbreviations:phc", [0, 1]),
        ("abbreviations:h centre", [4]),
        ("generic_tokens:primary", [0, 1, 2]),
        ("generic_tokens:district", []),
        ("area_words:district", [2]),
        (ALIAS.key, [0, 2]),
    ],
)
def test_the_records_that_an_entry_touches(key, positions):
    touched = WordIndex(index_words(RECORDS, PLACE)).touched_by(LEXICON.by_key[key], glossary_of("place", LEXICON))
    assert touched.nonzero()[0].tolist() == positions


def test_each_line_has_the_entries_that_shaped_it():
    left = {"name": "Ung Gyaranya Hosp II", "admin2": "Gaya"}
    right = {"name": "Anguwan Gyaranya Dispensery of Tofa", "admin2": "Takai"}
    trial = try_pair(PLACE, LEXICON, left, right)
    assert {factor: [entry.token for entry in entries] for factor, entries in trial.shaping.items()} == {
        "shared": ["ung", "anguwan"],
        "left_over": ["of"],
        "type": ["hosp", "hospital", "dispensary"],
        "numeral": ["ii"],
        "admin2": ["Gaya LGA"],
    }
    assert trial.shaping.keys() <= {line.factor for line in trial.explanation.lines}
