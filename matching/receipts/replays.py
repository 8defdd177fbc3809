"""Setting the receipts of a run beside those that the same inputs give now."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from matching.engine.decision import DECISIONS
from matching.receipts.canonical import Receipt
from matching.receipts.decisions import Written, as_receipt
from matching.receipts.pins import Pins

EXAMPLES = 20
PIN_LABELS = {
    "engine": "Engine",
    "pack": "Pack",
    "lexicon": "Lexicon",
    "word_counts": "Word counts",
    "settings": "Settings",
    "scorer": "Scorer",
    "encoder": "Encoder",
    "left": "Left list",
    "right": "Right list",
    "verdicts": "Verdicts",
    "restricted": "Restricted fields",
    "digest_key": "Digest key",
    "weights": "Fitted weights",
}


def in_short(pin: Any) -> str:
    if isinstance(pin, dict):
        return ", ".join(f"{name} {in_short(value)}" for name, value in sorted(pin.items()))
    if isinstance(pin, list):
        return ", ".join(map(str, pin)) or "none"
    if isinstance(pin, bool):
        return "yes" if pin else "no"
    return "none" if pin is None else f"{pin:g}" if isinstance(pin, float) else str(pin)[:12]


def moved(before: Pins, now: Pins) -> dict[str, str]:
    """By label, how each pin has changed. The weights are fitted to the rest, so they count only alone."""
    found: dict[str, str] = {}
    for name, label in PIN_LABELS.items():
        was, is_now = before.get(name), now.get(name)
        if was != is_now and not (name == "weights" and found):
            if isinstance(was, dict) and isinstance(is_now, dict):
                was, is_now = (
                    {key: value for key, value in one.items() if other.get(key) != value}
                    for one, other in ((was, is_now), (is_now, was))
                )
            found[label] = f"was {in_short(was)}, is now {in_short(is_now)}"
    return found


class Decided(NamedTuple):
    decision_id: str
    pair: tuple[str, str]  # each record's id, or its fields if it has none
    decision: str

    @classmethod
    def of(cls, receipt: Receipt) -> Decided:
        def name(record: dict[str, Any]) -> str:
            return record["id"] or " / ".join(value for value in record["fields"].values() if isinstance(value, str))

        return cls(receipt["decision_id"], (name(receipt["left"]), name(receipt["right"])), receipt["decision"])


@dataclass
class Replayed:
    total: int  # of the earlier receipts
    reproduced: int
    further: int  # receipts of the replay with none among the earlier ones
    moved: list[tuple[str, str]]
    changed: int  # pairs whose decision is another now
    examples: list[tuple[str, str, str, str]] = field(default_factory=list)  # both records, and both decisions
    is_whole: bool = True  # whether the earlier receipts are known to be all that the run gave

    @property
    def identical(self) -> bool:
        return not self.moved and self.reproduced == self.total and not (self.is_whole and self.further)

    @property
    def headline(self) -> str:
        if self.identical:
            return f"Identical. Decisions that came out again with the same id: {self.total:,} of {self.total:,}."
        if self.moved:
            return f"Not identical. What moved: {', '.join(label.lower() for label, _ in self.moved)}."
        return (
            f"Not identical, although no pin moved. Receipts that were made again: {self.reproduced:,} of "
            f"{self.total:,}. They were altered, or the engine has changed without a new version."
        )


def _changes(before: list[Decided], now: list[Decided], is_whole: bool) -> Iterator[tuple[str, str, str, str]]:
    # Records that share an id share a name here, and their best decision stands for them.
    was, is_now = (
        {each.pair: each.decision for each in sorted(side, key=lambda each: DECISIONS.index(each.decision))}
        for side in (before, now)
    )
    for pair in sorted(was | is_now if is_whole else was):
        if (decisions := (was.get(pair, "no_match"), is_now.get(pair, "no_match")))[0] != decisions[1]:
            yield *pair, decisions[0].replace("_", " "), decisions[1].replace("_", " ")


def compare(before: list[Decided], pins: Pins, again: Iterable[Written], now: Pins, is_whole: bool) -> Replayed:
    after = [Decided.of(as_receipt(*each)) for each in again]
    ids, pairs = {each.decision_id for each in after}, {each.pair for each in before}
    changes = list(_changes(before, after, is_whole))
    return Replayed(
        total=len(before),
        reproduced=sum(each.decision_id in ids for each in before),
        further=sum(each.pair not in pairs for each in after),
        moved=list(moved(pins, now).items()),
        changed=len(changes),
        examples=changes[:EXAMPLES],
        is_whole=is_whole,
    )
