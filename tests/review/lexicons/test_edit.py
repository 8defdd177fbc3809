import pytest

from packs.lexicon import Entry
from review.lexicons.models import Edit


def published(lexicon, key):
    return lexicon.newest().content.by_key.get(key)


def test_edits_gather_in_a_draft_until_it_is_published(amina, lexicon):
    amina.save("m  hosp", "mission hospital; mother hospital", note="Kano")
    amina.save("hp", "health point", key="abbreviations:hp")
    amina.save("Kati", "central", "qualifiers", kind="direction")
    amina.post("entry/remove/", key="generic_tokens:hotel")
    assert lexicon.newest().number == 1

    amina.publish("Read Kano's names")
    version = lexicon.newest()
    assert (version.number, version.author, version.message) == (2, amina.client.user, "Read Kano's names")
    assert version.digest == version.content.digest
    assert published(lexicon, "abbreviations:m hosp").values == ("mission hospital", "mother hospital")
    assert published(lexicon, "abbreviations:hp").values == ("health point",)
    assert published(lexicon, "qualifiers:kati").values == ("direction", "central")
    assert published(lexicon, "generic_tokens:hotel") is None
    assert not Edit.objects.exists()


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (("P.H.C", "primary health centre"), "duplicate"),
        (("phc", "pharmacy"), "Change that entry instead"),
        (("avenue", "ave"), "loop"),
        (("north", "", "generic_tokens"), "contradiction"),
        (("xy", ";"), "no letter or digit"),
    ],
)
def test_a_fault_is_refused_and_the_form_is_kept(amina, entry, reason):
    page = amina.save(*entry, note="Seen in Gaya").text
    assert reason in page
    assert 'value="Seen in Gaya"' in page
    assert not Edit.objects.exists()


def test_an_entry_can_change_its_kind_but_another_token_is_another_entry(amina, lexicon):
    amina.save("phc", section="generic_tokens", key="abbreviations:phc")
    amina.save("h clin", "health clinic", key="generic_tokens:health")
    amina.publish()
    assert lexicon.newest().changed == ["abbreviations:h clin", "abbreviations:phc", "generic_tokens:phc"]


def test_changing_an_entry_back_empties_the_draft(amina):
    amina.save("hp", "health point", key="abbreviations:hp")
    amina.save("hp", "health post", key="abbreviations:hp")
    assert not Edit.objects.exists()


def test_separate_and_equal_entries_of_two_people_merge(amina, bello, lexicon):
    for hands, token in ((amina, "anx"), (bello, "annx")):
        hands.save(token, "annex")
        hands.save("kiosk", section="generic_tokens")
    assert "annx" not in amina.get(q="ann").text
    amina.publish()
    bello.publish()
    assert lexicon.newest().changed == ["abbreviations:annx"]
    assert published(lexicon, "abbreviations:anx")


@pytest.mark.parametrize(("choice", "meaning"), [("keep", "health point"), ("drop", "health place")])
def test_a_clash_is_shown_and_must_be_settled(amina, bello, lexicon, choice, meaning):
    amina.save("hp", "health place", key="abbreviations:hp")
    amina.publish()
    bello.save("hp", "health point", key="abbreviations:hp", seen=1)  # from a page that he opened earlier
    page = bello.publish().text
    assert "analyst changed “hp” while you did" in page
    assert "health place" in page
    assert lexicon.newest().number == 2

    bello.post(f"draft/{choice}/", key="abbreviations:hp")
    bello.publish()
    assert published(lexicon, "abbreviations:hp").values == (meaning,)


def test_two_drafts_cannot_close_a_loop(amina, bello, lexicon):
    amina.save("aa", "bb")
    bello.save("bb", "aa")
    amina.publish()
    assert "This is a loop" in bello.publish().text
    assert (lexicon.newest().number, Edit.objects.count()) == (2, 1)


def test_nothing_is_published_unseen_or_unexplained(amina, lexicon):
    amina.save("anx", "annex")
    assert "has changed since" in amina.post("draft/publish/", message="x", fingerprint="of an older page").text
    assert "Say what changes" in amina.publish(" ").text
    assert lexicon.newest().number == 1


def test_an_entry_shows_its_note_author_records_and_worth(amina, held):
    amina.save("anx", "annex", note="<b>Gaya</b>")
    amina.publish()
    page = amina.settled("", q="gaya")
    [row] = page.context["rows"]
    assert (row.changed_in.author, row.effect.records) == (amina.client.user, 1)
    assert row.effect.before > 0.75 > row.effect.after == 0
    assert "&lt;b&gt;Gaya" in page.text


def test_search_puts_the_exact_token_first_and_pages(amina):
    assert amina.get(q="Health").context["rows"][0].entry == Entry("generic_tokens", "health")
    rows = amina.get(section="generic_tokens", page=2).context["rows"]
    assert [row.entry.section for row in rows] == ["generic_tokens"] * 50


def test_the_form_shows_the_effect_before_it_is_saved(amina, held):
    page = amina.settled("entry/effect/", seen=1, section="abbreviations", token="anx", value="annex").text
    assert "Kwandarawa Clinic Anx" in page
    assert '<span class="word qualifier">annex</span>' in page
    assert not Edit.objects.exists()


def test_a_viewer_reads_an_entry_and_is_offered_no_change(viewer, lexicon):
    page = viewer.get(f"/lexicons/{lexicon.pk}/entry/", {"word": "P.H.C."}).text
    assert "“phc” stands for “primary health centre”" in page
    assert "Save to my draft" not in page
