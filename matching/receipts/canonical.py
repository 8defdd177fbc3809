"""Canonical JSON (RFC 8785), and the ids that are made from it."""

import hashlib
from typing import Any

import rfc8785

Receipt = dict[str, Any]

DECISION, VERDICT, CROSSWALK = "arche-decision/1", "arche-verdict/1", "arche-crosswalk/1"
ID_NAMES = {DECISION: "decision_id", VERDICT: "verdict_id", CROSSWALK: "crosswalk_id"}


def canonical(value: Any) -> str:
    return rfc8785.dumps(value).decode()


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def digest(value: Any) -> str:
    return sha256(canonical(value))


def stated_id(receipt: Receipt) -> Any:
    return receipt.get(ID_NAMES[receipt["format"]])


def true_id(receipt: Receipt) -> str:
    outside = (ID_NAMES[receipt["format"]], "signature")
    return digest({name: value for name, value in receipt.items() if name not in outside})


def with_id(body: Receipt) -> Receipt:
    return {ID_NAMES[body["format"]]: true_id(body), **body}
