import pytest

from packs import versions
from packs.changes import Change
from packs.errors import InputError
from packs.lexicon import Entry, parse_lexicon, shipped_lexicon
from packs.models import Lexicon, LexiconVersion
from packs.pack import load_pack

PLACE = load_pack("place")
KIOSK = Entry("generic_tokens", "kiosk")


@pytest.fixture
def ship(monkeypatch):
    def release(text):
        for module in ("packs.models", "packs.versions"):
            monkeypatch.setattr(f"{module}.shipped_lexicon", lambda _: parse_lexicon(text))

    return release


def test_the_shipped_lexicon_is_stored_once_and_whole(db):
    assert Lexicon.shipped(PLACE) == Lexicon.shipped(PLACE)
    assert LexiconVersion.objects.get().content == shipped_lexicon(PLACE)


def test_a_version_never_changes(db):
    stored = Lexicon.shipped(PLACE).versions
    for change in (stored.get().save, stored.get().delete, stored.all().delete, stored.update):
        with pytest.raises(TypeError, match="never"):
            change()


def test_a_revert_is_a_new_version_with_the_old_hash(analyst):
    first = Lexicon.shipped(PLACE).newest()
    versions.publish(first, [Change(None, KIOSK)], analyst.user, "Add kiosk")
    with pytest.raises(InputError, match="analyst has published version 2 meanwhile"):
        versions.revert(first, analyst.user, seen=1)
    third = versions.revert(first, analyst.user, seen=2)
    assert (third.number, third.digest, third.changed) == (3, first.digest, [KIOSK.key])


def test_a_fork_remembers_who_changed_an_entry_and_goes_its_own_way(analyst, second_analyst):
    second = versions.publish(Lexicon.shipped(PLACE).newest(), [Change(None, KIOSK)], analyst.user, "Add kiosk")
    fork = versions.fork(second, "Kenya", second_analyst.user)
    assert fork.newest().changed_in == {KIOSK.key: second.pk}
    versions.publish(fork.newest(), [Change(KIOSK, None)], second_analyst.user, "Remove kiosk")
    assert KIOSK in Lexicon.shipped(PLACE).newest().content.entries
    with pytest.raises(InputError, match="has this name"):
        versions.fork(second, "Kenya", analyst.user)


def test_a_release_is_offered_and_local_entries_stay(analyst, ship):
    ship("abbreviations: [{token: hc, expands_to: health centre}]\ngeneric_tokens: [clinic, post]")
    lexicon = Lexicon.shipped(PLACE)
    own = Entry("abbreviations", "hc", ("health clinic",))
    local = [Change(lexicon.newest().content.by_key[own.key], own), Change(None, KIOSK)]
    versions.publish(lexicon.newest(), local, analyst.user, "Local")

    ship(
        "abbreviations: [{token: hc, expands_to: health center}]\n"
        "generic_tokens: [clinic, hut, ward]\nfiller_tokens: [kiosk]"
    )
    assert Lexicon.shipped(PLACE).newest().number == 2
    release = versions.release_for(lexicon.newest())
    assert [(c.verb, c.entry.token) for c in release.offered] == [
        ("added", "hut"),
        ("removed", "post"),
        ("added", "ward"),
    ]
    assert [change.entry.token for change, _ in release.left_out] == ["hc", "kiosk"]
    assert "newer base lexicon, with 3 changes" in analyst.get(lexicon.get_absolute_url()).text
    assert "Here “hc” stands for “health clinic”" in analyst.get(f"/lexicons/{lexicon.pk}/release/").text

    analyst.post(f"/lexicons/{lexicon.pk}/release/accept/", {"seen": 2, "declined": ["generic_tokens:ward"]})
    generic = [Entry("generic_tokens", word) for word in ("clinic", "hut", "kiosk")]
    assert list(lexicon.newest().content.entries) == [own, *generic]
    assert versions.release_for(lexicon.newest()).offered == []
