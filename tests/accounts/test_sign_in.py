from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.utils import timezone

from arche_site.audit.models import Event
from tests.steps import PASSWORD


def test_it_leads_back_to_the_page_that_was_asked_for(stranger, viewer):
    form = {"username": "Viewer", "password": PASSWORD, "next": "/lists/"}
    assert stranger.post("/sign-in/", form).url == "/lists/"


def test_it_never_leads_to_another_site(stranger, viewer):
    form = {"username": "viewer", "password": PASSWORD, "next": "https://example.org/"}
    assert stranger.post("/sign-in/", form).url == "/"


def test_a_wrong_password_is_refused(stranger, viewer):
    assert "correct username and password" in stranger.post("/sign-in/", {"username": "viewer", "password": "x"}).text


def test_before_the_first_admin_it_points_to_the_link(stranger):
    assert "No one has an account yet" in stranger.get("/sign-in/").text


def test_htmx_takes_the_whole_page_to_sign_in(stranger):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/lists/1/"}
    assert stranger.get("/lists/1/progress/", headers=headers)["HX-Redirect"] == "/sign-in/?next=/lists/1/"


def test_signing_out(viewer):
    viewer.post("/sign-out/")
    assert viewer.get("/").url == "/sign-in/?next=/"


def test_changing_the_password(viewer):
    new = "another long phrase"
    viewer.post("/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    viewer.user.refresh_from_db()
    assert viewer.user.check_password(new)


def sign_in(client, username, password, address="192.0.2.1"):
    return client.post("/sign-in/", {"username": username, "password": password}, REMOTE_ADDR=address)


@pytest.fixture
def locked(stranger, viewer):
    answers = [sign_in(stranger, name, "wrong") for name in ("viewer", "Viewer", " VIEWER ", "ｖiewer", "vieweR")]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 429]


def test_five_wrong_passwords_shut_out_even_the_right_one(stranger, locked):
    assert "Too many wrong passwords" in sign_in(stranger, "viewer", PASSWORD).text
    assert stranger.get("/").status_code == 302
    assert Event.objects.filter(action="Sign-in failed").count() == 5


def test_a_lock_out_spares_colleagues_at_that_address(stranger, locked, analyst):
    assert sign_in(stranger, "analyst", PASSWORD).url == "/"


def test_a_lock_out_spares_the_person_elsewhere(stranger, locked):
    assert sign_in(stranger, "viewer", PASSWORD, "192.0.2.2").url == "/"


def test_a_lock_out_ends(stranger, locked):
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(stranger, "viewer", PASSWORD).url == "/"


def test_a_password_link_ends_a_lock_out(stranger, locked, viewer, admin):
    form = stranger.get(admin.post(f"/people/{viewer.user.pk}/link/").context["link"]).url
    stranger.post(form, dict.fromkeys(["new_password1", "new_password2"], PASSWORD), REMOTE_ADDR="192.0.2.1")
    assert sign_in(Client(), "viewer", PASSWORD).url == "/"


def test_an_unknown_name_is_throttled_alike_and_not_kept(stranger):
    assert [sign_in(stranger, "swordfish", "hunter2").status_code for _ in range(5)][-2:] == [200, 429]
    kept = str(list(AccessAttempt.objects.values()))
    assert "swordfish" not in kept and "hunter2" not in kept
