from functools import partial

from django.tasks import task

from matching.work import LONG, Attempt, perform, register
from review.lexicons.models import IndexedList, Study


@task(queue_name=LONG)
def make_study(pk: int) -> None:
    from review.lexicons import trials

    if study := Study.objects.filter(pk=pk).first():
        perform(study, partial(trials.make, study))


@task()
def index_list(pk: int) -> None:
    from matching import storage
    from matching.engine.vocabulary.index import index_words

    def make(attempt: Attempt) -> None:
        assert indexed
        listed, pack = indexed.record_list, indexed.record_list.source.pack
        records = storage.load(listed, pack).drop(listed.restricted_fields, strict=False)  # viewers can ask it
        attempt.finish(data=index_words(records, pack))

    if indexed := IndexedList.objects.filter(pk=pk).first():
        perform(indexed, make)


register(Study, make_study.enqueue)
register(IndexedList, index_list.enqueue)
