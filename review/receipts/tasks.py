from contextlib import suppress
from functools import partial
from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.tasks import task

from matching.models import Restriction, Run
from matching.restricting import restricted
from matching.work import LONG, perform, register
from packs.errors import InputError
from review.receipts.models import Replay, Signing


@task()
def pin_run(pk: int) -> None:
    """Now, so that the first receipt on a page need not wait for the lists to be hashed."""
    from review.receipts import stored

    # If the keys cannot be read, the page of a receipt says so.
    with suppress(InputError):
        if run := Run.objects.filter(pk=pk).first():
            stored.writer_of(run)


@receiver(restricted)
def pin_again(restriction: Restriction, **more: Any) -> None:
    using = Q(left_list__source=restriction.source_id) | Q(right_list__source=restriction.source_id)
    for pk in Run.objects.filter(using, round__current_of__isnull=False).values_list("pk", flat=True):
        pin_run.enqueue(pk)


@task(queue_name=LONG)
def replay(pk: int) -> None:
    from review.receipts import replaying

    if work := Replay.objects.filter(pk=pk).first():
        perform(work, partial(replaying.make, work))


@task(queue_name=LONG)
def sign_crosswalk(pk: int) -> None:
    from review.receipts import signing

    if work := Signing.objects.filter(pk=pk).first():
        perform(work, partial(signing.sign_crosswalk, work))


register(Replay, replay.enqueue)
register(Signing, sign_crosswalk.enqueue)
