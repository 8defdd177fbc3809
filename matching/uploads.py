"""From a file that arrives to a list that waits for the worker, and withdrawing a list."""

from datetime import timedelta
from io import BytesIO
from typing import IO, Any

from django.db import transaction
from django.utils import timezone

from arche_site.accounts.models import User
from arche_site.audit.log import record
from matching.models import UNFINISHED, WITHDRAWN, Reading, RecordList, Source, Status, Upload, UploadPart
from matching.restricting import Marks, first_marks, restrict, retired
from matching.tasks import store_list, take_sample
from packs.errors import InputError
from packs.models import StoredPack

UNCONFIRMED_KEPT = timedelta(days=2)
PART_BYTES = 4_000_000
READ_AT_ONCE_BYTES = 1_000_000


def receive(
    filename: str,
    data: bytes | IO[bytes],
    pack_name: str,
    source: Source | None = None,
    own_pack: StoredPack | None = None,
) -> Upload:
    from matching.intake.workbook import is_workbook

    for stale in Upload.objects.filter(record_list=None, created_at__lt=timezone.now() - UNCONFIRMED_KEPT):
        stale.delete()
    file = BytesIO(data) if isinstance(data, bytes) else data
    part = file.read(PART_BYTES)
    upload = Upload.objects.create(
        filename=filename,
        is_workbook=is_workbook(part),
        pack_name=source.pack_name if source else pack_name,
        own_pack=source.own_pack if source else own_pack,
        source=source,
    )
    while part:
        UploadPart.objects.create(upload=upload, data=part)
        upload.size += len(part)
        part = file.read(PART_BYTES)
    upload.save(update_fields=["size"])
    return upload


def receive_again(record_list: RecordList) -> Upload:
    """A stored list's file as a new upload, to be read with other columns or with the fields of a newer pack."""
    from matching.storage import content_of

    source = record_list.source
    return receive(record_list.filename, content_of(record_list.upload), source.pack_name, source)


def reading_of(upload: Upload, options: dict[str, Any]) -> Reading | None:
    """The worker's reading with these options, queued if it is new. None for a file that a request may read itself.

    A workbook never is one, because its size says little about what it unpacks to.
    """
    if upload.size <= READ_AT_ONCE_BYTES and not upload.is_workbook:
        return None
    readings = upload.readings.defer("sample")
    if found := next((reading for reading in readings if reading.options == options), None):
        return found
    with transaction.atomic():
        reading = upload.readings.create(options=options)
        take_sample.enqueue(reading.pk)
    return reading


@transaction.atomic
def confirm(
    upload: Upload,
    source: Source,
    mapping: dict[str, str],
    options: dict[str, Any],
    user: User | None,
    marks: Marks | None = None,
) -> RecordList:
    """Without `marks`, the mapped columns are restricted as the preview would propose."""
    if source.pk is None:
        source.save()
    elif not Source.objects.select_for_update(no_key=True).filter(pk=source.pk):
        raise InputError("This source has been deleted.")
    marks = first_marks(source, mapping.values(), mapping, source.pack) if marks is None else marks
    if source.lists.filter(status__in=UNFINISHED).exists():
        raise InputError(f"Another list of {source} is still being stored. Try again when it is done.")
    record_list = RecordList.objects.create(
        source=source,
        upload=upload,
        filename=upload.filename,
        pack_version=source.stored_pack.newest(),
        read_options=options,
        mapping=mapping,
        created_by=user,
    )
    restrict(source, marks, mapping, user)
    upload.readings.all().delete()
    store_list.enqueue(record_list.pk)
    return record_list


def withdraw(record_list: RecordList, user: User) -> None:
    """No later run takes the list. Its records stay, for the runs and verdicts that name them."""
    stored = RecordList.objects.filter(pk=record_list.pk, status=Status.DONE)
    if stored.update(status=WITHDRAWN, withdrawn_by=user, withdrawn_at=timezone.now()):
        retired.send(RecordList, lists=[record_list.pk])
        record("List withdrawn", f"{record_list} of {record_list.source}")


def restore(record_list: RecordList) -> None:
    withdrawn = RecordList.objects.filter(pk=record_list.pk, status=WITHDRAWN)
    if withdrawn.update(status=Status.DONE, withdrawn_by=None, withdrawn_at=None):
        record("List restored", f"{record_list} of {record_list.source}")
