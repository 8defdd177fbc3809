"""Entities are derived in the background. This says whether they are up to date, and asks for that."""

import time
from functools import partial

from django.db import IntegrityError, transaction

from matching.models import UNFINISHED, Status
from matching.work import revive
from review import tasks, verdicts
from review.models import Round, Sweep

WAIT_SECONDS = 0.2


def latest() -> Sweep | None:
    return Sweep.objects.filter(status=Status.DONE).order_by("pk").last()


def current_rounds() -> list[int]:
    return sorted(Round.objects.filter(current_of__isnull=False).values_list("pk", flat=True))


def request(done: Sweep | None = None) -> Sweep | None:
    """The sweep to wait for, or None if nothing has happened since the latest, `done`."""
    rounds, known_up_to = current_rounds(), verdicts.latest_id()
    if not rounds or (done and (done.rounds, done.known_up_to) == (rounds, known_up_to)):
        return None
    last = Sweep.objects.order_by("pk").last()
    has_failed = last and last.status == Status.FAILED and (last.rounds, last.known_up_to) == (rounds, known_up_to)
    if last and (last.is_unfinished or has_failed):
        return last
    try:
        with transaction.atomic():
            sweep = Sweep.objects.create(rounds=rounds, known_up_to=known_up_to)
            tasks.enqueue(sweep)
    except IntegrityError:
        return Sweep.objects.order_by("pk").last()
    return sweep


def catch_up() -> Sweep:
    """For a worker: make the sweep here, or wait for the worker that is making it."""
    for _ in range(2):  # a sweep that was under way may have started before the last verdict
        if sweep := request(latest()):
            while Sweep.objects.filter(pk=sweep.pk, status__in=UNFINISHED).exists():
                tasks.make.call("sweep", sweep.pk)
                revive(Sweep, partial(tasks.make.enqueue, "sweep"))
                time.sleep(WAIT_SECONDS * Sweep.objects.filter(pk=sweep.pk, status=Status.RUNNING).count())
    last = Sweep.objects.exclude(status__in=UNFINISHED).latest("pk")
    if last.status != Status.DONE:
        raise RuntimeError(f"The entities could not be updated: {last.failure}")
    return last
