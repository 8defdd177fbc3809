"""Giving or undoing a batch in short transactions, so that people can go on reviewing meanwhile."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from arche_site.accounts.models import User
from matching.bulk import SQLITE_GAP_SECONDS
from matching.models import Pair, Record
from matching.work import Attempt
from packs.errors import InputError
from review import overlay, verdicts
from review.batches.drafts import OBJECTIONS_KEPT, Item
from review.models import Batch, Origin, Round, Verdict
from review.objections import Objections

CHUNK = 100
GONE = "A record is not in the lists of the current run, or it has changed."

LeftOut = list[tuple[str, str]]


def apply(batch: Batch, attempt: Attempt) -> None:
    assert batch.created_by is not None
    if batch.undoes:
        _withdraw(batch.created_by, batch, batch.undoes, attempt)
        return attempt.finish()
    items = [Item(*item) for item in batch.items]
    left_out: LeftOut = []
    for start in range(0, len(items), CHUNK):
        attempt.report("verdicts", start / len(items))
        left_out += _give_what_agrees(batch.created_by, batch, items[start : start + CHUNK], attempt)
    objections = [*batch.objections, *left_out][:OBJECTIONS_KEPT]
    return attempt.finish(items=[], left_out=batch.left_out + len(left_out), objections=objections)


@contextmanager
def _step(batch: Batch, attempt: Attempt) -> Iterator[None]:
    with transaction.atomic():
        verdicts.lock_sources(batch.reconciliation)
        yield
        attempt.save(given=batch.verdicts.count())
    time.sleep(5 * SQLITE_GAP_SECONDS)


def _withdraw(user: User, batch: Batch, given: Batch, attempt: Attempt) -> None:
    ids = list(Verdict.objects.filter(batch=given).order_by("-pk").values_list("pk", flat=True))
    details = {"batch": batch, "origin": batch.origin, "given_in": batch.reconciliation}
    for start in range(0, len(ids), CHUNK):
        attempt.report("verdicts", start / len(ids))
        with _step(batch, attempt):
            in_force = Verdict.objects.in_force().filter(pk__in=ids[start : start + CHUNK])
            verdicts.save([verdicts.withdrawal(user, verdict, **details) for verdict in in_force])


def _give_what_agrees(user: User, batch: Batch, items: list[Item], attempt: Attempt) -> LeftOut:
    """A contradiction shows only once verdicts are applied together, so halving finds the one that causes it."""
    try:
        with _step(batch, attempt):
            return _give(user, batch, items)
    except InputError as error:
        if len(items) == 1:
            return [(str(Record.objects.get(pk=items[0].record)), str(error))]
    halves = items[: len(items) // 2], items[len(items) // 2 :]
    return [objection for half in halves for objection in _give_what_agrees(user, batch, half, attempt)]


def _give(user: User, batch: Batch, items: list[Item]) -> LeftOut:
    rounds = Round.objects.select_related("reconciliation", "run__left_list", "run__right_list")
    round = rounds.defer("run__verdicts", "run__context").get(current_of=batch.reconciliation_id)
    records = Record.objects.in_bulk([pk for item in items for pk in item[:2] if pk])
    found = round.cases.filter(subject__in=[record.subject_id for record in records.values()]).select_related("record")
    by_subject = {case.subject_id: case for case in found}
    cases = {pk: by_subject.get(record.subject_id) for pk, record in records.items()}
    ids = [case.record_id for case in by_subject.values()]
    among = Pair.objects.filter(Q(run=round.pk, left__in=ids)).select_related("left", "right")
    pairs = {overlay.key(pair.left_id, pair.right_id): [pair] for pair in among}
    objections = Objections(round, list(by_subject), batch.known_up_to)
    # An attempt that died may have given some.
    given = set(Verdict.objects.about(list(by_subject)).values_list("batch", "subject", "other"))

    accepted, left_out = [], []
    for item in items:
        case, other = cases[item.record], cases[item.other] if item.other else None
        if case is None or (item.other and other is None):
            left_out.append((str(records[item.record]), GONE))
            continue
        shown = pairs.get(overlay.key(case.record_id, other.record_id), []) if other else []
        verdict = verdicts.draft(
            user, case, item.answer, other, shown, origin=batch.origin, batch=batch, comment=item.comment
        )
        if (batch.pk, verdict.subject_id, verdict.other_id) in given:
            continue
        # An imported crosswalk was made by people, so it comes before the engine. A bulk verdict does not.
        if objection := objections.to(verdict) or (batch.origin == Origin.BULK and objections.replaced_by(verdict)):
            left_out.append((str(case.record), objection))
        else:
            accepted.append(verdict)
    if accepted:
        verdicts.save(accepted, objections.before)
    return left_out
