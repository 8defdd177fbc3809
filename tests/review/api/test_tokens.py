import re

from django.test import Client

from arche_site.accounts.models import Role
from arche_site.audit.models import Event
from review.api.models import Token
from tests.review.api.calling import Caller


def make(client, role, name="Nightly script"):
    return re.findall("arche_[0-9a-f]{48}", client.post("/api/tokens/", {"name": name, "role": role}).text)


def me(secret):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_kept_only_as_a_hash(analyst):
    [secret] = make(analyst, Role.ANALYST)
    assert "Never" in analyst.get("/api/tokens/").text
    assert me(secret).json() == {"username": "analyst", "role": "analyst"}
    page = analyst.get("/api/tokens/").text
    assert "Nightly script" in page and "Never" not in page
    assert secret[6:] not in f"{page} {list(Token.objects.values())} {list(Event.objects.values())}"
    assert Event.objects.get(action="Token created").person == "analyst"


def test_it_has_no_more_than_its_own_role_or_its_owners(analyst):
    assert make(analyst, Role.ADMIN) == []
    [lower], [full] = make(analyst, Role.VIEWER), make(analyst, Role.ANALYST)
    for role, expected in ((Role.ADMIN, ["viewer", "analyst"]), (Role.VIEWER, ["viewer", "viewer"])):
        analyst.user.role = role
        analyst.user.save()
        assert [me(secret).json()["role"] for secret in (lower, full)] == expected


def test_only_its_owner_and_admins_see_and_revoke_it(analyst, second_analyst, admin):
    for revoker in (analyst, admin):
        [secret] = make(analyst, Role.ANALYST)
        url = f"/api/tokens/{Token.objects.get().pk}/revoke/"
        assert "Nightly script" not in second_analyst.get("/api/tokens/").text
        assert second_analyst.post(url).status_code == 404 and me(secret).status_code == 200
        assert url in revoker.get("/api/tokens/").text
        revoker.post(url)
        assert me(secret).status_code == 401
    assert {event.person for event in Event.objects.filter(action="Token revoked")} == {"analyst", "admin"}


def test_it_dies_with_its_owners_access_and_does_not_come_back(analyst, admin):
    [secret] = make(analyst, Role.ANALYST)
    for access in ({}, {"is_active": "on"}):
        admin.post(f"/people/{analyst.user.pk}/access/", {"role": Role.ANALYST, **access})
        assert me(secret).status_code == 401


def test_a_cookie_beside_it_counts_for_nothing(admin, viewer):
    headers = {"Authorization": f"Bearer {Caller(viewer.user).secret}"}
    assert admin.get("/api/v1/me", headers=headers).json()["username"] == "viewer"


def test_it_opens_no_page(as_admin):
    assert as_admin.client.get("/api/tokens/").status_code == 302


def test_one_for_openrefine_opens_nothing_else(admin, register):
    secret, *in_addresses = make(admin, "openrefine")
    assert in_addresses == [secret]
    assert me(secret).status_code == 403
