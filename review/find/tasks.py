import time
from functools import partial

from django.tasks import task

from matching.work import LONG, perform, register
from review.find import indexes
from review.find.models import IndexPart, StoredIndex

KEEP_UP_SECONDS = 5
STAGES = {
    "loading": "Loading the records",
    "counting": "Counting words and areas",
    "vectors": "Making the vectors",
    "storing": "Storing the index",
}

_next_look = 0.0


@task(queue_name=LONG, priority=-10)
def build_index(pk: int) -> None:
    from review.find import building

    def discard() -> None:
        IndexPart.objects.filter(index=pk).delete()

    if row := StoredIndex.objects.filter(pk=pk).first():
        perform(row, partial(building.make, row), discard)


def keep_up() -> None:
    """For a worker's every round."""
    global _next_look
    if time.monotonic() >= _next_look:
        _next_look = time.monotonic() + KEEP_UP_SECONDS
        indexes.refresh()


register(StoredIndex, build_index.enqueue)
