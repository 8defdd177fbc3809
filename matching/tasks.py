from functools import partial

from django_tasks import task

from matching.models import RecordList
from matching.work import perform

LIST_STAGES = {
    "reading": "Reading the file",
    "subjects": "Comparing with earlier uploads",
    "records": "Storing records",
}


@task()
def store_list(pk: int) -> None:
    from matching import storage

    record_list = RecordList.objects.get(pk=pk)
    perform(record_list, partial(storage.store, record_list), partial(storage.discard, record_list))
