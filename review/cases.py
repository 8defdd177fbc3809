"""Keeping each record's case, and the counts of cases, in step with the run and the verdicts."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.dispatch import Signal

from matching import bulk
from matching.work import Attempt
from review import areas, overlay, scope, tallies
from review.models import SHELF, Area, Case, Round, State, Tally
from review.scope import Scope
from review.tallies import Counted

refreshed = Signal()  # sent with the `round`, in the transaction that gives verdicts or makes a run current


class Standing(NamedTuple):
    """The part of a case that verdicts change."""

    cluster: int | None
    state: str
    is_open: bool
    counterpart_id: int | None
    probability: float | None
    reason: str


def standings(within: Scope) -> Iterator[tuple[int, Standing]]:
    links = within.links
    set_aside = {link.left for link in links if link.reason == overlay.UNSURE}
    held = (link for link in reversed(links) if link.decision == overlay.REVIEW and link.left not in set_aside)
    asking = {link.left: link.reason for link in held}
    best: dict[int, overlay.Link] = {}
    for link in sorted(links, key=lambda link: (link.decision != overlay.MATCH, link.reason != overlay.UNSURE)):
        best.setdefault(link.left, link)
        best.setdefault(link.right, link)
    clusters = within.clusters()
    for subject in within.members:
        cluster = clusters.root(subject) if subject in clusters else None
        if (chosen := best.get(subject)) is not None:
            state = State.MATCHED if chosen.decision == overlay.MATCH else State.REVIEW
            other = within.members[chosen.other(subject)].record
            # With several counterparts, a record that is matched may still wait in the queue for another.
            reason = asking.get(subject, chosen.reason) if state == State.MATCHED else chosen.reason
            yield subject, Standing(cluster, state.value, subject in asking, other, chosen.probability, reason)
        elif subject in within.said.doubted:
            yield subject, Standing(cluster, State.REVIEW.value, False, None, None, overlay.UNSURE)
        else:
            reason = overlay.BY_VERDICT if subject in within.said.alone else ""
            yield subject, Standing(cluster, State.ALONE.value, False, None, None, reason)


def _ranks(links: list[overlay.Link], cases: dict[int, Standing]) -> dict[int, int]:
    """Reopened verdicts first. Then by the held pairs that a yes would settle, times the chance of a yes."""
    held = [link for link in links if link.decision == overlay.REVIEW]
    touching = Counter(end for link in held for end in (link.left, link.right))
    worth: dict[int, float] = {}
    for link in held:
        settled = (touching[link.left] + touching[link.right] - 1) * (link.probability or 0)
        worth[link.left] = max(worth.get(link.left, 0), settled)
    order = sorted(cases, key=lambda subject: (cases[subject].reason != overlay.CHANGED, -worth.get(subject, 0)))
    return {subject: index for index, subject in enumerate(order)}


def _in_both_orders(whole: Scope, rank: dict[int, int]) -> dict[int, tuple[int, int]]:
    """By what they would teach, those that only a verdict holds in review come last."""
    from review.teaching import teaching_places

    places = teaching_places(whole.round.run)
    return {subject: (n, places.get(whole.members[subject].record, len(places) + n)) for subject, n in rank.items()}


def build(round: Round, attempt: Attempt) -> None:
    from review.placing import Place, place

    whole = scope.whole(round)
    cases = dict(standings(whole))
    ranks = _in_both_orders(whole, _ranks(whole.links, cases))
    places, nodes = place(round, whole.best_candidates())
    round.save(update_fields=["left_out"])
    rows = (
        (round.pk, subject, record, side, record // SHELF, case.is_open, *places[subject], *case, *ranks[subject])
        for (subject, (record, side)), case in zip(whole.members.items(), cases.values(), strict=True)
    )
    columns = ["round_id", "subject_id", "record_id", "side", "shelf", "was_open", *Place._fields, *Standing._fields]
    bulk.insert(Case, [*columns, "rank", "teaching_rank"], attempt.counting("cases", rows, len(cases)), attempt)
    bulk.analyse(Case)

    areas.store(round, nodes, attempt)
    counts = tallies.count(map(Counted._make, round.cases.values_list(*Counted._fields).iterator()))
    rows_counted = ((round.pk, *key, number) for key, number in counts.items())
    bulk.insert(Tally, ["round_id", *tallies.Key._fields, "count"], rows_counted, attempt)
    bulk.analyse(Tally, Area)
    round.counts = {}
    tallies.add_totals(round, counts)


def refresh(nearby: Scope) -> None:
    """Apply what was said about these records. The caller holds the lock on the sources."""
    round, now = nearby.round, dict(standings(nearby))
    changed, before, after = [], [], []
    for case in scope.among(round.cases.all(), now):
        standing = now[case.subject_id]._asdict()
        if any(getattr(case, name) != value for name, value in standing.items()):
            before.append(Counted.of(case))
            vars(case).update(standing)
            after.append(Counted.of(case))
            changed.append(case)
    # One upsert is several times quicker than bulk_update's CASE expressions.
    Case.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=Standing._fields)
    tallies.move(round, before, after)
    areas.move(round, before, after)
    refreshed.send(Round, round=round)
