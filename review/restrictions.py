"""Bringing what was derived from a source in line with its restricted columns."""

import time
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Q, QuerySet

from matching.models import Restriction, Source, Status
from matching.work import Attempt
from review import areas, scope, tallies, tasks, team, verdicts
from review.lexicons.models import IndexedList
from review.models import Case, Export, Reconciliation, Round

if TYPE_CHECKING:
    from review.placing import Place

WITHOUT_VALUES = ("crosswalk", "log")  # the exports that have only ids and labels
CHUNK = 500
PAUSE_SECONDS = 0.1  # as long as a writer that waits for SQLite sleeps between its tries


def reconciliations_of(source: Source) -> QuerySet[Reconciliation]:
    return Reconciliation.objects.filter(Q(left_source=source) | Q(right_source=source))


def exports_of(source: Source) -> QuerySet[Export]:
    """A master list takes values from every source of its kind."""
    of_its_kind = Q(kind="master", reconciliation__left_source__pack_name=source.pack_name)
    return Export.objects.filter(Q(reconciliation__in=reconciliations_of(source)) | of_its_kind)


def follow(restriction: Restriction, adds: bool, **_: Any) -> None:
    source = restriction.source
    IndexedList.objects.filter(record_list__source=source).only("pk").delete()
    if adds and source.lists_ever_stored().exists():
        exports_of(source).exclude(kind__in=WITHOUT_VALUES).update(for_admins=True)
    tasks.enqueue(restriction)


def follow_late(round: Round) -> None:
    """For columns that were restricted while its cases were being made."""
    for source in round.reconciliation.sources:
        if late := source.restrictions.filter(created_at__gte=round.run.created_at).order_by("pk").last():
            tasks.enqueue(source.restrictions.create(columns=late.columns, created_by=late.created_by))


def is_pending() -> bool:
    """Whether the cases of some current round still have values that are now restricted."""
    waiting = Restriction.objects.exclude(status=Status.DONE).values("source")
    if not waiting.exists():
        return False
    from review.placing import left_out

    rounds = Round.objects.filter(Q(current_of__left_source__in=waiting) | Q(current_of__right_source__in=waiting))
    return any(
        not set(names) <= set(round.left_out.get(side, ()))
        for round in rounds
        for side, names in left_out(round).items()
    )


def apply(restriction: Restriction, attempt: Attempt) -> None:
    for pk in reconciliations_of(restriction.source).values_list("pk", flat=True):
        catch_up(pk, attempt)
    attempt.finish()


def catch_up(reconciliation: int, attempt: Attempt) -> None:
    """Until the current round's cases lack just the fields that are restricted, whatever changes meanwhile."""
    from review.placing import left_out

    rounds = Round.objects.filter(current_of=reconciliation)
    while (round := rounds.first()) and round.left_out != left_out(round):
        _place_again(round, attempt)


def _place_again(round: Round, attempt: Attempt) -> None:
    """In small steps, between which verdicts go on. New areas get new numbers, so none stands for two meanwhile."""
    from review import placing

    places, nodes = placing.place(round, scope.whole(round).best_candidates())
    old = list(round.areas.order_by("number").values_list("number", "side", "path"))
    is_alike = [area[1:] for area in old] == [(node.side, node.path) for node in nodes]
    shift = 0 if not old else old[0][0] if is_alike else old[-1][0] + 1
    places = {subject: place._replace(area=place.area + shift) for subject, place in places.items()}
    stored = round.cases.values_list("pk", "subject", *placing.Place._fields)
    ids = [pk for pk, subject, *place in stored if places[subject] != tuple(place)]
    for start in range(0, len(ids), CHUNK):
        _move(round, ids[start : start + CHUNK], places, attempt)
        time.sleep(PAUSE_SECONDS)
    with transaction.atomic():
        verdicts.lock_sources(round.reconciliation)
        if not verdicts.is_overtaken(round):
            round.areas.all().delete()
            shifted = [node._replace(number=node.number + shift, last=node.last + shift) for node in nodes]
            areas.store(round, shifted, attempt)
            team.apply_assignments(round)
            round.save(update_fields=["grid", "left_out"])


@transaction.atomic
def _move(round: Round, ids: list[int], places: dict[int, Place], attempt: Attempt) -> None:
    attempt.save()
    verdicts.lock_sources(round.reconciliation)
    if current := Round.objects.filter(pk=round.pk, current_of__isnull=False).first():
        cases = list(Case.objects.filter(pk__in=ids))
        before = [tallies.Counted.of(case) for case in cases]
        for case in cases:
            vars(case).update(places[case.subject_id]._asdict())
        fields = places[cases[0].subject_id]._fields
        Case.objects.bulk_create(cases, update_conflicts=True, unique_fields=["id"], update_fields=fields)
        tallies.move(current, before, map(tallies.Counted.of, cases))
