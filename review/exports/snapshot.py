"""A reconciliation's records and links at one moment, which every export is made from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from matching.masking import Mask
from matching.models import Record, RecordList
from review import cases, overlay, scope
from review.models import Round, Side, State


@dataclass
class Snapshot:
    round: Round
    options: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.pack = self.round.run.pack
        self.mask = Mask(is_on=not self.options.get("restricted"))
        self.scope = scope.whole(self.round)
        self.side: str = self.options.get("side") or Side.LEFT  # the list that the export is about, or for
        self.other_side: str = Side.RIGHT if self.side == Side.LEFT else Side.LEFT

    @cached_property
    def records(self) -> dict[int, Record]:
        """By subject, in the order of the lists."""
        records = {record.subject_id: record for used in self.round.run.lists for record in used.records().iterator()}
        self.mask.hide(records.values())
        return records

    @cached_property
    def standings(self) -> dict[int, cases.Standing]:
        return dict(cases.standings(self.scope))

    @cached_property
    def matches(self) -> list[overlay.Link]:
        """People's first, then the most probable."""
        return self.scope.matches()

    def list_of(self, side: str) -> RecordList:
        return self.round.sides[side]

    def pairs(self, side: str) -> list[tuple[Record, Record, overlay.Link]]:
        """Each match, with the record of this side first."""
        ends = (
            (link, (link.left, link.right) if side == Side.LEFT else (link.right, link.left)) for link in self.matches
        )
        return [(self.records[one], self.records[other], link) for link, (one, other) in ends]

    def alone(self, side: str) -> list[Record]:
        """Never one that is in review or marked unsure: it may yet turn out to have a counterpart."""
        states = {s: self.standings[s].state for s, member in self.scope.members.items() if member.side == side}
        self.note(sum(state == State.REVIEW for state in states.values()), "Left out as in review or marked unsure")
        return [self.records[subject] for subject, state in states.items() if state == State.ALONE]

    def note_restricted(self, *lists: RecordList) -> None:
        for listed in lists:
            if columns := self.mask.columns(listed):
                self.notes.append(f"Left out as restricted in {listed.source}: {', '.join(columns)}.")

    def note(self, number: int, words: str) -> None:
        if number:
            self.notes.append(f"{words}: {number:,}.")


def decided_by(reason: str) -> str:
    return "person" if reason == overlay.BY_VERDICT else "engine"


def table(headers: list[str], rows: list[Any]) -> pl.DataFrame:
    """A column's type is that of its values, and text if it has none."""
    columns = zip(*rows, strict=True) if rows else ([] for _ in headers)
    frame = pl.DataFrame([pl.Series(header, list(cells)) for header, cells in zip(headers, columns, strict=True)])
    return frame.with_columns(pl.col(pl.Null).cast(pl.String))
