"""Keeping each record's case, and the counts of cases, in step with the run and the verdicts."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from matching import bulk
from matching.work import Attempt
from review import overlay, scope
from review.models import Case, Round, State
from review.scope import Scope


class Standing(NamedTuple):
    """The part of a case that verdicts change."""

    cluster: int | None
    state: str
    is_open: bool
    counterpart_id: int | None
    probability: float | None
    reason: str


def standings(within: Scope) -> Iterator[tuple[int, Standing]]:
    links = within.links()
    asking = {link.left for link in links if link.decision == overlay.REVIEW}
    best: dict[int, overlay.Link] = {}
    for link in sorted(links, key=lambda link: link.decision != overlay.MATCH):
        best.setdefault(link.left, link)
        best.setdefault(link.right, link)
    clusters = within.clusters()
    for subject in within.members:
        cluster = clusters.root(subject) if subject in clusters else None
        if (chosen := best.get(subject)) is None:
            reason = overlay.BY_VERDICT if subject in within.said.alone else ""
            yield subject, Standing(cluster, State.ALONE.value, False, None, None, reason)
        else:
            state = State.MATCHED if chosen.decision == overlay.MATCH else State.REVIEW
            other = within.members[chosen.right if subject == chosen.left else chosen.left].record
            yield subject, Standing(cluster, state.value, subject in asking, other, chosen.probability, chosen.reason)


def _tally(cases: Iterable[tuple[str, Standing]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for side, standing in cases:
        counts[f"{side} {standing.state}"] += 1
        counts["open"] += standing.is_open
    return counts


def build(round: Round, attempt: Attempt) -> None:
    whole = scope.whole(round)
    cases = dict(standings(whole))
    likeliest_first = sorted(cases, key=lambda subject: -(cases[subject].probability or 0))
    rank = {subject: index for index, subject in enumerate(likeliest_first)}
    rows = ((round.pk, subject, *whole.members[subject], rank[subject], *cases[subject]) for subject in cases)
    columns = ["round_id", "subject_id", "record_id", "side", "rank", *Standing._fields]
    bulk.insert(Case, columns, attempt.counting("cases", rows, len(cases)), attempt)
    bulk.analyse(Case)
    round.counts = _tally((whole.members[subject].side, standing) for subject, standing in cases.items())
    round.save(update_fields=["counts"])


def refresh(round: Round, subjects: Collection[int]) -> Scope:
    """Apply what was said about these subjects. The caller holds the lock on the sources."""
    nearby = scope.around(round, subjects)
    now = dict(standings(nearby))
    counts = Counter(round.counts)
    changed = []
    for case in scope.cases_around(round, subjects):
        before, after = Standing(*(getattr(case, name) for name in Standing._fields)), now[case.subject_id]
        if before != after:
            counts.subtract(_tally([(case.side, before)]))
            counts.update(_tally([(case.side, after)]))
            changed.append(Case(pk=case.pk, **after._asdict()))
    Case.objects.bulk_update(changed, Standing._fields, batch_size=500)
    round.counts = dict(counts)
    round.save(update_fields=["counts"])
    return nearby


def next_open(round: Round, after: int = -1) -> Case | None:
    """The next in the queue by rank, starting again at its end."""
    queue = round.cases.filter(is_open=True).order_by("rank")
    return queue.filter(rank__gt=after).first() or queue.first()
