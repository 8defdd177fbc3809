"""Ed25519 signatures, and the public keys that a checker trusts."""

import base64
import hashlib
import hmac
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from matching.receipts.canonical import Receipt, canonical, stated_id
from packs.errors import InputError

CURRENT, RETIRED, REVOKED = "current", "retired", "revoked"
LARGEST_KEY_FILE = 1_000_000


def encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text: str) -> bytes:
    """Only in the one spelling that `encode` gives, so that no character of a signature can change unnoticed."""
    data = base64.urlsafe_b64decode(text + "==")
    if encode(data) != text:
        raise ValueError("not base64url")
    return data


def digest_key_id(key: bytes) -> str:
    return hmac.digest(key, b"key id", "sha256").hex()[:32]


def read_digest_key(data: bytes) -> bytes:
    text = data[:LARGEST_KEY_FILE].decode(json.detect_encoding(data), "replace").strip()
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise InputError("A digest key is 64 hexadecimal digits, as `arche-site keys digest-key` writes it.")
    return bytes.fromhex(text)


def _message(receipt_id: str, notes: Mapping[str, Any]) -> bytes:
    return f"arche-signature/1\n{receipt_id}\n{canonical(notes)}".encode()


@dataclass(frozen=True)
class PublicKey:
    raw: bytes
    status: str = CURRENT

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.raw).hexdigest()[:32]

    @cached_property
    def _key(self) -> Ed25519PublicKey:
        return Ed25519PublicKey.from_public_bytes(self.raw)

    def made(self, signature: Mapping[str, Any], receipt_id: str) -> bool:
        notes = {name: value for name, value in signature.items() if name != "value"}
        try:
            self._key.verify(decode(signature["value"]), _message(receipt_id, notes))
        except InvalidSignature, KeyError, TypeError, ValueError:
            return False
        return True


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = PublicKey(self._key.public_key().public_bytes_raw())

    def signature(self, receipt_id: str, **notes: str) -> dict[str, str]:
        notes["key"] = self.public.id
        return notes | {"value": encode(self._key.sign(_message(receipt_id, notes)))}

    def signed(self, receipt: Receipt, **notes: str) -> Receipt:
        return receipt | {"signature": self.signature(stated_id(receipt), **notes)}


def key_set(keys: Iterable[PublicKey]) -> dict[str, Any]:
    """A JSON Web Key Set (RFC 8037), with each key's `status`."""
    kind = {"kty": "OKP", "crv": "Ed25519", "use": "sig"}
    return {"keys": [kind | {"kid": key.id, "x": encode(key.raw), "status": key.status} for key in keys]}


def _of_web_key(data: Mapping[str, Any]) -> PublicKey:
    key = PublicKey(decode(data["x"]), data.get("status", CURRENT))
    if data["crv"] != "Ed25519" or len(key.raw) != 32 or key.status not in (CURRENT, RETIRED, REVOKED):
        raise ValueError("not an Ed25519 key")
    return key


def read_keys(data: bytes) -> list[PublicKey]:
    """From a key set, one web key, or PEM."""
    try:
        if len(data) <= LARGEST_KEY_FILE:
            text = data.decode(json.detect_encoding(data)).strip()
            if not text.startswith("-----BEGIN"):
                found = json.loads(text)
                return [_of_web_key(each) for each in found.get("keys", [found])]
            if isinstance(key := load_pem_public_key(text.encode()), Ed25519PublicKey):
                return [PublicKey(key.public_bytes_raw())]
    except AttributeError, KeyError, TypeError, ValueError, RecursionError, UnsupportedAlgorithm:
        pass
    raise InputError("This is not a file of Ed25519 public keys, such as an installation publishes, nor one in PEM.")
