"""The pairs and verdicts of a whole run, or of the few records that one verdict can affect."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from django.db.models import Model, Q, QuerySet

from matching.models import Decision, Pair, Record
from review import overlay
from review.models import Answer, Change, Round, Side, Verdict, VerdictQuerySet
from review.overlay import Link, Said

MOST_IDS = 10_000  # in one query; SQLite takes about 32,000 values


class Member(NamedTuple):
    record: int
    side: str


@dataclass(frozen=True)
class Scope:
    round: Round
    members: dict[int, Member]  # by subject
    pairs: list[Link]
    successors: dict[int, list[int]]  # of subjects that have left the lists, the members that they may have become
    said: Said

    def read_again(self, round: Round) -> Scope:
        """The same records under the verdicts as they are now, in a fresh copy of the round."""
        verdicts = among(verdicts_of(round).in_force(), [*self.members, *self.successors])
        return replace(self, round=round, said=_said(self.members, self.successors, self.pairs, verdicts))

    @cached_property
    def links(self) -> list[Link]:
        run = self.round.run
        return overlay.resolve(self.pairs, self.said, one_to_one=run.one_to_one, one_list=run.right_list_id is None)

    def matches(self) -> list[Link]:
        return [link for link in self.links if link.decision == overlay.MATCH]

    def best_candidates(self) -> dict[int, int]:
        return {end: link.other(end) for link in reversed(self.links) for end in (link.left, link.right)}

    def clusters(self) -> overlay.Groups:
        return overlay.Groups((link.left, link.right) for link in [*self.pairs, *self.said.links()])


def verdicts_of(round: Round) -> VerdictQuerySet:
    """All that bind in this round, wherever they were given, withdrawn ones included."""
    reconciliation = round.reconciliation
    return Verdict.objects.between(reconciliation.left_source_id, reconciliation.right_source_id)


def members_of(round: Round) -> dict[int, Member]:
    return {
        subject: Member(record, side)
        for side, record_list in round.sides.items()
        for subject, record in record_list.records().values_list("subject", "pk")
    }


def whole(round: Round) -> Scope:
    return _load(round, members_of(round), round.run.pairs.all(), round.changes.all())


def around(round: Round, subjects: Collection[int]) -> Scope:
    if len(subjects) > MOST_IDS:
        return whole(round)
    successors = round.changes.filter(earlier_subject__in=subjects).values_list("subject", flat=True)
    own = round.cases.filter(subject__in={*subjects, *successors})
    neighbours = round.cases.filter(cluster__in=own.values("cluster"))
    # Two index look-ups. With OR, or a union that drops repeats, a database may read every case of the round.
    found = [cases.values_list("subject", *Member._fields) for cases in (own, neighbours)]
    members = {subject: Member(record, side) for subject, record, side in sorted(found[0].union(found[1], all=True))}
    if len(members) > MOST_IDS:
        return whole(round)
    pairs = round.run.pairs.filter(left__in=[member.record for member in members.values()])
    return _load(round, members, pairs, round.changes.filter(subject__in=members))


def among[Row: Model](rows: QuerySet[Row], subjects: Collection[int]) -> QuerySet[Row]:
    """Those of these subjects, or all if they are too many to name."""
    return rows.filter(subject__in=subjects) if len(subjects) <= MOST_IDS else rows


def _load(round: Round, members: dict[int, Member], pairs: QuerySet[Pair], changes: QuerySet[Change]) -> Scope:
    subjects = {member.record: subject for subject, member in members.items()}
    # A rejection that only followed a verdict comes back to life when the verdict is undone.
    live = pairs.filter(~Q(decision=Decision.NO_MATCH) | Q(reason=overlay.BY_VERDICT))
    rows = live.values_list("left", "right", "decision", "reason", "probability")
    links = [Link(subjects[row[0]], subjects[row[1]], *row[2:]) for row in rows]
    successors: dict[int, list[int]] = {}
    for earlier, subject in changes.values_list("earlier_subject", "subject"):
        successors.setdefault(earlier, []).append(subject)
    return Scope(round, members, links, successors, Said()).read_again(round)


def _said(
    members: dict[int, Member], successors: dict[int, list[int]], pairs: list[Link], verdicts: QuerySet[Verdict]
) -> Said:
    said = Said()
    covered: dict[int, set[int]] = {}

    def today(subject: int) -> list[int]:
        return [subject] if subject in members else successors.get(subject, [])

    rows = verdicts.order_by("pk").values_list("answer", "subject", "other", "against")
    for answer, subject, other, against in rows:
        if other is not None:
            for one, two in product(today(subject), today(other)):
                ends = (one, two) if members[one].side == Side.LEFT else (two, one)
                _note_pair(said, answer, *ends, has_lapsed=(one, two) != (subject, other))
        elif answer == Answer.UNSURE:
            said.doubted.update(today(subject))
        else:
            said.doubted.difference_update([subject])
            if subject in members:
                said.alone.setdefault(subject, []).append(covered.setdefault(against, set()))
            else:
                said.lapsed.update(today(subject))
    _fill(covered, (link for link in [*pairs, *said.links()] if link.left in said.alone or link.right in said.alone))
    return said


def _note_pair(said: Said, answer: str, left: int, right: int, *, has_lapsed: bool) -> None:
    """A verdict on a record that has changed since decides nothing, but keeps the engine from deciding alone."""
    key = overlay.key(left, right)
    if left == right:
        return
    if answer == Answer.DIFFERENT:
        (said.lapsed if has_lapsed else said.different).add(key)
    elif has_lapsed:
        said.pending.setdefault(key, Link(left, right, overlay.REVIEW, overlay.CHANGED, None))
    elif answer == Answer.UNSURE:
        said.pending[key] = Link(left, right, overlay.REVIEW, overlay.UNSURE, None)
    else:
        said.same[key] = Link(left, right, overlay.MATCH, overlay.BY_VERDICT, None)


def _fill(covered: dict[int, set[int]], links: Iterable[Link]) -> None:
    """Note which of these links' subjects stood in each list that a `none` was given against."""
    subjects = sorted({subject for link in links for subject in (link.left, link.right)})
    for start in range(0, len(subjects), MOST_IDS):
        records = Record.objects.filter(subject__in=subjects[start : start + MOST_IDS], record_list__in=list(covered))
        for record_list, subject in records.values_list("record_list", "subject"):
            covered[record_list].add(subject)
