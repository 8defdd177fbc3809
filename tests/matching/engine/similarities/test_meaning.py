import pytest

from matching.engine.explain import explain
from matching.engine.job import Job
from matching.engine.pipeline import run
from packs.compared import uses_encoder
from packs.errors import InputError
from packs.lexicon import Lexicon, shipped_lexicon
from packs.pack import load_pack, pack_names, parse_pack
from tests.matching.engine.lists import FakeEncoder, decided, frame, pair, village

PACK = """
title: Things
noun: thing
label: name
fields: {name: {label: Name, kind: name}}
similarities: {name: %s}
"""
LEFT = [{"name": name} for name in ("Physician", "Infant weighing", *map(village, range(20)))]
RIGHT = [{"name": name} for name in ("Doctor", "Baby scales", *map(village, range(10, 30)))]
TWINS = {(0, 0), (1, 1), *((n + 12, n + 2) for n in range(10))}


def result_of(declared, left=LEFT, right=RIGHT, **options):
    return run(Job(parse_pack("things", PACK % declared), Lexicon(), frame(left), right and frame(right), **options))


def test_texts_that_share_no_letters_are_found_and_matched_by_their_meaning():
    result = result_of("[encoder]", encoder=FakeEncoder())
    assert decided(result, "match") == TWINS
    row = pair(result, 1, 1)
    assert row["channels"] == "meaning of name"
    assert result.context["encoder"] == "fake"


def test_duplicates_are_found_by_their_meaning():
    found = decided(result_of("[encoder]", LEFT[:12] + RIGHT[:2], None, encoder=FakeEncoder()), "match")
    assert set(map(frozenset, found)) == {frozenset((0, 12)), frozenset((1, 13))}


def test_a_pack_that_needs_an_encoder_says_so():
    with pytest.raises(InputError, match="needs a sentence encoder, and none is given"):
        result_of("[exact, encoder]")


def test_an_optional_encoder_changes_nothing_where_there_is_none():
    assert result_of("{by: [ngrams], with_encoder: true}").pairs.equals(result_of("[ngrams]").pairs)


def test_a_pack_cannot_name_a_model():
    with pytest.raises(InputError, match="with_encoder must be true or false"):
        parse_pack("things", PACK % "{by: [ngrams], with_encoder: some/model}")


def test_the_packs_of_prose_use_an_encoder():
    assert {name for name in pack_names() if uses_encoder(load_pack(name))} == {"product", "publication", "catalogue"}


def test_the_evidence_names_the_meaning():
    pack, left, right = load_pack("product"), {"name": "Zorba infant scales"}, {"name": "Zorba baby scales"}
    result = run(Job(pack, shipped_lexicon(pack), frame([left]), frame([right]), encoder=FakeEncoder()))
    row = pair(result)
    told = explain(pack, shipped_lexicon(pack), result.context, left, right, row["reason"], row["evidence"])
    assert "meaning 100%" in told.lines[0].sentence
