from dataclasses import replace

import pytest

from packs.errors import InputError
from packs.lexicon import parse_lexicon, shipped_lexicon
from packs.pack import load_pack, pack_names, parse_pack

SMALL = """
title: Ships
noun: ship
label: name
fields:
  name: {label: Name, kind: name, required: true}
  flag: {label: Flag, kind: category}
similarities:
  name: [levenshtein]
  flag: {by: [exact], values: 20}
holds:
  - {differs: flag.exact}
"""


@pytest.mark.parametrize("name", pack_names())
def test_a_copy_of_a_shipped_pack_is_valid_and_so_is_its_lexicon(name):
    pack = load_pack(name)
    text = f"based_on: {name}\n" + (pack.folder / "pack.yaml").read_text("utf-8")
    assert parse_pack("copy", text) == replace(pack, name="copy")
    assert parse_lexicon((pack.folder / pack.lexicon_file).read_text("utf-8")).entries


def test_a_pack_has_the_lexicon_of_the_one_that_it_is_based_on():
    assert shipped_lexicon(parse_pack("ships", SMALL + "based_on: person")) == shipped_lexicon(load_pack("person"))
    assert not shipped_lexicon(parse_pack("ships", SMALL)).entries


def test_a_pack_without_a_search_searches_its_fields_and_its_label():
    searches = [spec["field"] for spec in parse_pack("ships", SMALL).comparisons if spec["kind"] == "nearest"]
    assert searches == ["name+flag", "name"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[levenshtein]", "[levenstein]", "no similarity 'levenstein'. Did you mean 'levenshtein'"),
        ("[levenshtein]", "[]", "cannot be empty"),
        ("[levenshtein]", "[[exact]]", "no similarity"),
        ("[levenshtein]", "exact", "must be a mapping"),
        ("name: [lev", "name~port: [lev", "no field 'port'"),
        ("label: name", "label: title", "The label: there is no field 'title'"),
        ("noun: ship\n", "", "needs 'noun'"),
        ("kind: category", "kind: colour", "no kind 'colour'"),
        ("values: 20", "values: many", "values must be a number"),
        ("values: 20", "lexicon: ../place", "no pack"),
        ("flag.exact", "flag.date", "no term 'flag.date'"),
        ("{differs: flag.exact}", "too_far", "no built-in hold"),
        ("noun: ship", "noun: ship\nlexicon_file: ../common.yaml", "lexicon_file must be"),
        ("noun: ship", "noun: ship\ncomparisons: [{kind: point}]", "based_on"),
        ("noun: ship", "noun: [ship", "Line 4"),
        ("noun: ship", "noun: !!python/name:os.getcwd", "Line 3 .* tags"),
        ("noun: ship", "noun: &a ship\nadvice: {rival: *a}", "aliases"),
    ],
)
def test_an_error_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        parse_pack("ships", SMALL.replace(old, new))
