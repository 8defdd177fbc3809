"""Splitting and merging entities. Both are said as verdicts, so they bind every run and show in the history."""

from collections.abc import Collection
from itertools import product

from django.db import transaction

from arche_site.accounts.models import User
from packs.errors import InputError
from review import scope, verdicts
from review.entities.master import Member
from review.models import Answer, Origin, Verdict

MOST_PAIRS = 2_000


def split(user: User, members: list[Member], subjects: Collection[int], known_up_to: int) -> None:
    """Each chosen record is different from each of the rest, so that no later link joins them again."""
    leaving = [member for member in members if member.record.subject_id in subjects]
    staying = [member for member in members if member.record.subject_id not in subjects]
    if not (leaving and staying):
        raise InputError("Choose at least one record to split off, and leave at least one.")
    if len(leaving) * len(staying) > MOST_PAIRS:
        raise InputError("Split off fewer records at a time.")
    with transaction.atomic():
        _refuse_if_stale(members, known_up_to)
        undone = [verdict for verdict in _between(leaving, staying) if verdict.answer == Answer.SAME]
        _say(user, undone, Answer.DIFFERENT, list(product(leaving, staying)))


def in_the_way(one: list[Member], other: list[Member]) -> list[Verdict]:
    """The verdicts that a merge has to undo."""
    return [verdict for verdict in _between(one, other) if verdict.answer in (Answer.DIFFERENT, Answer.NONE)]


def merge(user: User, one: list[Member], other: list[Member], known_up_to: int) -> None:
    """One link is enough. Where it can, it says that a source has the thing twice, which links no record twice."""
    if len({(pack.name, pack.label) for pack in (one[0].source.pack, other[0].source.pack)}) > 1:
        raise InputError("These are different kinds of things.")
    if one == other:
        raise InputError("An entity cannot be merged with itself.")
    with transaction.atomic():
        _refuse_if_stale(one + other, known_up_to)
        pair = min(product(one, other), key=lambda pair: pair[0].source != pair[1].source)
        _say(user, in_the_way(one, other), Answer.SAME, [pair])


def _subjects(members: list[Member]) -> set[int]:
    return {member.record.subject_id for member in members}


def _between(one: list[Member], other: list[Member]) -> list[Verdict]:
    found = []
    for verdict in Verdict.objects.in_force().filter(subject__in=_subjects(one + other)).as_history():
        across = other if verdict.subject_id in _subjects(one) else one
        is_against = verdict.other_id is None and verdict.other_source_id in {member.source.pk for member in across}
        if is_against or verdict.other_id in _subjects(across):
            found.append(verdict)
    return found


def _refuse_if_stale(members: list[Member], known_up_to: int) -> None:
    verdicts.lock({member.source.pk for member in members})
    if later := Verdict.objects.about(_subjects(members)).filter(pk__gt=known_up_to).as_history().first():
        raise InputError(f"{later.author} has said meanwhile that {later}.")


def _say(user: User, undone: list[Verdict], answer: str, pairs: list[tuple[Member, Member]]) -> None:
    said = [verdicts.withdrawal(user, verdict, origin=Origin.ENTITY) for verdict in undone]
    said += [
        Verdict(
            answer=answer,
            subject_id=one.record.subject_id,
            other_id=other.record.subject_id,
            source=one.source,
            other_source=other.source,
            seen=verdicts.seen(one.record, other.record),
            origin=Origin.ENTITY,
            author=user,
        )
        for one, other in pairs
    ]
    subjects = {subject for verdict in said for subject in verdict.subjects}
    verdicts.save(said, *(scope.around(round, subjects) for round in verdicts.rounds_meeting(said)))
