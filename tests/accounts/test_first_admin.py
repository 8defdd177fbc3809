from arche_site.accounts.models import SetupLink, User
from tests.steps import PASSWORD

FORM = {"username": "first", "password1": PASSWORD, "password2": PASSWORD}


def test_the_link_creates_an_admin_and_signs_them_in(stranger):
    page = stranger.post(f"/setup/{SetupLink.issue()}/", FORM, follow=True)
    assert User.objects.get().is_admin
    assert "Nothing to reconcile yet" in page.text


def test_the_link_works_once(stranger, client):
    link = f"/setup/{SetupLink.issue()}/"
    stranger.post(link, FORM)
    assert client.post(link, FORM | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1


def test_a_new_link_replaces_the_old(stranger):
    old, new = SetupLink.issue(), SetupLink.issue()
    assert stranger.get(f"/setup/{old}/").status_code == 404
    assert stranger.get(f"/setup/{new}/").status_code == 200


def test_a_weak_password_does_not_use_the_link_up(stranger):
    link = f"/setup/{SetupLink.issue()}/"
    assert "too short" in stranger.post(link, FORM | {"password1": "abc", "password2": "abc"}).text
    assert stranger.post(link, FORM).status_code == 302


def test_no_link_works_once_there_is_an_admin(stranger):
    token = SetupLink.issue()
    User.objects.create_superuser("admin", PASSWORD)
    assert stranger.get(f"/setup/{token}/").status_code == 404
    assert SetupLink.issue() is None
