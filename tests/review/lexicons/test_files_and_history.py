from django.core.files.uploadedfile import SimpleUploadedFile

from packs.lexicon import parse_lexicon
from review.lexicons.models import Edit


def upload(hands, text):
    return hands.post("import/", file=SimpleUploadedFile("place_tokens.yaml", text.encode()))


def test_an_export_is_the_version_and_imports_as_no_change(amina, lexicon):
    response = amina.get("versions/1/export/")
    assert 'filename="place_tokens.yaml"' in response["Content-Disposition"]
    assert parse_lexicon(response.content).digest == lexicon.newest().digest
    assert "No difference" in upload(amina, response.text).text


def test_an_import_shows_its_diff_and_removes_only_when_asked(amina, lexicon):
    text = lexicon.newest().text.replace("  - hotel\n", "  - kiosk\n")
    page = upload(amina, text)
    assert [(c.verb, c.entry.token) for c in page.context["changes"]] == [("added", "kiosk"), ("removed", "hotel")]
    assert not Edit.objects.exists()
    amina.post("import/confirm/", text=page.context["text"])
    assert [edit.key for edit in Edit.objects.all()] == ["generic_tokens:kiosk"]
    amina.post("import/confirm/", text=page.context["text"], removing="")
    amina.publish()
    assert lexicon.newest().digest == parse_lexicon(text).digest


def test_an_import_names_the_line_of_each_error(amina):
    errors = upload(amina, "generic_tokens:\n  - a\n  - a\nabbreviations:\n  - hc\n").context["errors"]
    assert [error[:6] for error in errors] == ["Line 3", "Line 5"]


def test_an_import_cannot_contradict_the_entries_that_stay(amina):
    assert "contradiction" in amina.post("import/confirm/", text="generic_tokens: [north]").text
    assert not Edit.objects.exists()


def test_any_two_versions_compare_by_entry_and_as_yaml(amina):
    amina.save("anx", "annex")
    amina.publish("First")
    amina.save("hp", "health point", key="abbreviations:hp")
    amina.publish("Second")
    page = amina.get("diff/", old=3, new=1)
    assert [(c.verb, c.entry.token) for c in page.context["changes"]] == [("removed", "anx"), ("changed", "hp")]
    assert "+  - {token: hp, expands_to: health post}" in page.context["unified"]

    amina.post("versions/1/revert/")
    history = amina.get("versions/").context["versions"]
    assert [version.message for version in history][:3] == ["Revert to version 1", "Second", "First"]
    assert history[0].digest == history[3].digest
