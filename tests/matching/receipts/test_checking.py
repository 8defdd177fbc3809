"""Tampering with the receipts in golden.jsonl, which must verify for ever: never write that file again."""

import copy
import json
from io import BytesIO
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from matching.receipts.canonical import true_id
from matching.receipts.checking import Fault, check, check_all, trust
from matching.receipts.files import read_receipts
from matching.receipts.signatures import REVOKED, PublicKey, Signer, key_set, read_keys
from packs.errors import InputError

GOLDEN = Path(__file__).with_name("golden.jsonl").read_text("utf-8")
RECEIPTS = [json.loads(line) for line in GOLDEN.splitlines()]
(KEY,) = read_keys(Path(__file__).with_name("golden-keys.json").read_bytes())
TRUSTED = trust([KEY])
HELD = next(receipt for receipt in RECEIPTS if receipt.get("reason") == "too_far")
FORGER = Signer(Ed25519PrivateKey.generate().private_bytes_raw())


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def altered(receipt, path, value):
    receipt = inner = copy.deepcopy(receipt)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return receipt


def read(data):
    return [receipt for _, receipt in read_receipts(BytesIO(data))]


def test_the_golden_receipts_verify():
    outcome = check_all(read_receipts(BytesIO(GOLDEN.encode())), TRUSTED)
    assert not outcome.faults
    assert outcome.signers == {KEY.id: len(RECEIPTS)}
    assert set(outcome.formats) == {"arche-decision/1", "arche-verdict/1", "arche-crosswalk/1"}


@pytest.mark.parametrize("receipt", [HELD, *RECEIPTS[:2]], ids=lambda receipt: receipt["format"])
def test_no_part_can_change_unnoticed(receipt):
    for path, value in leaves(receipt):
        other = value + 0.0001 if type(value) in (int, float) else f"{value[:-1]}_" if isinstance(value, str) else "x"
        if path != ("format",):
            expected = Fault.BAD_SIGNATURE if path[0] == "signature" or path[0].endswith("_id") else Fault.WRONG_ID
            expected = Fault.UNTRUSTED_KEY if path == ("signature", "key") else expected
            assert max(check(altered(receipt, path, other), TRUSTED)) == expected, path
    for name in receipt.keys() - {"format"}:
        assert check({key: value for key, value in receipt.items() if key != name}, TRUSTED)
    assert Fault.WRONG_ID in check(receipt | {"note": "approved"}, TRUSTED)


def test_a_new_id_needs_a_new_signature():
    forged = altered(HELD, ("left", "id"), "A9")
    assert list(check(forged, TRUSTED)) == [Fault.WRONG_ID]
    assert list(check(forged | {"decision_id": true_id(forged)}, TRUSTED)) == [Fault.BAD_SIGNATURE]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("decision",), "match", "gives review (too_far), not match"),
        (("reason",), "area", "not review (area)"),
        (("evidence", "wording", "weight"), 9, "The value of wording"),
        (("prior",), 3, "add up to"),
        (("score",), -30, "add up to"),
        (("rival",), -4, "the probability"),
        (("probability",), 0.5, "the probability"),
        (("probability_unheld",), 0.5, "Without its conflicts"),
        (("holds",), [], "Without its conflicts"),
        (("circumstances",), ["favoured"], "cannot have the circumstance"),
        (("evidence",), None, "missing"),
        (("pins", "settings", "match_at"), "high", "wrong kind"),
    ],
)
def test_a_decision_must_follow_even_if_it_is_well_signed(path, value, cause):
    forged = altered(HELD, path, value)
    faults = check(FORGER.signed(forged | {"decision_id": true_id(forged)}), trust([FORGER.public]))
    assert list(faults) == [Fault.DOES_NOT_FOLLOW]
    assert cause in faults[Fault.DOES_NOT_FOLLOW]


def test_a_key_in_the_file_is_not_trusted():
    forged = FORGER.signed(HELD, jwk=json.dumps(key_set([FORGER.public])))
    assert list(check(forged, TRUSTED)) == [Fault.UNTRUSTED_KEY]
    assert list(check(altered(forged, ("signature", "key"), KEY.id), TRUSTED)) == [Fault.BAD_SIGNATURE]


def test_a_revoked_key_stays_revoked_beside_an_older_copy():
    faults = check(HELD, trust([PublicKey(KEY.raw, REVOKED), KEY]))
    assert "is revoked" in faults[Fault.UNTRUSTED_KEY]


def test_keys_are_named_by_their_content_and_may_be_pem():
    pem = Ed25519PublicKey.from_public_bytes(KEY.raw).public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    assert read_keys(pem) == [KEY]
    misnamed = altered(key_set([FORGER.public]), ("keys", 0, "kid"), KEY.id)
    assert list(trust(read_keys(json.dumps(misnamed).encode("utf-16")))) == [FORGER.public.id]
    for data in (b"", b"[]", b'{"keys": [{"crv": "Ed25519", "x": "AA"}]}', GOLDEN.encode(), b"-----BEGIN x"):
        with pytest.raises(InputError, match="not a file of Ed25519 public keys"):
            read_keys(data)


@pytest.mark.parametrize(
    "data",
    [
        GOLDEN.encode("utf-8-sig"),
        GOLDEN.replace("\n", "\r\n\r\n").encode("utf-16"),
        json.dumps(RECEIPTS, indent=2).encode(),
        "\n".join(json.dumps(receipt, indent=1, sort_keys=True) for receipt in RECEIPTS).encode(),
    ],
    ids=["bom", "utf-16", "array", "indented"],
)
def test_a_file_may_be_saved_in_other_ways(data):
    assert read(data) == RECEIPTS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n", "holds no receipt"),
        (b"\xff\xd8\xff", "not text"),
        (b"left_id,right_id\n", "Line 1 is not JSON"),
        (GOLDEN.encode()[:-30], f"Line {len(RECEIPTS)} is not JSON, or is cut short"),
        (b'{"decision": "match", "decision": "review"}', "a name twice"),
        (b'{"score": NaN}', "NaN is not a number"),
        (b"[" * 100_000, "nested too deeply"),
        (b'\n{"keys": []}', "Line 2 is not a receipt"),
        (b'{"format": "arche-decision/2"}', "This release knows"),
    ],
    ids=range(9),
)
def test_what_is_no_receipt_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)
