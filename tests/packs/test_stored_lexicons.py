import pytest

from packs.lexicon import parse_lexicon, shipped_lexicon
from packs.models import Lexicon, LexiconVersion, parsed
from packs.pack import load_pack

PLACE = load_pack("place")


@pytest.fixture
def new_release(monkeypatch):
    return lambda: monkeypatch.setattr("packs.lexicon.shipped_lexicon", lambda _: parse_lexicon("generic_tokens: [x]"))


def test_the_shipped_lexicon_is_stored_once_and_whole(db):
    assert Lexicon.shipped(PLACE) == Lexicon.shipped(PLACE)
    assert parsed(LexiconVersion.objects.get().text) == shipped_lexicon(PLACE)


def test_a_new_release_adds_a_version(db, new_release):
    Lexicon.shipped(PLACE)
    new_release()
    assert Lexicon.shipped(PLACE).versions.latest().number == 2


def test_a_new_release_never_replaces_the_version_of_a_person(analyst, new_release):
    own = Lexicon.shipped(PLACE).versions.create(number=2, text="", digest="", author=analyst.user)
    new_release()
    assert Lexicon.shipped(PLACE).versions.latest() == own


def test_a_version_never_changes(db):
    versions = Lexicon.shipped(PLACE).versions
    for change in (versions.get().save, versions.get().delete, versions.all().delete, versions.update):
        with pytest.raises(TypeError, match="never"):
            change()
