"""Find, for the page, the command and the API."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from django.views.decorators.debug import sensitive_variables

from arche_site.accounts.models import User
from matching.models import RecordList, Status
from matching.work import revive
from packs.errors import InputError
from review.entities import sweeps
from review.find import indexes, memory
from review.find.models import StoredIndex
from review.find.targets import ENTITIES, Target, target_of
from review.find.tasks import build_index

if TYPE_CHECKING:
    from matching.find.answers import Answer
    from matching.find.finder import Finder
    from matching.find.understanding import Question

EXPLAINED = 3
WAIT_SECONDS = 0.1
LAGS = "The lexicon or the entities have changed since this index was built. A new one is on its way."

logger = logging.getLogger(__name__)


class NotReady(Exception):
    """There is no index yet. `work` is the one that is being built, or that failed."""

    def __init__(self, work: StoredIndex | None) -> None:
        self.work, self.has_failed = work, bool(work and work.status == Status.FAILED)
        failure = f"The index could not be built. {work.failure}" if work else ""
        super().__init__(failure if self.has_failed else "The index is being built. Ask again in a few seconds.")


def hides_from(user: User | None) -> bool:
    """Whoever runs a command on the server, and so is no user, can read the database anyway."""
    return user is not None and not user.is_analyst


def _built_here(target: Target, hides: bool) -> indexes.Standing:
    while (standing := indexes.request(target, hides)).pending and standing.pending.is_unfinished:
        build_index.call(standing.pending.pk)
        revive(StoredIndex, build_index.enqueue)
        time.sleep(WAIT_SECONDS * StoredIndex.objects.filter(pk=standing.pending.pk, status=Status.RUNNING).count())
        target = target_of(target.key)
    return standing


def finder_for(user: User | None, target: Target, wait: bool = False) -> tuple[Finder, bool]:
    """And whether it lags."""
    from review.find import building

    is_behind = bool(target.sweep and sweeps.request(target.sweep))
    for _ in range(2):
        standing = (_built_here if wait else indexes.request)(target, hides_from(user))
        with suppress(StoredIndex.DoesNotExist):
            if standing.usable:
                finder = memory.finder_of(standing.usable, partial(building.load, standing.usable, target))
                return finder, is_behind or standing.pending is not None
    raise NotReady(standing.pending)


@sensitive_variables()
def find_all(
    user: User | None,
    target: Target | RecordList | str,
    questions: Sequence[Question],
    *,
    explained: int = EXPLAINED,
    wait: bool = False,
) -> list[Answer | InputError]:
    """Each question by itself. One that cannot be read gets its error in place of an answer.

    Raises `targets.Unknown`, or `NotReady`. With `wait`, a missing or stale index is built here instead.
    """
    if wait and isinstance(target, str) and target.startswith(ENTITIES) and sweeps.current_rounds():
        sweeps.catch_up()
    target = target if isinstance(target, Target) else target_of(target)
    finder, lags = finder_for(user, target, wait)
    answers: list[Answer | InputError] = []
    for question in questions:
        try:
            answer = finder.ask(question, explained)
        except InputError as error:
            answers.append(error)
            continue
        # No word of the question: a name may be a person's, which no pattern can tell.
        masked = "".join(f", {each.kind} masked" for each in answer.personal)
        logger.info("Find in %s: %s, decision %s%s", target.key, answer.decision, answer.decision_id, masked)
        answers.append(replace(answer, notes=[*answer.notes, LAGS]) if lags else answer)
    return answers


@sensitive_variables()
def find(
    user: User | None,
    target: Target | RecordList | str,
    question: Question,
    *,
    explained: int = EXPLAINED,
    wait: bool = False,
) -> Answer:
    """The question is free text, or values by the pack's fields."""
    (answer,) = find_all(user, target, [question], explained=explained, wait=wait)
    if isinstance(answer, InputError):
        raise answer
    return answer
