"""Deleting a source with all that was derived from it. Its verdicts stay, emptied of what its records said."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from arche_site.accounts.models import User
from arche_site.audit.log import record
from matching import bulk
from matching.models import UNFINISHED, Erasure, RecordList, Run, Source, Status, Subject, Upload, UploadPart
from matching.restricting import retired
from matching.work import Attempt
from review import tasks, verdicts
from review.entities import sweeps
from review.lexicons.models import Study
from review.models import Audit, Batch, Comparison, Entity, Membership, Reconciliation, Round, Sweep, Verdict
from review.restrictions import exports_of, reconciliations_of

DELETED = {"id": "", "label": "(deleted)", "values": {}}
CHUNK = 500


def verdicts_of(source: Source) -> QuerySet[Verdict]:
    """Not through `objects`, which refuses every change."""
    return QuerySet(Verdict).filter(Q(source=source) | Q(other_source=source))


@transaction.atomic
def request(source: Source, user: User) -> Erasure:
    """From the commit on, no page shows the source and no work on it goes on."""
    verdicts.lock([source.pk])
    erasure, is_new = Erasure.objects.get_or_create(source=source, defaults={"name": source.name, "created_by": user})
    if not is_new:
        return erasure
    record("Source deleted", source.name, by=user)
    reconciliations = reconciliations_of(source)
    stopped = {"status": Status.CANCELLED, "finished_at": timezone.now()}
    Run.objects.filter(round__reconciliation__in=reconciliations, status__in=UNFINISHED).update(**stopped)
    Batch.objects.filter(reconciliation__in=reconciliations, status__in=UNFINISHED).update(**stopped)
    source.lists.update(**stopped)
    retired.send(RecordList, lists=list(source.lists.values_list("pk", flat=True)))
    reconciliations.update(current=None)
    exports_of(source).only("pk").delete()
    Study.objects.filter(reconciliation__in=reconciliations).only("pk").delete()
    Source.objects.filter(pk=source.pk).update(is_deleted=True, name=f"Deleted source {source.pk}", restricted=[])
    tasks.enqueue(erasure)
    return erasure


@transaction.atomic
def try_again(erasure: Erasure) -> None:
    failed = Erasure.objects.filter(pk=erasure.pk, status=Status.FAILED)
    if failed.update(status=Status.QUEUED, attempt=0, failure="", heartbeat=timezone.now(), finished_at=None):
        tasks.enqueue(erasure)


def erase(erasure: Erasure, attempt: Attempt) -> None:
    source = erasure.source
    _empty_verdicts(source, attempt)
    attempt.report("runs", 0.1)
    for reconciliation in reconciliations_of(source):
        _erase_reconciliation(reconciliation)
    attempt.report("lists", 0.5)
    for listed in source.lists.exclude(filename="", upload__size=0):
        _erase_list(listed)
    for upload in Upload.objects.filter(source=source, record_list=None):
        _erase_upload(upload)
    with transaction.atomic():
        if not sweeps.current_rounds():  # so no sweep will follow
            Sweep.objects.all().delete()
            Entity.objects.filter(size__gt=0).update(size=0, has_conflict=False, ties=[])
        attempt.finish()
    sweeps.request()


def _empty_verdicts(source: Source, attempt: Attempt) -> None:
    """Who answered what, when, and about which records of other sources is kept. Comments may quote a record."""
    last = 0
    while some := list(verdicts_of(source).filter(pk__gt=last).order_by("pk")[:CHUNK]):
        for verdict in some:
            verdict.seen, verdict.comment = _emptied(verdict, source), ""
            verdict.given_in = verdict.batch = None
        with transaction.atomic():
            attempt.save()
            QuerySet[Verdict](Verdict).bulk_update(some, ["seen", "comment", "given_in", "batch"])
        last = some[-1].pk
    against = verdicts_of(source).filter(against__source=source).exclude(against__filename="", against__upload__size=0)
    with transaction.atomic():
        if against.exists():  # "no counterpart" must name a list, so an empty one takes the place of them all
            upload = Upload.objects.create(pack_name=source.pack_name, source=source)
            against.update(against=source.lists.create(upload=upload, mapping={}, status=Status.CANCELLED))


def _emptied(verdict: Verdict, source: Source) -> dict[str, Any]:
    def kept(seen: dict[str, Any], of: int) -> dict[str, Any]:
        return DELETED if of == source.pk else {name: seen[name] for name in DELETED}

    candidates = [kept(seen, verdict.other_source_id) for seen in verdict.seen["candidates"]]
    return {"record": kept(verdict.seen["record"], verdict.source_id), "candidates": candidates, "emptied": True}


def _erase_reconciliation(reconciliation: Reconciliation) -> None:
    from review import rounds

    for comparison in Comparison.objects.filter(later__reconciliation=reconciliation):
        bulk.delete(comparison.shifts.all())
    Audit.objects.filter(round__reconciliation=reconciliation).delete()
    for batch in reconciliation.batches.only("pk").order_by("-pk"):  # an undoing before what it undoes
        batch.delete()
    for round in reconciliation.rounds.all():
        rounds.discard(round)
    with transaction.atomic():
        runs = list(Run.objects.filter(round__reconciliation=reconciliation).only("pk"))
        Round.objects.filter(reconciliation=reconciliation).delete()
        for run in runs:
            run.delete()
        reconciliation.delete()


def _erase_list(listed: RecordList) -> None:
    bulk.delete(listed.records())
    bulk.delete(Membership.objects.filter(subject__gte=listed.id_range[0], subject__lte=listed.id_range[1]))
    about = verdicts_of(listed.source)
    unnamed = Subject.objects.filter(pk__range=listed.id_range).exclude(pk__in=about.values("subject"))
    bulk.delete(unnamed.exclude(pk__in=about.exclude(other=None).values("other")))
    upload = listed.upload
    _erase_parts(upload)
    with transaction.atomic():
        listed.delete()
        upload.delete()


def _erase_upload(upload: Upload) -> None:
    _erase_parts(upload)
    upload.delete()


def _erase_parts(upload: Upload) -> None:
    """One at a time, as each is some megabytes."""
    for pk in upload.parts.values_list("pk", flat=True):
        UploadPart.objects.filter(pk=pk).delete()
