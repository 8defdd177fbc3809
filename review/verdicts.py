"""Giving and undoing verdicts. Those about the same sources are made one after another."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max, Q

from arche_site.accounts.models import User
from matching.models import Pair, Record, Source
from packs.errors import InputError
from review import cases, overlay, scope
from review.models import Answer, Case, Reconciliation, Round, Verdict
from review.objections import Objections

NEWER_RUN = "A newer run has finished since you opened this case. Look at it again."


class Overtaken(InputError):
    """Another run became current while the verdict waited for the lock."""


class WouldReplace(InputError):
    """The verdict would take a record from one of the engine's matches, which needs a second look."""


def lock(sources: Iterable[int]) -> None:
    """Until the commit. SQLite ignores this, as its transactions exclude each other anyway."""
    list(Source.objects.filter(pk__in=sources).select_for_update(no_key=True).order_by("pk").values_list("pk"))


def lock_sources(reconciliation: Reconciliation) -> None:
    lock([reconciliation.left_source_id, reconciliation.right_source_id])


def is_overtaken(round: Round) -> bool:
    """Whether it has ceased to be current since it was read. Its cases are then being deleted."""
    return not Reconciliation.objects.filter(current=round).exists()


def latest_id() -> int:
    return Verdict.objects.aggregate(latest=Max("pk"))["latest"] or 0


def draft(user: User, case: Case, answer: str, other: Case | None, shown: list[Pair], **details: Any) -> Verdict:
    """`shown` are the pairs that the verdict rests on."""
    own_list, other_list = case.lists
    return Verdict(
        answer=answer,
        subject_id=case.subject_id,
        other_id=other.subject_id if other else None,
        source_id=own_list.source_id,
        other_source_id=other_list.source_id,
        against=None if other else other_list,
        seen={
            "run": shown[0].run_id if shown else case.round_id,
            **seen(case.record, other.record if other else None, shown),
        },
        given_in_id=case.round.reconciliation_id,
        author=user,
        **details,
    )


def withdrawal(user: User, verdict: Verdict, **details: Any) -> Verdict:
    about = ("subject_id", "other_id", "source_id", "other_source_id", "against_id", "seen")
    copied = {name: getattr(verdict, name) for name in about}
    return Verdict(answer=Answer.WITHDRAWN, replaces_id=verdict.pk, author=user, **copied, **details)


@transaction.atomic
def give(round: Round, verdict: Verdict, known_up_to: int, *, may_replace: bool = False) -> Verdict:
    """`known_up_to` is `latest_id` when the page was made."""
    lock_sources(round.reconciliation)
    if is_overtaken(round):
        raise Overtaken(NEWER_RUN)
    objections = Objections(round, verdict.subjects, known_up_to)
    if objection := objections.to(verdict):
        raise InputError(objection)
    if not may_replace and (replaced := objections.replaced_by(verdict)):
        raise WouldReplace(replaced)
    save([verdict], objections.before)
    return verdict


@transaction.atomic
def undo(user: User, verdict: Verdict, reconciliation: Reconciliation | None) -> None:
    lock([verdict.source_id, verdict.other_source_id])
    if not Verdict.objects.in_force().filter(pk=verdict.pk).exists():
        raise InputError("That verdict was undone already.")
    save([withdrawal(user, verdict, given_in=reconciliation)])


def save(verdicts: Sequence[Verdict], *guarded: scope.Scope) -> None:
    """Store them, and apply them wherever their sources meet. The caller holds the lock, in a transaction.

    `guarded` are the verdicts' surroundings as they were, in the rounds where a new contradiction is refused.
    """
    Verdict.objects.bulk_create(verdicts)
    subjects = {subject for verdict in verdicts for subject in verdict.subjects}
    known = {before.round.pk: before for before in guarded}
    for round in rounds_meeting(verdicts):
        before = known.get(round.pk)
        after = before.read_again(round) if before else scope.around(round, subjects)
        if before and _contradicted(after) - _contradicted(before):
            raise InputError(_contradiction(round, subjects, verdicts))
        cases.refresh(after)


def rounds_meeting(verdicts: Sequence[Verdict]) -> list[Round]:
    meeting = Q(pk__in=[])
    for one, other in {(verdict.source_id, verdict.other_source_id) for verdict in verdicts}:
        meeting |= Q(left_source=one, right_source=other) | Q(left_source=other, right_source=one)
    rounds = Round.objects.filter(current_of__in=Reconciliation.objects.filter(meeting))
    return list(rounds.select_related("run", "reconciliation").defer("run__verdicts", "run__context"))


def _contradicted(within: scope.Scope) -> set[tuple[int, int]]:
    return {overlay.key(link.left, link.right) for link in within.links if link.reason == "contradicted"}


def _contradiction(round: Round, subjects: set[int], new: Sequence[Verdict]) -> str:
    others = scope.verdicts_of(round).in_force().about(subjects).exclude(pk__in=[verdict.pk for verdict in new])
    decided = others.exclude(answer=Answer.UNSURE).order_by("-pk")
    earlier = decided.exclude(answer=Answer.DIFFERENT).first() or decided.first()
    if earlier is None:
        return "It contradicts other verdicts about these records."
    return f"It contradicts {earlier.author}, who said that {earlier}. Undo that first."


def seen(record: Record, other: Record | None, shown: Iterable[Pair] = ()) -> dict[str, Any]:
    def described(record: Record) -> dict[str, Any]:
        return {"id": record.key, "label": str(record), "values": record.values}

    candidates = {other.pk: described(other)} if other else {}
    for pair in shown:
        candidate = pair.right if pair.left_id == record.pk else pair.left
        decided = {name: getattr(pair, name) for name in ("decision", "reason", "probability", "evidence")}
        candidates[candidate.pk] = described(candidate) | decided
    return {"record": described(record), "candidates": list(candidates.values())}
