"""Giving and undoing verdicts. Those about the same sources are made one after another."""

from typing import Any

from django.db import transaction
from django.db.models import Max, Q

from arche_site.accounts.models import User
from matching.models import Pair, Record, Source
from packs.errors import InputError
from review import cases, overlay, scope
from review.models import Answer, Case, Reconciliation, Round, Verdict

NEWER_RUN = "A newer run has finished since you opened this case. Look at it again."


def lock_sources(reconciliation: Reconciliation) -> None:
    """Until the commit. SQLite ignores this, as its transactions exclude each other anyway."""
    sources = Source.objects.filter(pk__in=[reconciliation.left_source_id, reconciliation.right_source_id])
    list(sources.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def latest_id() -> int:
    return Verdict.objects.aggregate(latest=Max("pk"))["latest"] or 0


@transaction.atomic
def give(user: User, case: Case, answer: str, other: Case | None, shown: list[Pair], known_up_to: int) -> Verdict:
    """`shown` are the pairs that the verdict rests on, and `known_up_to` is `latest_id` when the page was made."""
    round = case.round
    reconciliation = round.reconciliation
    lock_sources(reconciliation)
    if not Reconciliation.objects.filter(current=round).exists():
        raise InputError(NEWER_RUN)
    own_list, other_list = case.lists
    verdict = Verdict(
        answer=answer,
        subject_id=case.subject_id,
        other_id=other.subject_id if other else None,
        source_id=own_list.source_id,
        other_source_id=other_list.source_id,
        against=None if other else other_list,
        seen=_seen(case, other, shown),
        given_in=reconciliation,
        author=user,
    )
    _refuse_if_stale(round, verdict, known_up_to)
    before = _contradicted(scope.around(round, _subjects(verdict)))
    verdict.save()
    if _contradicted(_apply(verdict)[round.pk]) - before:
        raise InputError(_contradiction(round, verdict))
    return verdict


@transaction.atomic
def undo(user: User, verdict: Verdict, reconciliation: Reconciliation) -> None:
    lock_sources(reconciliation)
    if not Verdict.objects.in_force().filter(pk=verdict.pk).exists():
        raise InputError("That verdict was undone already.")
    about = ("subject_id", "other_id", "source_id", "other_source_id", "against_id", "seen")
    _apply(
        Verdict.objects.create(
            answer=Answer.WITHDRAWN,
            replaces=verdict,
            given_in=reconciliation,
            author=user,
            **{name: getattr(verdict, name) for name in about},
        )
    )


def _subjects(verdict: Verdict) -> list[int]:
    return [verdict.subject_id, verdict.other_id] if verdict.other_id else [verdict.subject_id]


def _apply(verdict: Verdict) -> dict[int, scope.Scope]:
    """In every reconciliation of the verdict's sources."""
    one, other = verdict.source_id, verdict.other_source_id
    meeting = Reconciliation.objects.filter(
        Q(left_source=one, right_source=other) | Q(left_source=other, right_source=one)
    )
    rounds = Round.objects.filter(current_of__in=meeting).select_related("run", "reconciliation")
    return {round.pk: cases.refresh(round, _subjects(verdict)) for round in rounds}


def _refuse_if_stale(round: Round, verdict: Verdict, known_up_to: int) -> None:
    """That the candidate was ruled out for some other record changes nothing about this one."""
    subjects = _subjects(verdict)
    for earlier in scope.verdicts_of(round).in_force().about(subjects).select_related("author").order_by("-pk"):
        same_question = set(_subjects(earlier)) == set(subjects) and earlier.against_id == verdict.against_id
        bears_on_it = verdict.subject_id in _subjects(earlier) or earlier.answer != Answer.DIFFERENT
        if same_question or (earlier.pk > known_up_to and bears_on_it):
            who = "You have" if earlier.author == verdict.author else f"{earlier.author} has"
            raise InputError(f"{who} said meanwhile that {earlier}.")


def _contradicted(within: scope.Scope) -> set[tuple[int, int]]:
    return {overlay.key(link.left, link.right) for link in within.links() if link.reason == "contradicted"}


def _contradiction(round: Round, verdict: Verdict) -> str:
    others = scope.verdicts_of(round).in_force().about(_subjects(verdict)).exclude(pk=verdict.pk).order_by("-pk")
    earlier = others.exclude(answer=Answer.DIFFERENT).first() or others.first()
    if earlier is None:
        return "It contradicts other verdicts about these records."
    return f"It contradicts {earlier.author}, who said that {earlier}. Undo that first."


def _seen(case: Case, other: Case | None, shown: list[Pair]) -> dict[str, Any]:
    def described(record: Record) -> dict[str, Any]:
        return {"id": record.key, "label": str(record), "values": record.values}

    candidates = {other.record_id: described(other.record)} if other else {}
    for pair in shown:
        record = pair.right if pair.left_id == case.record_id else pair.left
        decided = {name: getattr(pair, name) for name in ("decision", "reason", "probability", "evidence")}
        candidates[record.pk] = described(record) | decided
    return {"run": case.round_id, "record": described(case.record), "candidates": list(candidates.values())}
