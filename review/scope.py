"""The pairs and verdicts of a whole run, or of the few records that one verdict can affect."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet

from matching.models import Decision, Pair, Record
from review import overlay
from review.models import Answer, Case, Round, Side, Verdict, VerdictQuerySet
from review.overlay import Link, Said


class Member(NamedTuple):
    record: int
    side: str


@dataclass(frozen=True)
class Scope:
    round: Round
    members: dict[int, Member]  # by subject
    pairs: list[Link]
    said: Said

    def links(self) -> list[Link]:
        run = self.round.run
        return overlay.resolve(self.pairs, self.said, one_to_one=run.one_to_one, one_list=run.right_list_id is None)

    def clusters(self) -> overlay.Groups:
        return overlay.Groups((link.left, link.right) for link in [*self.pairs, *self.said.same.values()])


def verdicts_of(round: Round) -> VerdictQuerySet:
    """All that bind in this round, wherever they were given, withdrawn ones included."""
    reconciliation = round.reconciliation
    return Verdict.objects.between(reconciliation.left_source_id, reconciliation.right_source_id)


def members_of(round: Round) -> dict[int, Member]:
    return {
        subject: Member(record, side)
        for side, record_list in zip(Side.values, round.run.lists, strict=False)
        for subject, record in record_list.records().values_list("subject", "pk")
    }


def whole(round: Round) -> Scope:
    return _load(round, members_of(round), round.run.pairs.all(), verdicts_of(round))


def cases_around(round: Round, subjects: Collection[int]) -> QuerySet[Case]:
    own = round.cases.filter(subject__in=subjects)
    neighbours = round.cases.filter(cluster__isnull=False, cluster__in=own.values("cluster"))
    # A union of two index look-ups: with OR, either database may read every case of the round.
    return Case.objects.filter(pk__in=own.values("pk").union(neighbours.values("pk")))


def around(round: Round, subjects: Collection[int]) -> Scope:
    cases = cases_around(round, subjects)
    members = {
        subject: Member(record, side) for subject, record, side in cases.values_list("subject", "record", "side")
    }
    pairs = round.run.pairs.filter(left__in=cases.values("record"))
    return _load(round, members, pairs, verdicts_of(round).filter(subject__in=cases.values("subject")))


def _load(round: Round, members: dict[int, Member], pairs: QuerySet[Pair], verdicts: VerdictQuerySet) -> Scope:
    subjects = {member.record: subject for subject, member in members.items()}
    # A rejection that only followed a verdict comes back to life when the verdict is undone.
    live = pairs.filter(~Q(decision=Decision.NO_MATCH) | Q(reason=overlay.BY_VERDICT))
    rows = live.values_list("left", "right", "decision", "reason", "probability")
    links = [Link(subjects[row[0]], subjects[row[1]], *row[2:]) for row in rows]
    return Scope(round, members, links, _said(members, links, verdicts))


def _said(members: dict[int, Member], pairs: list[Link], verdicts: VerdictQuerySet) -> Said:
    said = Said()
    covered: dict[int, set[int]] = {}
    rows = verdicts.in_force().order_by("pk").values_list("answer", "subject", "other", "against")
    for answer, subject, other, against in rows:
        if subject in members and answer == Answer.NONE:
            said.alone.setdefault(subject, []).append(covered.setdefault(against, set()))
        elif subject in members and other in members and answer == Answer.DIFFERENT:
            said.different.add(overlay.key(subject, other))
        elif subject in members and other in members:
            left, right = (subject, other) if members[subject].side == Side.LEFT else (other, subject)
            said.same[overlay.key(left, right)] = Link(left, right, overlay.MATCH, overlay.BY_VERDICT, None)
    _fill(covered, (link for link in [*pairs, *said.same.values()] if said.alone.keys() & {link.left, link.right}))
    return said


def _fill(covered: dict[int, set[int]], links: Iterable[Link]) -> None:
    """Note which of these links' subjects stood in each list that a `none` was given against."""
    subjects = sorted({subject for link in links for subject in (link.left, link.right)})
    for start in range(0, len(subjects), 10_000):
        records = Record.objects.filter(subject__in=subjects[start : start + 10_000], record_list__in=list(covered))
        for record_list, subject in records.values_list("record_list", "subject"):
            covered[record_list].add(subject)
