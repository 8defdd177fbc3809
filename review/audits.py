"""A blind audit: people judge a random sample of the automatic matches without seeing what the engine said."""

import math
import random
from collections import Counter
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arche_site.accounts.models import User
from matching.models import Decision, Pair
from matching.work import Attempt
from packs.errors import InputError
from review import overlay, scope, team, verdicts
from review.models import Answer, Audit, AuditItem, Origin, Round, State, Verdict

DECOYS_PER_MATCH = 0.25
Z_95 = 1.959964
ANSWERS = (Answer.SAME, Answer.DIFFERENT, Answer.UNSURE)


def draw(audit: Audit, attempt: Attempt) -> None:
    whole = scope.whole(audit.round)
    matches = [
        (whole.members[link.left].record, whole.members[link.right].record)
        for link in whole.matches()
        if link.reason != overlay.BY_VERDICT
    ]
    if not matches:
        raise InputError("This run has no automatic match to audit.")
    sample = random.sample(matches, min(audit.size, len(matches)))
    decoys = _decoys(audit.round, math.ceil(len(sample) * DECOYS_PER_MATCH))
    items = [
        AuditItem(audit=audit, left_id=left, right_id=right, is_match=pairs is sample)
        for pairs in (sample, decoys)
        for left, right in pairs
    ]
    random.shuffle(items)
    with transaction.atomic():
        attempt.finish(size=len(sample), population=len(matches))
        AuditItem.objects.bulk_create(items)


def _decoys(round: Round, wanted: int) -> list[tuple[int, int]]:
    """Rejected pairs that look most like matches, between records that nobody has linked or decided."""
    free = set(round.cases.filter(state=State.ALONE, reason="", cluster=None).values_list("record", flat=True))
    rejected = round.run.pairs.filter(decision=Decision.NO_MATCH).exclude(reason=overlay.BY_VERDICT)
    likeliest = rejected.order_by("-probability").values_list("left", "right")
    pool = [pair for pair in likeliest if free.issuperset(pair)][: 4 * wanted]
    return random.sample(pool, min(wanted, len(pool)))


@transaction.atomic
def hand_out(user: User, audit: Audit) -> AuditItem | None:
    verdicts.lock_sources(audit.round.reconciliation)
    free = Q(auditor=None) | Q(auditor=user) | Q(touched_at__lt=timezone.now() - team.CLAIM_LASTS)
    item = (
        audit.items.filter(free, answer="")
        .select_related("left__record_list__source", "right__record_list__source")
        .order_by("pk")
        .first()
    )
    if item:
        audit.items.filter(pk=item.pk).update(auditor=user, touched_at=timezone.now())
    return item


@transaction.atomic
def answer(user: User, round: Round, item: AuditItem, said: str, known_up_to: int) -> str | None:
    """The answer counts for the audit, and becomes a verdict in the current round. Gives the reason if it cannot."""
    verdicts.lock_sources(round.reconciliation)
    row = AuditItem.objects.filter(pk=item.pk)
    if not row.filter(answer="").update(answer=said, auditor=user, touched_at=timezone.now()):
        raise InputError("That pair has been answered already.")
    if said == Answer.UNSURE:
        return None
    subjects = item.left.subject_id, item.right.subject_id
    cases = {case.subject_id: case for case in round.cases.filter(subject__in=subjects).select_related("record")}
    if len(cases) < len(subjects):
        return "One of the records has changed since the sample was drawn."
    case, other = cases[subjects[0]], cases[subjects[1]]
    shown = list(Pair.objects.filter(run=round.pk, left=case.record_id, right=other.record_id).select_related("right"))
    try:
        row.update(
            verdict=verdicts.give(
                round, verdicts.draft(user, case, said, other, shown, origin=Origin.AUDIT), known_up_to
            )
        )
    except InputError as error:
        return str(error)
    return None


@transaction.atomic
def take_back(user: User, audit: Audit) -> None:
    """The person's last answer, with its verdict."""
    verdicts.lock_sources(audit.round.reconciliation)
    item = audit.items.filter(auditor=user).exclude(answer="").order_by("touched_at", "pk").last()
    if item is None:
        raise InputError("You have no answer in this audit to take back.")
    if verdict := Verdict.objects.in_force().filter(pk=item.verdict_id or 0).first():
        verdicts.undo(user, verdict, audit.round.reconciliation)
    audit.items.filter(pk=item.pk).update(answer="", verdict=None, touched_at=timezone.now())


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% score interval, which stays sound when nearly every trial succeeds."""
    middle = successes + Z_95**2 / 2
    reach = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return max((middle - reach) / (trials + Z_95**2), 0), min((middle + reach) / (trials + Z_95**2), 1)


@dataclass(frozen=True)
class Outcome:
    total: int
    answered: int
    right: int
    wrong: int
    unsure: int
    decoys: int
    decoys_accepted: int

    @property
    def is_complete(self) -> bool:
        return self.answered == self.total > 0

    @property
    def judged(self) -> int:
        return self.right + self.wrong

    @property
    def precision(self) -> tuple[float, ...] | None:
        """In per cent, with the ends of its interval. None until all is answered, as it would give answers away."""
        if not (self.is_complete and self.judged):
            return None
        return tuple(100 * share for share in (self.right / self.judged, *wilson(self.right, self.judged)))

    @property
    def at_worst(self) -> float:
        return 100 * self.right / (self.judged + self.unsure)


def outcomes(audits: list[Audit]) -> list[Outcome]:
    counts = Counter(AuditItem.objects.filter(audit__in=audits).values_list("audit", "is_match", "answer"))

    def outcome(pk: int) -> Outcome:
        matches, decoys = ([counts[pk, is_match, said] for said in (*ANSWERS, "")] for is_match in (True, False))
        total = sum(matches) + sum(decoys)
        return Outcome(
            total, total - matches[3] - decoys[3], matches[0], matches[1], matches[2], sum(decoys), decoys[0]
        )

    return [outcome(audit.pk) for audit in audits]
