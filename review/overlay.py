"""The verdicts in force, applied over a run's pairs. The queue, the counts and the crosswalk all come from here.

Records are known by their subjects' ids, and nothing here touches the database.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

MATCH, REVIEW = "match", "review"
BY_VERDICT, UNSURE, CHANGED = "verdict", "unsure", "changed"

# The reasons that verdicts give for a review, beside the engine's own.
HOLDS = {
    "undone": "The verdict that this run followed no longer applies",
    "reopened": "A new candidate for a record that had no counterpart",
    "linked_twice": "One of the records is linked already",
    "kept_apart": "This link would join records that a person kept apart",
    "contradicted": "Two verdicts contradict each other",
    UNSURE: "A person is unsure",
    CHANGED: "A record has changed since a person decided",
    "in_doubt": "One of the records has an open question with another",
}
SETTLED_BY = {
    "undone": "Decide it again, or start a run to let the engine decide.",
    "reopened": "Check whether the newcomer is the one that was missing.",
    "linked_twice": "Decide which of the two links is right.",
    "contradicted": "Undo the one that is wrong, in the history.",
    UNSURE: "Answer the question that they left, if there is one.",
    CHANGED: "Check that it is still the same one, and not another under its id.",
    "in_doubt": "Settle that question first.",
}


class Link(NamedTuple):
    left: int
    right: int
    decision: str
    reason: str
    probability: float | None

    def other(self, end: int) -> int:
        return self.right if end == self.left else self.left


@dataclass
class Said:
    """Verdicts in force. A pair is a `key`, and `same` is in the order given."""

    same: dict[tuple[int, int], Link] = field(default_factory=dict)
    different: set[tuple[int, int]] = field(default_factory=set)
    alone: dict[int, list[set[int]]] = field(default_factory=dict)  # the subjects that each `none` has ruled out
    doubted: set[int] = field(default_factory=set)  # marked unsure without a candidate
    pending: dict[tuple[int, int], Link] = field(default_factory=dict)  # unsure, or same before a record changed
    lapsed: set[int | tuple[int, int]] = field(default_factory=set)  # none or different before a record changed

    def links(self) -> list[Link]:
        """Those that people put forward, whether the engine did or not."""
        return [*self.same.values(), *self.pending.values()]

    def rules_out(self, left: int, right: int) -> bool:
        return (
            key(left, right) in self.different
            or any(right in covered for covered in self.alone.get(left, ()))
            or any(left in covered for covered in self.alone.get(right, ()))
        )


def key(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


class Groups:
    """Disjoint sets, each known by its smallest member."""

    def __init__(self, pairs: Iterable[tuple[int, int]] = ()) -> None:
        self._parent: dict[int, int] = {}
        for one, other in pairs:
            self.join(one, other)

    def __contains__(self, member: int) -> bool:
        return member in self._parent

    def root(self, member: int) -> int:
        while (parent := self._parent.get(member, member)) != member:
            self._parent[member] = self._parent[parent]
            member = parent
        return member

    def join(self, one: int, other: int) -> None:
        low, high = key(self.root(one), self.root(other))
        self._parent[low] = self._parent[high] = low


class _Rule:
    """What the matches so far mean for a further link. Between two lists that allow several, nothing."""

    def objection(self, link: Link) -> str | None:
        return None

    def accept(self, link: Link) -> None:
        pass

    def reserve(self, link: Link) -> None:
        """The link waits for a person, who has had a say in it."""

    def settles(self, link: Link) -> bool:
        return False


class _OneToOne(_Rule):
    def __init__(self) -> None:
        self._linked_for: dict[int, str] = {}
        self._reserved: set[int] = set()

    def objection(self, link: Link) -> str | None:
        if link.left in self._linked_for or link.right in self._linked_for:
            return "linked_twice"
        return "in_doubt" if link.left in self._reserved or link.right in self._reserved else None

    def reserve(self, link: Link) -> None:
        self._reserved.update((link.left, link.right))

    def accept(self, link: Link) -> None:
        self._linked_for[link.left] = self._linked_for[link.right] = link.reason

    def settles(self, link: Link) -> bool:
        return BY_VERDICT in (self._linked_for.get(link.left), self._linked_for.get(link.right))


class Chains(_Rule):
    """Matches join records into groups, but never two that are to be kept apart."""

    def __init__(self, different: Iterable[tuple[int, int]]) -> None:
        self.groups = Groups()
        self._apart: dict[int, set[int]] = {}
        for one, other in different:
            self._apart.setdefault(one, set()).add(other)
            self._apart.setdefault(other, set()).add(one)

    def _roots(self, link: Link) -> tuple[int, int]:
        return key(self.groups.root(link.left), self.groups.root(link.right))

    def objection(self, link: Link) -> str | None:
        low, high = self._roots(link)
        return "kept_apart" if any(self.groups.root(other) == high for other in self._apart.get(low, ())) else None

    def accept(self, link: Link) -> None:
        low, high = self._roots(link)
        self.groups.join(low, high)
        if high in self._apart:
            self._apart.setdefault(low, set()).update(self._apart.pop(high))

    def settles(self, link: Link) -> bool:
        low, high = self._roots(link)
        return link.decision == REVIEW and (low == high or self.objection(link) is not None)


def resolve(pairs: Iterable[Link], said: Said, *, one_to_one: bool, one_list: bool) -> list[Link]:
    """The matches and the reviews that stand, people's first and then the most probable."""
    rule = Chains(said.different) if one_list else _OneToOne() if one_to_one else _Rule()
    proposed = {key(pair.left, pair.right): pair for pair in pairs}
    standing = []
    for pair_key, unproposed in said.same.items():
        link = proposed.pop(pair_key, unproposed)._replace(decision=MATCH, reason=BY_VERDICT)
        if said.rules_out(link.left, link.right) or rule.objection(link):
            link = link._replace(decision=REVIEW, reason="contradicted")
        else:
            rule.accept(link)
        standing.append(link)

    for pair_key, pending in sorted(said.pending.items()):
        link = proposed.pop(pair_key, pending)._replace(decision=REVIEW, reason=pending.reason)
        if pair_key not in said.same and not said.rules_out(link.left, link.right) and not rule.settles(link):
            rule.reserve(link)
            standing.append(link)

    left_to_engine = [_reopen(link, said) for link in proposed.values() if not said.rules_out(link.left, link.right)]
    for link in sorted(left_to_engine, key=_matches_first):
        if rule.settles(link):
            continue
        if link.decision == MATCH and (objection := rule.objection(link)):
            link = link._replace(decision=REVIEW, reason=objection)
        elif link.decision == MATCH:
            rule.accept(link)
        standing.append(link)
    return standing


def _reopen(link: Link, said: Said) -> Link:
    if link.reason == BY_VERDICT:
        return link._replace(decision=REVIEW, reason="undone")
    if not said.lapsed.isdisjoint((link.left, link.right, key(link.left, link.right))):
        return link._replace(decision=REVIEW, reason=CHANGED)
    if link.decision == MATCH and any(end in said.alone or end in said.doubted for end in (link.left, link.right)):
        return link._replace(decision=REVIEW, reason="reopened")
    return link


def _matches_first(link: Link) -> tuple[bool, float, int, int]:
    return link.decision != MATCH, -(link.probability or 0), link.left, link.right
