import pytest

from arche_site.accounts.models import Role, User
from tests.steps import PASSWORD


def change(admin, person, **form):
    page = admin.post(f"/people/{person.pk}/access/", form, follow=True)
    person.refresh_from_db()
    return page


def test_a_new_person_sets_a_password_by_a_link_that_works_once(admin, stranger):
    link = admin.post("/people/", {"username": "newcomer", "role": Role.ANALYST}).context["link"]
    assert not User.objects.get(username="newcomer").has_usable_password()
    page = stranger.post(stranger.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD}, follow=True)
    assert (page.context["user"].username, page.context["user"].role) == ("newcomer", Role.ANALYST)
    assert "used already" in stranger.get(link, follow=True).text


def test_usernames_differ_by_more_than_case(admin):
    assert "has this username already" in admin.post("/people/", {"username": "Admin", "role": Role.VIEWER}).text


def test_changing_a_role(admin, viewer):
    change(admin, viewer.user, role=Role.ADMIN, is_active="on")
    assert viewer.get("/people/").status_code == 200


def test_a_deactivated_person_is_signed_out_at_once(admin, viewer):
    change(admin, viewer.user, role=Role.VIEWER)
    assert viewer.get("/").url.startswith("/sign-in/")


@pytest.mark.parametrize("form", [{"role": Role.ANALYST, "is_active": "on"}, {"role": Role.ADMIN}])
def test_the_last_admin_stays(admin, form):
    admin.post("/people/", {"username": "invited", "role": Role.ADMIN})
    assert "last admin" in change(admin, admin.user, **form).text
    assert admin.user.is_admin and admin.user.is_active


def test_an_admin_may_step_down_for_another(admin, analyst):
    change(admin, analyst.user, role=Role.ADMIN, is_active="on")
    assert change(admin, admin.user, role=Role.VIEWER, is_active="on").status_code == 200
    assert not admin.user.is_admin
