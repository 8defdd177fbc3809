"""The installation's keys. They lie in the database, encrypted under its secret key, and are made on first use."""

import base64
import secrets
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arche_site.audit.log import record
from matching.receipts.signatures import PublicKey, Signer, digest_key_id
from packs.errors import InputError
from review.receipts.models import Key

UNREADABLE = (
    "The keys for receipts were stored under another secret key than this installation has now. "
    "Bring that one back, or have an admin rotate the keys."
)


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("review.receipts.keys", "", algorithm="sha256").digest()))


def _new(use: str) -> dict[str, Any]:
    secret = secrets.token_bytes(32)
    public = Signer(secret).public
    named = (
        {"name": public.id, "public": public.raw.hex()} if use == Key.Use.SIGNING else {"name": digest_key_id(secret)}
    )
    return named | {"secret": _cipher().encrypt(secret).decode()}


def current(use: str = Key.Use.SIGNING) -> Key:
    wanted = {"use": use, "status": Key.Status.CURRENT}
    return Key.objects.filter(**wanted).first() or Key.objects.get_or_create(defaults=_new(use), **wanted)[0]


def _secret(key: Key) -> bytes:
    try:
        return _cipher().decrypt(key.secret)
    except InvalidToken:
        raise InputError(UNREADABLE) from None


def signer() -> Signer:
    return Signer(_secret(current()))


def digest_key() -> bytes:
    return _secret(current(Key.Use.DIGESTS))


def signing_keys() -> QuerySet[Key]:
    """Newest first. There is always a current one, so that it can be handed out before it has signed anything."""
    current()
    return Key.objects.filter(use=Key.Use.SIGNING).order_by("-pk")


def public_keys() -> list[PublicKey]:
    return [PublicKey(bytes.fromhex(key.public), key.status) for key in signing_keys()]


@transaction.atomic
def rotate() -> Key:
    """The old key's private half is erased. The digest key stays while it can be read, since ids depend on it."""
    ended = {"status": Key.Status.RETIRED, "ended_at": timezone.now()}
    Key.objects.filter(pk=current().pk, status=Key.Status.CURRENT).update(secret="", **ended)
    try:
        digest_key()
    except InputError:
        Key.objects.filter(use=Key.Use.DIGESTS, status=Key.Status.CURRENT).update(**ended)
    record("Signing key rotated", key := current())
    return key


@transaction.atomic
def revoke(name: str) -> None:
    key = signing_keys().filter(name=name).first()
    if key is None:
        raise InputError(f"This installation has no signing key {name}.")
    if key.status != Key.Status.REVOKED:
        key.status, key.secret, key.ended_at = Key.Status.REVOKED, "", timezone.now()
        key.save()
        record("Signing key revoked", key)
