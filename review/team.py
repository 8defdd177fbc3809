"""Sharing a queue: who has which area, and who has which case open."""

from collections import Counter, defaultdict
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from arche_site.accounts.models import Role, User
from review.models import Area, Assignment, Case, Claim, Round, Side
from review.scope import MOST_IDS
from review.selection import Selection
from review.verdicts import lock_sources

CLAIM_LASTS = timedelta(minutes=10)


def analysts() -> QuerySet[User]:
    return User.objects.filter(is_active=True, role__gte=Role.ANALYST)


@transaction.atomic
def assign(round: Round, paths: list[str], assignee: User | None) -> None:
    reconciliation = round.reconciliation
    lock_sources(reconciliation)
    folded = {path.casefold() for path in paths}
    reconciliation.assignments.filter(path__in=folded).delete()
    if assignee:
        Assignment.objects.bulk_create(
            Assignment(reconciliation=reconciliation, path=path, assignee=assignee) for path in folded
        )
    apply_assignments(Round.objects.get(current_of=reconciliation))


def apply_assignments(round: Round) -> None:
    """Give each area the person who has it, or else the narrowest area around it. The caller holds the lock."""
    assigned = dict(round.reconciliation.assignments.values_list("path", "assignee"))
    areas = round.areas.filter(side=Side.LEFT).order_by("number")
    by_depth: dict[int, int | None] = {}
    moved: dict[tuple[int | None, bool], list[int]] = {}
    for pk, depth, path, *before in areas.values_list("pk", "depth", "path", "assignee", "is_assigned"):
        by_depth[depth] = assigned.get(path.casefold(), by_depth.get(depth - 1))
        if (now := (by_depth[depth], path.casefold() in assigned)) != tuple(before):
            moved.setdefault(now, []).append(pk)
    for (assignee, is_assigned), ids in moved.items():
        for start in range(0, len(ids), MOST_IDS):
            Area.objects.filter(pk__in=ids[start : start + MOST_IDS]).update(assignee=assignee, is_assigned=is_assigned)


def workloads(round: Round) -> list[tuple[str, Counter[str]]]:
    """By username, the counts of each person's areas. Those of nobody come last, under an empty name."""
    given = round.areas.filter(Q(depth=0) | Q(is_assigned=True), side=Side.LEFT).order_by("number")
    loads: dict[str, Counter[str]] = defaultdict(Counter)
    around: list[tuple[int, str]] = []
    for number, last, name, counts in given.values_list("number", "last", "assignee__username", "counts"):
        around = [wider for wider in around if wider[0] >= number]
        if around:
            loads[around[-1][1]].subtract(counts)
        loads[name or ""].update(counts)
        around.append((last, name or ""))
    return sorted(((name, +counts) for name, counts in loads.items() if +counts), key=_by_name)


def _by_name(load: tuple[str, Counter[str]]) -> tuple[bool, str]:
    return not load[0], load[0].casefold()


def opening(user: User, round: Round, selection: Selection) -> Selection:
    """Someone who has areas with open cases starts on those."""
    own = selection.but(assignee=user.username)
    has_areas = not selection.query and user.is_analyst and round.areas.filter(assignee=user).exists()
    return own if has_areas and own.to_do(round).exists() else selection


def upcoming(user: User, round: Round, selection: Selection, after: Case | None = None) -> Case | None:
    """The next case, starting again at the end. An analyst gets none that a colleague has."""
    cases = selection.to_do(round)
    if selection.is_queue and user.is_analyst:
        if not selection.assignee:
            of_colleagues = round.areas.filter(assignee__in=analysts().exclude(pk=user.pk))
            cases = cases.exclude(area__in=of_colleagues.values("number"))
        claims = list(_claims(round).exclude(holder=user))
        # A case with the same best candidate would be settled under its reader's hands.
        cases = cases.exclude(subject__in=[claim.subject_id for claim in claims])
        cases = cases.exclude(counterpart__in=[claim.candidate_id for claim in claims])
    return (after and cases.filter(selection.after(after)).first()) or cases.first()


def hand_out(user: User, round: Round, selection: Selection, after: Case | None = None) -> Case | None:
    """The upcoming case, which an analyst claims if it waits for a verdict."""
    if not (selection.is_queue and user.is_analyst):
        return upcoming(user, round, selection, after)
    with transaction.atomic():
        lock_sources(round.reconciliation)
        if case := upcoming(user, round, selection, after):
            _claim(user, case)
    return case


def visit(user: User, case: Case) -> Claim | None:
    """Claim an open case that was reached by its address, or give the claim of the colleague who has it."""
    if not case.is_open:
        return None
    held = _claims(case.round).filter(subject=case.subject_id).select_related("holder").order_by("since").first()
    if held is None and user.is_analyst:
        _claim(user, case)
    return held if held and held.holder != user else None


def _claims(round: Round) -> QuerySet[Claim]:
    return Claim.objects.filter(reconciliation=round.reconciliation_id, since__gt=timezone.now() - CLAIM_LASTS)


def _claim(user: User, case: Case) -> None:
    held = {"subject_id": case.subject_id, "candidate_id": case.counterpart_id, "since": timezone.now()}
    Claim.objects.bulk_create(
        [Claim(reconciliation_id=case.round.reconciliation_id, holder=user, **held)],
        update_conflicts=True,
        unique_fields=["reconciliation", "holder"],
        update_fields=list(held),
    )
