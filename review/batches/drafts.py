"""A batch before it is given: what it would say, kept as it was previewed."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from arche_site.accounts.models import User
from matching.masking import Mask
from matching.models import UNFINISHED, Record, Status
from packs.errors import InputError
from review import overlay, tasks, verdicts
from review.models import DRAFT, Answer, Batch, Origin, Round, State
from review.selection import Selection

OBJECTIONS_KEPT = 200
DRAFTS_KEPT = timedelta(days=2)
UNWEIGHED = "The run followed a verdict that no longer applies, and did not weigh its candidates. Run again first."


class Item(NamedTuple):
    record: int
    other: int | None
    answer: str
    comment: str = ""


class Plan(NamedTuple):
    title: str
    note: str
    items: list[Item]
    objections: list[tuple[str, str]]  # what is left out, and why
    left_out: int


def store(user: User, round: Round, origin: str, plan: Plan, known_up_to: int) -> Batch:
    Batch.objects.filter(status=DRAFT, created_at__lt=timezone.now() - DRAFTS_KEPT).only("pk").delete()
    return Batch.objects.create(
        reconciliation=round.reconciliation,
        origin=origin,
        created_by=user,
        size=len(plan.items),
        known_up_to=known_up_to,
        **plan._replace(objections=plan.objections[:OBJECTIONS_KEPT])._asdict(),
    )


def from_selection(user: User, round: Round, selection: Selection, *, accept: bool) -> Batch:
    """A verdict on each selected case and its best candidate."""
    if not (selection.is_queue or selection.state == State.MATCHED):
        raise InputError("Only cases of the queue and automatic matches can be decided in bulk.")
    known_up_to = verdicts.latest_id()
    cases = selection.to_do(round).exclude(reason=overlay.BY_VERDICT).order_by()
    # A run gives 0 to each pair that a verdict rules out, so once that is undone, none of them is the best.
    unweighed = set(cases.filter(reason="undone", probability=0).values_list("record", flat=True) if accept else ())
    rows = sorted(row for row in cases.values_list("record", "counterpart") if row[0] not in unweighed)
    pairs = list({overlay.key(*pair): pair for pair in rows}.values())
    wanted = Counter(other for _, other in pairs) if accept and round.run.one_to_one else Counter[int]()
    contested = [pair for pair in pairs if wanted[pair[1]] > 1]
    records = Record.objects.only("label", "row").in_bulk([pk for pair in contested[:OBJECTIONS_KEPT] for pk in pair])
    objections = [
        (str(records[record]), f"Another selected record has “{records[other]}” as its best candidate too.")
        for record, other in contested[:OBJECTIONS_KEPT]
    ]
    named = Record.objects.only("label", "row").filter(pk__in=sorted(unweighed)[:OBJECTIONS_KEPT]).order_by("pk")
    objections += [(str(record), UNWEIGHED) for record in named]
    answer = Answer.SAME if accept else Answer.DIFFERENT
    items = [Item(record, other, answer.value) for record, other in pairs if wanted[other] <= 1]
    what = "cases of the queue" if selection.is_queue else "automatic matches"
    title = " · ".join([f"{'Accept' if accept else 'Reject'} {what}", *selection.words()])
    note = "" if accept else "Only the best candidate is rejected. A record with another one stays in the queue."
    plan = Plan(title, note, items, objections, len(contested) + len(unweighed))
    return store(user, round, Origin.BULK, plan, known_up_to)


@transaction.atomic
def confirm(batch: Batch) -> None:
    if Batch.objects.filter(pk=batch.pk, status=DRAFT).update(status=Status.QUEUED, heartbeat=timezone.now()):
        tasks.enqueue(batch)


@transaction.atomic
def undo(user: User, batch: Batch) -> Batch:
    verdicts.lock_sources(batch.reconciliation)
    if batch.undoes_id or batch.status in (DRAFT, *UNFINISHED):
        raise InputError("Only verdicts that have been given can be undone.")
    undoing = batch.undoings.exclude(status=Status.FAILED).first()
    if undoing is None:
        undoing = batch.undoings.create(
            reconciliation=batch.reconciliation,
            origin=batch.origin,
            title=f"Undo: {batch.title}",
            created_by=user,
            status=Status.QUEUED,
            size=batch.given,
        )
        tasks.enqueue(undoing)
    return undoing


def sample(batch: Batch, window: slice) -> list[tuple[Record, Record | None, str]]:
    items = [Item(*item) for item in batch.items[window]]
    records = Record.objects.in_bulk([pk for item in items for pk in item[:2] if pk])
    return [(records[item.record], records.get(item.other), Answer(item.answer).label) for item in items]


def without_areas(batches: list[Batch], round: Round, mask: Mask) -> list[Batch]:
    """A title may name the area that was filtered by, from before that column was restricted."""
    if not mask.fields(*round.run.lists).isdisjoint(round.run.pack.fields_of("area")):
        for batch in (batch for batch in batches if batch.origin == Origin.BULK):
            batch.title = batch.title.partition(" · ")[0]
    return batches
