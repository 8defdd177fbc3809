import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arche_site.audit.log import record
from arche_site.audit.models import Event
from packs import versions
from packs.models import Lexicon
from tests import steps


def logged(action):
    return list(Event.objects.filter(action=action).order_by("pk").values_list("person", "detail"))


def test_an_upload_is_logged_with_its_person_and_address(admin):
    admin.post("/lists/upload/", {"file": SimpleUploadedFile("kano.csv", steps.REGISTER.encode()), "pack": "place"})
    assert logged("File uploaded") == [("admin", "kano.csv")]
    assert Event.objects.latest("pk").address == "127.0.0.1"


def test_exports_and_downloads_are_logged(viewer, linked):
    page, _ = steps.export(viewer, linked, "crosswalk")
    export = page.context["export"]
    assert logged("Export requested") == [("viewer", f"{export}, of Register and Survey")]
    assert logged("File downloaded") == [("viewer", f"{export}, from {export.get_absolute_url()}file/")]


def test_a_lexicon_version_is_logged(analyst, register):
    versions.fork(Lexicon.shipped(register.pack).newest(), "Kano", analyst.user)
    [(person, detail)] = logged("Lexicon changed")
    assert person == "analyst" and detail.startswith("Kano, version 1: Forked from")


def test_changes_to_people_are_logged(admin, viewer):
    admin.post("/people/", {"username": "new", "role": 2})
    admin.post(f"/people/{viewer.user.pk}/access/", {"role": 2})
    assert logged("Person added")[-1] == ("admin", "new, as analyst")
    assert logged("Password link given") == [("admin", "new")]
    assert logged("Access changed") == [("admin", "viewer, from viewer to analyst who may not sign in")]


def test_a_failed_sign_in_keeps_only_a_real_name(stranger, viewer):
    for name in ("Viewer", steps.PASSWORD):
        stranger.post("/sign-in/", {"username": name, "password": "wrong"})
    assert logged("Sign-in failed") == [("", "viewer"), ("", "an unknown name")]


def test_no_event_is_changed_or_deleted(db):
    record("Key made", "first")
    event = Event.objects.get()
    for change in (event.save, event.delete, Event.objects.all().delete, lambda: Event.objects.update(detail="")):
        with pytest.raises(TypeError):
            change()


def test_the_page_filters_and_goes_back_in_time(admin):
    for number in range(60):
        record("Key made", f"<key {number}>")
    first = admin.get("/audit-log/?action=Key+made")
    assert "&lt;key 59&gt;" in first.text
    rest = admin.get(f"/audit-log/?action=Key+made&before={first.context['older']}").context["events"]
    assert [event.detail for event in rest] == [f"<key {number}>" for number in reversed(range(10))]
    assert admin.get("/audit-log/?before=x&person=%00").status_code == 200
