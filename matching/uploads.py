"""From a file that arrives to a list that waits for the worker."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from arche_site.accounts.models import User
from matching.models import UNFINISHED, RecordList, Source, Upload
from matching.tasks import store_list
from packs.errors import InputError

UNCONFIRMED_KEPT = timedelta(days=2)


def receive(filename: str, data: bytes, pack_name: str, source: Source | None = None) -> Upload:
    Upload.objects.filter(record_list=None, created_at__lt=timezone.now() - UNCONFIRMED_KEPT).only("pk").delete()
    pack_name = source.pack_name if source else pack_name
    return Upload.objects.create(filename=filename, data=data, pack_name=pack_name, source=source)


@transaction.atomic
def confirm(
    upload: Upload, source: Source, mapping: dict[str, str], options: dict[str, Any], user: User | None
) -> RecordList:
    source.save()
    if source.lists.filter(status__in=UNFINISHED).exists():
        raise InputError(f"Another list of {source} is still being stored. Try again when it is done.")
    record_list = RecordList.objects.create(
        source=source, upload=upload, filename=upload.filename, read_options=options, mapping=mapping, created_by=user
    )
    store_list.enqueue(record_list.pk)
    return record_list
