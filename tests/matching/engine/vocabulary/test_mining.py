import pytest

from matching.engine.vocabulary import mining
from matching.engine.vocabulary.glossary import glossary_of
from packs.lexicon import parse_lexicon

GLOSSARY = glossary_of("place", parse_lexicon("generic_tokens: [clinic, health, centre, rural]\nfiller_tokens: [of]"))
PLACES = ["Gyaranya", "Kwandarawa", "Zangomari", "Tofawa", "Bagwaro", "Rumbuki"]


def mined(miner, left, right, places=PLACES):
    pairs = [({"name": left.format(place)}, {"name": right.format(place)}) for place in places]
    return [str(entry) for entry, _ in miner(mining.halves_of(GLOSSARY, pairs))]


@pytest.mark.parametrize(
    ("miner", "left", "right", "found"),
    [
        (mining.abbreviations, "{} RHC", "{} Rural Health Centre", ["“rhc” stands for “rural health centre”"]),
        (mining.abbreviations, "{} COG Clinic", "{} Church of God Clinic", ["“cog” stands for “church of god”"]),
        (mining.abbreviations, "{} CG Clinic", "{} Church of God Clinic", ["“cg” stands for “church of god”"]),
        (mining.abbreviations, "{} Vty", "{} Veterinary", ["“vty” stands for “veterinary”"]),
        (mining.abbreviations, "{} Ruralclinic", "{} Rural Clinic", ["“ruralclinic” stands for “rural clinic”"]),
        (mining.abbreviations, "{} XYZ", "{} Rural Health Centre", []),
        (mining.spelling_variants, "Marafa {}", "Marapa {}", ["“marapa” is a spelling of “marafa”"]),
        (mining.spelling_variants, "Danbatta {}", "Dambata {}", []),
        (mining.type_words, "{} Kiosk", "{}", ["“kiosk” is a generic word"]),
        (mining.type_words, "{} Kiosk", "{} Kiosk", []),
    ],
)
def test_what_twins_hint_at(miner, left, right, found):
    assert mined(miner, left, right) == found


def test_two_pairs_are_not_enough():
    assert mined(mining.abbreviations, "{} RHC", "{} Rural Health Centre", PLACES[:2]) == []


def test_a_renamed_area_is_an_alias_and_a_split_one_is_not():
    areas = [("Sumaila", "Takai")] * 3 + [("Gaya", "Albasu"), ("Gaya", "Wudil")] * 3
    pairs = [({"admin2": left}, {"admin2": right}) for left, right in areas]
    [(entry, support)] = mining.area_aliases(GLOSSARY, {"areas": {"admin2": {"fields": {}}}}, pairs)
    assert (entry.token, entry.values, support) == ("Sumaila", ("Takai",), [0, 1, 2])
