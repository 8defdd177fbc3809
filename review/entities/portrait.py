"""An entity as its page shows it: its records, the graph of their links, its conflicts and its master entry."""

import math
from dataclasses import dataclass

from matching import display
from matching.masking import Mask
from matching.models import Erasure, Record, Status
from review import maps
from review.entities import forming, master
from review.entities.forming import Tie
from review.entities.master import Member
from review.fields import disagree
from review.models import Case, Entity, Sweep, Verdict

WIDTH, HEIGHT = 560, 250
MOST_LABELLED = 10
HISTORY = 30


@dataclass(frozen=True)
class Node:
    number: int
    member: Member
    entity: int
    x: float
    y: float

    @property
    def label_y(self) -> float:
        return self.y - 33 if self.y < HEIGHT / 2 - 1 else self.y + 29


@dataclass(frozen=True)
class Edge:
    tie: Tie
    one: Node
    other: Node

    @property
    def middle(self) -> tuple[float, float]:
        return (self.one.x + self.other.x) / 2, (self.one.y + self.other.y) / 2

    @property
    def why_cut(self) -> str:
        return forming.CUTS.get(self.tie.cut, "")


@dataclass(frozen=True)
class Row:
    label: str
    text: str
    giver: Member
    cells: list[tuple[str, bool]]  # each record's text, and whether it disagrees with the chosen one


@dataclass(frozen=True)
class Portrait:
    entry: Record
    nodes: list[Node]  # its own records, and then those of other entities at the far end of a cut link
    own: list[Node]
    edges: list[Edge]
    repeated: list[str]
    rows: list[Row]
    map: maps.Map | None
    cases: list[Case]
    history: list[Verdict]

    @property
    def has_room(self) -> bool:
        return len(self.nodes) <= MOST_LABELLED


def portrait(sweep: Sweep, entity: Entity, mask: Mask) -> Portrait | None:
    ties = [Tie(*tie) for tie in entity.ties]
    found = master.members(sweep, [entity.pk], mask, (end for tie in ties for end in (tie.left, tie.right)))
    if entity.pk not in found:
        return None
    members = found.pop(entity.pk)
    rule = master.Rule.of(members[0].source.pack)
    nodes = _ring([(entity.pk, member) for member in members] + [(pk, member) for pk in found for member in found[pk]])
    by_subject = {node.member.record.subject_id: node for node in nodes}
    ties = [tie for tie in ties if tie.left in by_subject and tie.right in by_subject]
    source_of = {member.record.subject_id: member.source.pk for member in members}
    repeated = forming.repeated(source_of, [tie for tie in ties if {tie.left, tie.right} <= source_of.keys()])
    spots = [
        maps.Spot(
            maps.point_in(n.member.record.values, rule.pack),
            str(n.member.record),
            str(n.number),
            "member" if n.entity == entity.pk else "candidate",
        )
        for n in nodes
    ]
    cases = Case.objects.filter(
        round__in=sweep.rounds, subject__in=source_of, round__current_of__isnull=False
    ).select_related("round__reconciliation")
    return Portrait(
        entry=rule.entry(members),
        nodes=nodes,
        own=nodes[: len(members)],
        edges=[Edge(tie, by_subject[tie.left], by_subject[tie.right]) for tie in ties],
        repeated=sorted({member.source.name for member in members if member.source.pk in repeated}),
        rows=rows(rule, members),
        map=maps.draw(spots),
        cases=sorted(cases, key=lambda case: case.round_id),
        history=_history(list(source_of)),
    )


def _history(subjects: list[int]) -> list[Verdict]:
    """Without those that still quote a source that is being erased."""
    erased = Erasure.objects.exclude(status=Status.DONE).values("source")
    shown = Verdict.objects.about(subjects).exclude(source__in=erased).exclude(other_source__in=erased)
    return list(shown.as_history()[:HISTORY])


def rows(rule: master.Rule, members: list[Member]) -> list[Row]:
    givers = rule.givers(members)

    def row(column: display.Column, giver: Member) -> Row:
        cells = [
            (column.text(m.record), disagree(column, giver.record.values, m.record.values, rule.pack)) for m in members
        ]
        return Row(column.label, column.text(giver.record), giver, cells)

    return [row(column, givers[column.fields[0]]) for column in rule.columns if column.fields[0] in givers]


def _ring(members: list[tuple[int, Member]]) -> list[Node]:
    reach = (WIDTH / 2 - 110, HEIGHT / 2 - 52) if len(members) > 1 else (0, 0)
    start = -math.pi / 2 if len(members) % 2 else -math.pi + (math.pi / len(members) if len(members) > 2 else 0)
    turns = [start + 2 * math.pi * index / len(members) for index in range(len(members))]
    return [
        Node(
            number,
            member,
            entity,
            round(WIDTH / 2 + reach[0] * math.cos(turn), 1),
            round(HEIGHT / 2 + reach[1] * math.sin(turn), 1),
        )
        for number, ((entity, member), turn) in enumerate(zip(members, turns, strict=True), 1)
    ]
