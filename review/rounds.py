"""A run of a reconciliation, from its pins to the moment that it becomes current."""

from django.db import transaction

from matching import bulk, runs
from matching.engine.job import Verdicts
from matching.work import Attempt
from review import cases, changes, restrictions, scope, team, verdicts
from review.entities import sweeps
from review.models import Answer, Reconciliation, Round, Side, VerdictQuerySet
from review.receipts.tasks import pin_run


def make(round: Round, attempt: Attempt) -> None:
    runs.execute(round.run, verdicts_by_position(round), attempt)
    attempt.report("cases", 0)
    with transaction.atomic():
        verdicts.lock_sources(round.reconciliation)
        built_up_to = verdicts.latest_id()
    changes.trace(round, attempt)
    cases.build(round, attempt)

    with transaction.atomic():
        verdicts.lock_sources(round.reconciliation)
        attempt.finish()
        restrictions.follow_late(round)
        late = scope.verdicts_of(round).filter(pk__gt=built_up_to).values_list("subject", "other")
        cases.refresh(scope.around(round, {subject for pair in late for subject in pair if subject}))
        team.apply_assignments(round)
        Reconciliation.objects.filter(pk=round.reconciliation_id).update(current=round)
    for earlier in round.reconciliation.rounds.filter(number__lt=round.number):
        _clear(earlier)
    pin_run.enqueue(round.pk)
    sweeps.request()


def discard(round: Round) -> None:
    _clear(round)
    runs.discard(round.run)


def _clear(round: Round) -> None:
    for derived in (round.cases, round.changes, round.areas, round.tallies):
        bulk.delete(derived.all())


def verdicts_by_position(round: Round, among: VerdictQuerySet | None = None) -> Verdicts:
    """A `none` is handed on only for the very list that it was given against: a later one may hold the counterpart."""
    decided = (scope.verdicts_of(round) if among is None else among).in_force().exclude(answer=Answer.UNSURE)
    rows = decided.order_by("pk").values_list("answer", "subject", "other", "against")
    members = scope.members_of(round) if rows else {}
    lists = {Side.LEFT.value: round.run.lists[0], Side.RIGHT.value: round.run.lists[-1]}
    pairs: dict[str, list[tuple[int, int]]] = {Answer.SAME: [], Answer.DIFFERENT: []}
    alone: dict[str, list[int]] = {Side.LEFT: [], Side.RIGHT: []}

    def position(member: scope.Member) -> int:
        return member.record - lists[member.side].first_id

    for answer, subject, other, against in rows:
        if subject in members and other in members:
            left, right = sorted([members[subject], members[other]], key=lambda member: (member.side, member.record))
            pairs[answer].append((position(left), position(right)))
        elif subject in members and against in {record_list.pk for record_list in lists.values()}:
            alone[members[subject].side].append(position(members[subject]))
    return Verdicts(
        same=tuple(pairs[Answer.SAME]),
        different=tuple(pairs[Answer.DIFFERENT]),
        left_alone=tuple(alone[Side.LEFT]),
        right_alone=tuple(alone[Side.RIGHT]),
    )
