import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matching.engine.text import plain
from packs.entries import bare
from packs.errors import InputError
from packs.lexicon import Entry, Lexicon, parse_lexicon, parse_stored, shipped_lexicon
from packs.pack import load_pack

PLACE = load_pack("place")
SAMPLE = "abbreviations:\n  - {token: cs, expands_to: centre de santé, note: Sénégal}\ngeneric_tokens:\n  - no\n"


def refusal(text):
    with pytest.raises(InputError) as error:
        parse_lexicon(text)
    return str(error.value)


def test_the_shipped_lexicon_has_no_fault():
    assert parse_lexicon((PLACE.folder / PLACE.lexicon_file).read_bytes()) == shipped_lexicon(PLACE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_windows_saves_it(encoding):
    assert parse_lexicon(SAMPLE.replace("\n", "\r\n").encode(encoding)).entries == (
        Entry("abbreviations", "cs", ("centre de santé",), "Sénégal"),
        Entry("generic_tokens", "no"),
    )


PHRASES = st.text(st.characters(codec="utf-8"), min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@given(PHRASES, st.lists(PHRASES, min_size=1, max_size=3), PHRASES)
def test_any_text_survives_the_file(token, values, note):
    lexicon = Lexicon.of([Entry("abbreviations", token, tuple(values), note), Entry("generic_tokens", token)])
    assert parse_stored(lexicon.to_yaml()) == lexicon


def test_tokens_are_one_where_the_engine_takes_them_for_one():
    texts = ["P.H.C.", "H/C", "St. Mary's", "Ɗan-Bàtta", "M&C", "HC3", "h. centre"]
    assert list(map(bare, texts)) == plain(pl.Series(texts)).to_list()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("generic_tokens: [Kiosk, kiosk]", "duplicate"),
        ("abbreviations: [{token: P.H.C., expands_to: a b}, {token: phc, expands_to: c}]", "both expansions"),
        ("abbreviations: [{token: aa, expands_to: x bb}, {token: bb, expands_to: aa y}]", "loop"),
        ("abbreviations: [{token: st, expands_to: st mary}]", "loop"),
        ("abbreviations: [{token: st, expands_to: St.}]", "both sides"),
        ("abbreviations: [{token: st, expands_to: [a, b, c, d]}]", "3 is the most"),
        ("spelling_variants: [{token: a, same_as: b}, {token: b, same_as: c}, {token: c, same_as: a}]", "loop"),
        ("generic_tokens: [east]\nqualifiers: [{token: east, kind: direction, means: east}]", "contradiction"),
        ("generic_tokens: [phc]\nabbreviations: [{token: phc, expands_to: x}]", "expanded first"),
        ("filler_tokens: [de]\nspelling_variants: [{token: di, same_as: de}]", "as a filler word too"),
        ("area_aliases: [{token: a, same_as: b}]\ndistinct_areas: [{token: B, not_same_as: A}]", "contradiction"),
        ("qualifiers: [{token: red, kind: colour, means: red}]", "kind is one of"),
        ("generic_tokens: ['?!']", "no letter or digit"),
        ('generic_tokens: ["a\\0"]', "control character"),
        ("generic_tokens:\n\t- kiosk", "Line 2 of the lexicon: YAML is indented with spaces"),
        ("generic_tokens: [a\x01]", "control character"),
        ("generic_tokens: &a [x]\nfiller_tokens: *a", "no YAML aliases"),
        ("[" * 50_000, "nesting"),
        (b"", "empty"),
        ("generic: [x]", "not one of the sections"),
    ],
    ids=lambda text: str(text)[:24],
)
def test_a_fault_is_refused_with_its_reason(text, reason):
    assert reason in refusal(text)


def test_every_error_has_its_line():
    text = "abbreviations:\n  - {token: hc}\n  - {token: hp, expands_to: post}\ngeneric_tokens:\n  - hut\n  - Hut\n"
    assert refusal(text).splitlines() == [
        "Line 2 of the lexicon: An entry of abbreviations needs 'expands_to'.",
        "Line 6 of the lexicon: This is a duplicate: “hut” is a generic word already. See line 5.",
    ]
