from functools import partial

from django.tasks import task

from matching.models import Reading, RecordList
from matching.work import Attempt, perform, register

LIST_STAGES = {
    "reading": "Reading the file",
    "checking": "Checking the rows",
    "subjects": "Comparing with earlier uploads",
    "records": "Storing records",
}


@task()
def take_sample(pk: int) -> None:
    from matching import samples

    def make(attempt: Attempt) -> None:
        assert reading
        attempt.finish(sample=samples.dumps(samples.take(reading.upload, reading.options, attempt)))

    if reading := Reading.objects.filter(pk=pk).first():
        perform(reading, make, lambda: None)


@task()
def store_list(pk: int) -> None:
    from matching import storage

    if record_list := RecordList.objects.filter(pk=pk).first():
        perform(record_list, partial(storage.store, record_list), partial(storage.discard, record_list))


register(Reading, take_sample.enqueue)
register(RecordList, store_list.enqueue)
