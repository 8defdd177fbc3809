"""The counts behind every chart and filter, kept up as cases change so that no page has to count."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from review import overlay
from review.models import Case, Round, State, Tally

BANDS = 20
OPEN, DONE, UNSURE = "open", "done", "unsure"


class Counted(NamedTuple):
    """The part of a case that is counted."""

    side: str
    area: int
    square: int | None
    was_open: bool
    state: str
    is_open: bool
    probability: float | None
    reason: str

    @classmethod
    def of(cls, case: Case) -> Counted:
        return cls._make(getattr(case, name) for name in cls._fields)


class Key(NamedTuple):
    chart: str
    side: str
    bucket: str
    mark: str


def count(cases: Iterable[Counted]) -> Counter[Key]:
    counts: Counter[tuple[str, str, object, str]] = Counter()
    for case in cases:
        side, _, square, was_open, state, is_open, probability, reason = case
        for mark in marks(state, reason, is_open, was_open):
            counts["reason", side, reason, mark] += 1
        if square is not None:
            counts["square", side, square, state] += 1
        if probability is not None:
            counts["band", side, min(int(probability * BANDS), BANDS - 1), state] += 1
    return Counter({Key(chart, side, str(bucket), mark): n for (chart, side, bucket, mark), n in counts.items()})


def marks(state: str, reason: str, is_open: bool, was_open: bool) -> tuple[str, ...]:
    """A case's state, and how far the queue has come with it if it ever stood there."""
    if is_open:
        return state, OPEN
    if reason == overlay.UNSURE and state == State.REVIEW:
        return state, UNSURE
    return (state, DONE) if was_open else (state,)


def add_totals(round: Round, counts: Counter[Key]) -> None:
    totals = Counter(round.counts)
    for key, number in counts.items():
        if key.chart == "reason":
            totals[OPEN if key.mark == OPEN else f"{key.side} {key.mark}"] += number
    round.counts = dict(totals)
    round.save(update_fields=["counts", "grid"])


def move(round: Round, before: Iterable[Counted], after: Iterable[Counted]) -> None:
    """For cases that have changed. The caller holds the lock on the sources."""
    counts = count(after)
    counts.subtract(count(before))
    changed = {key: number for key, number in counts.items() if number}
    if not changed:
        return
    among = {f"{name}__in": {getattr(key, name) for key in changed} for name in ("chart", "side", "bucket")}
    stored = {Key(*row[:-1]): row[-1] for row in round.tallies.filter(**among).values_list(*Key._fields, "count")}
    Tally.objects.bulk_create(
        [Tally(round=round, **key._asdict(), count=stored.get(key, 0) + number) for key, number in changed.items()],
        update_conflicts=True,
        unique_fields=["round", *Key._fields],
        update_fields=["count"],
    )
    add_totals(round, counts)


def read(round: Round, chart: str, side: str) -> dict[str, Counter[str]]:
    """By bucket, and then by mark."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    rows = round.tallies.filter(chart=chart, side=side, count__gt=0).values_list("bucket", "mark", "count")
    for bucket, mark, number in rows:
        found[bucket][mark] = number
    return dict(found)
