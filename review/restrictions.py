"""Bringing what was derived from a source in line with its restricted columns."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from matching import bulk
from matching.models import Restriction, Source, Status
from matching.work import Attempt
from review import scope, tallies, tasks, team, verdicts
from review.lexicons.models import IndexedList
from review.models import Case, Export, Reconciliation, Round, Tally

WITHOUT_VALUES = ("crosswalk", "log")  # the exports that have only ids and labels
CHUNK = 1_000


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
    from review import placing

    links = scope.whole(round).links()
    places, areas = placing.work_out(
        round, {end: link.other(end) for link in reversed(links) for end in (link.left, link.right)}
    )
    stored = list(round.cases.values_list("pk", "subject", *placing.Place._fields))
    wanted = {pk: places[subject] for pk, subject, *place in stored if places[subject] != tuple(place)}
    ids = list(wanted)
    for start in range(0, len(ids), CHUNK):
        with transaction.atomic():
            attempt.save()
            cases = list(Case.objects.filter(pk__in=ids[start : start + CHUNK]))
            for case in cases:
                _, case.latitude, case.longitude, _, case.words = wanted[case.pk]
            changed = ["latitude", "longitude", "words"]
            Case.objects.bulk_create(cases, update_conflicts=True, unique_fields=["id"], update_fields=changed)

    # The areas, the squares and the counts of both must change as one.
    moved: dict[tuple[int, int | None], list[int]] = {}
    for pk, subject, area, _, _, square, _ in stored:
        if (now := (places[subject].area, places[subject].square)) != (area, square):
            moved.setdefault(now, []).append(pk)
    with transaction.atomic():
        verdicts.lock_sources(round.reconciliation)
        if not Reconciliation.objects.filter(current=round).exists():
            return
        round.areas.all().delete()
        placing.store_areas(areas, attempt)
        team.apply_assignments(round)
        for (area, square), ids in moved.items():
            for start in range(0, len(ids), bulk.CHUNK):
                Case.objects.filter(pk__in=ids[start : start + bulk.CHUNK]).update(area=area, square=square)
        if moved:
            _count_again(round, attempt)
        round.save(update_fields=["grid", "left_out"])


def _count_again(round: Round, attempt: Attempt) -> None:
    counts = tallies.count(map(tallies.Counted._make, round.cases.values_list(*tallies.Counted._fields).iterator()))
    round.tallies.all().delete()
    rows = ((round.pk, *key, number) for key, number in counts.items())
    bulk.insert(Tally, ["round_id", *tallies.Key._fields, "count"], rows, attempt)
