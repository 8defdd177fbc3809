"""Publishing, rotating and revoking keys."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from matching.receipts.checking import Fault
from review.receipts import keys
from review.receipts.models import Key, Signed


def test_an_older_key_verifies_until_it_is_revoked(admin, pair, checked):
    admin.post(reverse("sign-decision", args=[pair.pk]))
    first = Signed.objects.get()
    admin.post(reverse("rotate-key"))
    admin.post(reverse("sign-decision", args=[pair.pk]))
    second = Signed.objects.latest("pk")

    def faults():
        return [checked(admin.get(reverse("download-signed", args=[each.pk]))).gravest for each in (first, second)]

    assert first.key != second.key
    assert first.receipt_id == second.receipt_id
    assert Key.objects.get(pk=first.key_id).secret == ""
    assert "Revoke this key?" in admin.get(reverse("revoke-key", args=[first.key_id])).text
    assert faults() == [None, None]
    admin.post(reverse("revoke-key", args=[first.key_id]))
    assert faults() == [Fault.UNTRUSTED_KEY, None]


def test_no_secret_is_published_or_stored_in_clear(stranger):
    secret = keys.digest_key()
    (key,) = stranger.get(reverse("published-keys")).json()["keys"]
    assert set(key) == {"kty", "crv", "use", "kid", "x", "status"}
    assert key["kid"] == keys.signer().public.id
    assert secret.hex() not in str(list(Key.objects.values()))


def test_under_another_secret_key_rotation_makes_receipts_work_again(admin, pair, settings):
    address = reverse("sign-decision", args=[pair.pk])
    admin.post(address)
    settings.SECRET_KEY = "another"
    admin.force_login(admin.user)
    assert "another secret key" in admin.post(address).text
    admin.post(reverse("rotate-key"))
    assert admin.post(address).status_code == 302
    assert [key.status for key in keys.public_keys()] == ["current", "retired"]


def test_the_command(db, capsys):
    first = keys.current().name
    call_command("keys", "rotate")
    call_command("keys", "revoke", keys.current().name)
    capsys.readouterr()
    call_command("keys", "public")
    published = json.loads(capsys.readouterr().out)["keys"]
    assert [key["status"] for key in published] == ["current", "revoked", "retired"]
    assert published[-1]["kid"] == first
    with pytest.raises(CommandError, match="no signing key abc"):
        call_command("keys", "revoke", "abc")
