from functools import partial

from django_tasks import task

from matching.work import Attempt, perform, revive
from review.lexicons.models import IndexedList, Study


@task()
def make_study(pk: int) -> None:
    from review.lexicons import trials

    if study := Study.objects.filter(pk=pk).first():
        perform(study, partial(trials.make, study), _nothing_to_discard)


@task()
def index_list(pk: int) -> None:
    from matching import storage
    from matching.engine.vocabulary.index import index_words

    def make(attempt: Attempt) -> None:
        pack = indexed.record_list.source.pack
        attempt.finish(data=index_words(storage.load(indexed.record_list, pack), pack))

    indexed = IndexedList.objects.get(pk=pk)
    perform(indexed, make, _nothing_to_discard)


def _nothing_to_discard() -> None:
    """Both write their whole result as they finish."""


def revive_work() -> None:
    """Called by the pages that wait for it: work that nobody waits for can stay dead."""
    revive(Study, make_study.enqueue)
    revive(IndexedList, index_list.enqueue)
