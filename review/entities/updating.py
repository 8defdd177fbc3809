"""Bringing the entities up to date: all of them after a run, and after verdicts only those that are affected."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Max, Model, QuerySet

from matching import bulk
from matching.models import IDS_PER_LIST, WITHDRAWN, Record, Source, Status
from matching.work import Attempt
from review import overlay, scope, verdicts
from review.entities import forming, sweeps
from review.entities.forming import Home, Tie
from review.models import Answer, Entity, Membership, Round, Sweep, Verdict

MOST_FOR_A_PART = 3_000  # subjects; beyond that it is quicker to do all
UPSERT_CHUNK = 1_000
CONFLICTS = {"too_far", "area", "code", "numeral", "direction", "part", "status", overlay.UNSURE}


def update(sweep: Sweep, attempt: Attempt) -> None:
    with transaction.atomic():
        verdicts.lock(list(Source.objects.values_list("pk", flat=True)))
        known_up_to, ids = verdicts.latest_id(), sweeps.current_rounds()
    rounds = list(Round.objects.filter(pk__in=ids).select_related("run__left_list", "run__right_list").order_by("pk"))
    in_use = sorted((u for r in rounds for u in r.run.lists), key=lambda u: (u.status != WITHDRAWN, u.pk))
    newest = {used.source_id: used.pk for used in in_use}
    lists = sorted(newest.values())
    last = Sweep.objects.filter(pk__lt=sweep.pk).order_by("pk").last()
    is_sound = last and last.status == Status.DONE and (last.rounds, last.lists) == (ids, lists) and sweep.attempt == 1
    part = _affected(rounds, last.known_up_to) if last and is_sound else None

    records = _within(Record.objects.filter(record_list__in=newest.values()), "subject", part)
    source_of_list = {record_list: source for source, record_list in newest.items()}
    source_of = {subject: source_of_list[listed] for subject, listed in records.values_list("subject", "record_list")}
    attempt.report("entities", 0.2)
    groups, ties = _form(rounds, source_of, part)
    if sweeps.current_rounds() != ids:  # a newer run has cleared the rows of one of them meanwhile
        update(sweep, attempt)
        return
    attempt.report("entities", 0.5)
    _store(groups, ties, source_of, part, attempt)

    live = Entity.objects.filter(size__gt=0)
    counts = {
        "all": live.count(),
        "joined": live.filter(size__gt=1).count(),
        "conflicts": live.filter(has_conflict=True).count(),
    }
    with transaction.atomic():
        attempt.finish(rounds=ids, lists=lists, known_up_to=known_up_to, counts=counts)
        Sweep.objects.filter(pk__lt=sweep.pk).delete()


def _within(rows: QuerySet[Any], field: str, part: Collection[int] | None) -> QuerySet[Any]:
    return rows if part is None else rows.filter(**{f"{field}__in": part})


def _affected(rounds: list[Round], known_up_to: int) -> set[int] | None:
    """The subjects of the later verdicts, and all that links or entities connect with them. None for too many."""
    part: set[int] = set()
    new = {
        end
        for ends in Verdict.objects.filter(pk__gt=known_up_to).values_list("subject", "other")
        for end in ends
        if end
    }
    while new:
        part |= new
        if len(part) > MOST_FOR_A_PART:
            return None
        entities = Membership.objects.filter(subject__in=new).values("entity")
        reached = set(Membership.objects.filter(entity__in=entities).values_list("subject", flat=True))
        reached.update(*Verdict.objects.about(new).filter(answer=Answer.SAME).values_list("subject", "other"))
        new = reached.union(*(scope.around(round, new).members for round in rounds)) - part
    return part


def _form(rounds: list[Round], source_of: dict[int, int], part: set[int] | None) -> tuple[list[list[int]], list[Tie]]:
    ties: dict[tuple[int, int], Tie] = {}
    held, different = [], []
    for round in rounds:
        for link in (scope.whole(round) if part is None else scope.around(round, part)).links:
            key = overlay.key(link.left, link.right)
            if link.left not in source_of or link.right not in source_of:
                continue
            if link.decision == overlay.MATCH:
                ties[key] = Tie(*key, link.reason == overlay.BY_VERDICT, link.probability, round.reconciliation_id)
            elif link.reason == forming.CONTRADICTED:
                ties.setdefault(key, Tie(*key, True, link.probability, round.reconciliation_id, forming.CONTRADICTED))
            elif link.reason in CONFLICTS:
                held.append(key)

    alone = []
    said = _within(Verdict.objects.in_force(), "subject", part).order_by("pk")
    for answer, subject, other, source, against in said.values_list(
        "answer", "subject", "other", "other_source", "against"
    ):
        if subject in source_of and answer == Answer.NONE:
            alone.append((subject, source, against))
        elif subject in source_of and other in source_of and answer == Answer.SAME:
            ties.setdefault(overlay.key(subject, other), Tie(*overlay.key(subject, other), True, None, None))
        elif subject in source_of and other in source_of and answer == Answer.DIFFERENT:
            different.append((subject, other))
    different += _ruled_out(alone, ties, source_of)
    return forming.form(source_of, ties.values(), different, held)


def _ruled_out(
    alone: list[tuple[int, int, int]], ties: Collection[tuple[int, int]], source_of: dict[int, int]
) -> list[tuple[int, int]]:
    """The pairs that a `none` keeps apart, among those that some chain of ties would join."""
    chains = overlay.Groups(ties)
    members: dict[int, set[int]] = {}
    for pair in ties:
        members.setdefault(chains.root(pair[0]), set()).update(pair)
    # A subject's id tells which list introduced it.
    return [
        (subject, other)
        for subject, source, against in alone
        for other in members.get(chains.root(subject), ())
        if other != subject and source_of[other] == source and other // IDS_PER_LIST <= against
    ]


def _store(
    groups: list[list[int]], ties: list[Tie], source_of: dict[int, int], part: set[int] | None, attempt: Attempt
) -> None:
    memberships = _within(Membership.objects.all(), "subject", part)
    homes = {row[0]: Home(*row[1:]) for row in memberships.values_list("subject", "entity", "former")}
    inhabited = {home.entity for home in homes.values()}
    known = None if part is None else inhabited | {home.former for home in homes.values() if home.former}
    columns = ["id", "size", "has_conflict", "merged_into_id", "ties"]
    stored = {row[0]: row for row in _within(Entity.objects.all(), "pk", known).values_list(*columns)}
    free = {pk for pk, row in stored.items() if part is None or pk in inhabited or row[1] == 0}
    ids = forming.name(groups, homes, free, count((Entity.objects.aggregate(last=Max("pk"))["last"] or 0) + 1))

    entity_of = {subject: pk for pk, group in zip(ids, groups, strict=True) for subject in group}
    ties_of: dict[int, list[Tie]] = {}
    for tie in ties:
        for pk in {entity_of[tie.left], entity_of[tie.right]}:
            ties_of.setdefault(pk, []).append(tie)
    rows: dict[int, tuple[Any, ...]] = {}
    for pk, group in zip(ids, groups, strict=True):
        own = ties_of.get(pk, [])
        has_conflict = any(tie.cut for tie in own) or (
            len(group) > 1 and bool(forming.repeated({s: source_of[s] for s in group}, own))
        )
        rows[pk] = pk, len(group), has_conflict, None, [list(tie) for tie in own]
    moves = Counter((homes[subject].entity, pk) for subject, pk in entity_of.items() if subject in homes)
    heir = {old: new for (old, new), _ in reversed(moves.most_common())}
    rows |= {pk: (pk, 0, False, heir.get(pk), []) for pk in free - rows.keys() if stored[pk][1]}

    bulk.insert(
        Entity, columns, ((*row[:-1], json.dumps(row[-1])) for pk, row in rows.items() if pk not in stored), attempt
    )
    _overwrite(Entity, columns, [row for pk, row in rows.items() if stored.get(pk, row) != row], attempt)
    bulk.insert(
        Membership, ["subject_id", "entity_id"], (pair for pair in entity_of.items() if pair[0] not in homes), attempt
    )
    moved = [(s, pk, homes[s].entity) for s, pk in entity_of.items() if s in homes and homes[s].entity != pk]
    _overwrite(Membership, ["subject_id", "entity_id", "former_id"], moved, attempt)
    if part is None:
        bulk.analyse(Entity, Membership)


def _overwrite(model: type[Model], columns: list[str], rows: Sequence[Sequence[Any]], attempt: Attempt) -> None:
    """The first column is the primary key."""
    for start in range(0, len(rows), UPSERT_CHUNK):
        chunk = [model(**dict(zip(columns, row, strict=True))) for row in rows[start : start + UPSERT_CHUNK]]
        with transaction.atomic():
            attempt.save()
            model._default_manager.bulk_create(
                chunk, update_conflicts=True, unique_fields=["pk"], update_fields=columns[1:]
            )
