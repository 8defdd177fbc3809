"""Differences between lexicons, entry by entry, and how those of two people come together."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass

from packs.entries import SECTIONS, Entry
from packs.faults import Fault, find_faults
from packs.lexicon import Lexicon


@dataclass(frozen=True)
class Change:
    before: Entry | None
    after: Entry | None

    @property
    def entry(self) -> Entry:
        entry = self.after or self.before
        assert entry
        return entry

    @property
    def key(self) -> str:
        return self.entry.key

    @property
    def verb(self) -> str:
        return "changed" if self.before and self.after else "added" if self.after else "removed"

    def clashes_with(self, lexicon: Lexicon) -> bool:
        """Whether someone has changed the same entry there, to something else."""
        return lexicon.by_key.get(self.key) not in (self.before, self.after)


def in_order(entry: Entry) -> tuple[int, str]:
    return list(SECTIONS).index(entry.section), entry.key


def changes_between(old: Lexicon, new: Lexicon) -> list[Change]:
    pairs = ((old.by_key.get(key), new.by_key.get(key)) for key in old.by_key | new.by_key)
    changes = (Change(before, after) for before, after in pairs if before != after)
    return sorted(changes, key=lambda change: in_order(change.entry))


def applied(lexicon: Lexicon, changes: Iterable[Change]) -> Lexicon:
    entries = lexicon.by_key | {change.key: change.after for change in changes}
    return Lexicon.of(filter(None, entries.values()))


def faults_after(lexicon: Lexicon, changes: list[Change]) -> list[Fault]:
    """Those that the changes would bring in."""
    new = {change.after for change in changes}
    return [fault for fault in find_faults(applied(lexicon, changes).entries) if new.intersection(fault.entries)]


def fitting(lexicon: Lexicon, changes: list[Change]) -> tuple[list[Change], list[tuple[Change, str]]]:
    """The changes that can be made without overruling anything in the lexicon, and the others with the reason."""
    left_out = {
        change: f"Here {own}." if (own := lexicon.by_key.get(change.key)) else "It was removed here."
        for change in changes
        if change.clashes_with(lexicon)
    }
    taken = [c for c in changes if c not in left_out and lexicon.by_key.get(c.key) != c.after]
    while faults := faults_after(lexicon, taken):
        last = next(change for change in reversed(taken) if change.after in faults[0].entries)
        left_out[last] = faults[0].reason
        taken.remove(last)
    return taken, list(left_out.items())


def unified_diff(old: str, new: str, old_name: str, new_name: str) -> list[str]:
    return list(difflib.unified_diff(old.splitlines(), new.splitlines(), old_name, new_name, lineterm="", n=2))
