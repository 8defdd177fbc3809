"""What is wrong with a receipt, if anything."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from matching.receipts import rule
from matching.receipts.canonical import DECISION, Receipt, stated_id, true_id
from matching.receipts.signatures import REVOKED, PublicKey

FINDINGS_KEPT = 50


class Fault(IntEnum):
    """Each is the exit status of `verify`, and the gravest is the highest."""

    UNSIGNED = 3
    UNTRUSTED_KEY = 4
    DOES_NOT_FOLLOW = 5
    WRONG_ID = 6
    BAD_SIGNATURE = 7

    @property
    def title(self) -> str:
        return TITLES[self]


TITLES = {
    Fault.UNSIGNED: "Not signed",
    Fault.UNTRUSTED_KEY: "Untrusted key",
    Fault.DOES_NOT_FOLLOW: "The decision does not follow from its evidence",
    Fault.WRONG_ID: "The id does not match its evidence",
    Fault.BAD_SIGNATURE: "Bad signature",
}


def trust(keys: Iterable[PublicKey]) -> dict[str, PublicKey]:
    """By id. A key that any of the checker's files revokes is revoked."""
    return {key.id: key for key in sorted(keys, key=lambda key: key.status == REVOKED)}


def _of_signature(receipt: Receipt, trusted: Mapping[str, PublicKey]) -> Iterator[tuple[Fault, str]]:
    signature = receipt.get("signature")
    if "signature" not in receipt:
        yield Fault.UNSIGNED, "Nothing shows who made it."
    elif not (isinstance(signature, dict) and isinstance(name := signature.get("key"), str)):
        yield Fault.BAD_SIGNATURE, "It names no key."
    elif name not in trusted:
        yield Fault.UNTRUSTED_KEY, f"It names the key {name[:32]!r}, which is not among those that you trust."
    elif not trusted[name].made(signature, stated_id(receipt)):
        yield Fault.BAD_SIGNATURE, f"The key {name} did not make this signature for this id."
    elif trusted[name].status == REVOKED:
        yield Fault.UNTRUSTED_KEY, f"The key {name} signed it, and is revoked."


def _of_content(receipt: Receipt) -> Iterator[tuple[Fault, str]]:
    try:
        if (found := true_id(receipt)) != stated_id(receipt):
            yield Fault.WRONG_ID, f"Its content gives the id {found}."
    except ValueError, RecursionError:
        yield Fault.WRONG_ID, "Its content has no canonical form."
    try:
        if receipt["format"] == DECISION and (fault := next(rule.faults(receipt), None)):
            yield Fault.DOES_NOT_FOLLOW, fault
    except ArithmeticError, AttributeError, LookupError, TypeError, ValueError:
        yield Fault.DOES_NOT_FOLLOW, "A part that the decision rests on is missing, or of the wrong kind."


def check(receipt: Receipt, trusted: Mapping[str, PublicKey]) -> dict[Fault, str]:
    """Each fault with its cause, the gravest first."""
    return dict(sorted([*_of_signature(receipt, trusted), *_of_content(receipt)], reverse=True))


@dataclass
class Outcome:
    """Of a whole file."""

    formats: Counter[str] = field(default_factory=Counter)
    faults: Counter[Fault] = field(default_factory=Counter)
    signers: dict[str, int] = field(default_factory=dict)  # of the sound receipts, by key
    findings: list[tuple[int, Fault, str]] = field(default_factory=list)  # the first of each fault, with their lines

    @property
    def total(self) -> int:
        return self.formats.total()

    @property
    def gravest(self) -> Fault | None:
        return max(self.faults, default=None)

    @property
    def content(self) -> str:
        nouns = {format.removeprefix("arche-").partition("/")[0]: count for format, count in self.formats.items()}
        return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in nouns.items())

    @property
    def particulars(self) -> list[tuple[int, Fault, str]]:
        """The findings, unless all that they say is that no receipt is signed."""
        return [each for each in self.findings if each[1] != Fault.UNSIGNED or self.faults[each[1]] < self.total]

    @property
    def tally(self) -> list[tuple[Fault, int]]:
        return sorted(self.faults.items(), reverse=True)


def check_all(receipts: Iterable[tuple[int, Receipt]], trusted: Mapping[str, PublicKey]) -> Outcome:
    outcome = Outcome()
    for line, receipt in receipts:
        faults = check(receipt, trusted)
        outcome.formats[receipt["format"]] += 1
        outcome.faults.update(faults.keys())
        if not faults:
            key = receipt["signature"]["key"]
            outcome.signers[key] = outcome.signers.get(key, 0) + 1
        outcome.findings += [
            (line, fault, cause) for fault, cause in faults.items() if outcome.faults[fault] <= FINDINGS_KEPT
        ]
    return outcome
