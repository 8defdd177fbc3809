"""A run's pairs as they stand under the current verdicts, in the order of their records, a few at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from matching.models import Decision, Pair, Record
from review import overlay, scope
from review.candidates import Candidate
from review.models import Answer, Round, Side, State, Verdict

# One page looks at so many left records, and applies the verdicts to so many batches of them, however few it finds.
LOOKED_AT, BATCHES, SMALLEST_BATCH = 10_000, 3, 25

Place = tuple[int, int]


@dataclass
class Standing:
    left: Record
    candidate: Candidate

    @property
    def place(self) -> Place:
        return self.left.pk, self.candidate.record.pk

    @property
    def decision(self) -> str:
        return self.candidate.link.decision if self.candidate.link else Decision.NO_MATCH.value

    @property
    def reason(self) -> str:
        link, pair = self.candidate.link, self.candidate.pair
        if link:
            return link.reason
        is_the_engines = pair and pair.decision == Decision.NO_MATCH and not self.candidate.verdict
        return pair.reason if pair and is_the_engines else overlay.BY_VERDICT


@dataclass(frozen=True)
class Wanted:
    decision: str | None = None
    engine_decision: str | None = None
    engine_reason: str | None = None
    low: float = 0
    high: float = 1
    has_verdict: bool | None = None

    @property
    def of_the_engine(self) -> dict[str, Any]:
        span = (self.low, self.high) if (self.low, self.high) != (0, 1) else None
        asked = {"decision": self.engine_decision, "reason": self.engine_reason, "probability__range": span}
        return {name: value for name, value in asked.items() if value}

    def fits(self, standing: Standing) -> bool:
        has_verdict = standing.candidate.verdict is not None
        return self.decision in (None, standing.decision) and self.has_verdict in (None, has_verdict)


def _lefts(round: Round, wanted: Wanted, span: Place) -> list[int]:
    """The left records that can have such a pair. Only indexes are read, unless the engine's answer is asked about."""
    cases = round.cases.filter(side=Side.LEFT, record__id__range=span).values_list("record", flat=True)
    pairs = round.run.pairs.filter(left__id__range=span).values_list("left", flat=True)
    in_force = scope.verdicts_of(round).in_force()

    def spoken_of(**which: str) -> set[int]:
        ends = Q(subject__in=in_force.filter(**which).values("subject"))
        ends |= Q(subject__in=in_force.filter(**which).values("other"))
        return set(Record.objects.filter(ends, pk__range=span).values_list("pk", flat=True))

    if wanted.decision == Decision.MATCH:
        found = set(cases.filter(state=State.MATCHED))
    elif wanted.decision == Decision.REVIEW:
        asking = round.cases.filter(is_open=True).values_list("record", flat=True)
        found = {*cases.filter(state=State.REVIEW), *asking, *spoken_of(answer=Answer.UNSURE)}
    else:
        found = {*pairs, *cases.filter(state__in=[State.MATCHED, State.REVIEW]), *spoken_of()}
    if wanted.of_the_engine:
        found &= set(pairs.filter(**wanted.of_the_engine))
    if wanted.has_verdict:
        found &= spoken_of()
    return sorted(pk for pk in found if span[0] <= pk <= span[1])


def _standings(round: Round, lefts: list[int], wanted: Wanted) -> Iterator[Standing]:
    """The engine's pairs of these records, and those that only a person has put forward or ruled out."""
    subjects = list(Record.objects.filter(pk__in=lefts).values_list("subject", flat=True))
    verdicts = scope.verdicts_of(round).in_force().about(subjects).select_related("author")
    said: dict[tuple[int, int], Verdict] = {
        overlay.key(*verdict.subjects): verdict
        for verdict in verdicts.filter(answer__in=[Answer.SAME, Answer.DIFFERENT])
    }
    nearby = scope.around(round, {*subjects, *(end for key in said for end in key)})
    links = {overlay.key(link.left, link.right): link for link in nearby.links}
    pairs: dict[Place, Pair] = {
        (pair.left_id, pair.right_id): pair for pair in round.run.pairs.filter(left__in=lefts, **wanted.of_the_engine)
    }
    places = set(pairs)
    if not wanted.of_the_engine:
        keys = [key for key in (*links, *said) if all(end in nearby.members for end in key)]
        ends = (sorted((nearby.members[end].side, nearby.members[end].record) for end in key) for key in keys)
        places |= {(left, right) for (_, left), (_, right) in ends}
        if not round.run.right_list_id:  # within one list, the engine may have a pair either way round
            turned = round.run.pairs.filter(right__in=lefts).values_list("right", "left")
            places -= set(turned)
    asked = set(lefts)
    ordered = sorted(place for place in places if place[0] in asked)
    records = Record.objects.defer("cells").in_bulk({end for place in ordered for end in place})
    for place in ordered:
        left, right = records[place[0]], records[place[1]]
        if pair := pairs.get(place):
            pair.left, pair.right = left, right
        key = overlay.key(left.subject_id, right.subject_id)
        yield Standing(left, Candidate(right, pair, links.get(key), said.get(key), is_left=False))


def page(round: Round, wanted: Wanted, after: Place, limit: int) -> tuple[list[Standing], Place | None]:
    """And the place from which to go on, unless the list has ended."""
    listed = round.run.left_list
    first = max(after[0], listed.first_id)
    end = min(first + LOOKED_AT, listed.first_id + listed.size)
    lefts, size = _lefts(round, wanted, (first, end - 1)), max(limit + 2, SMALLEST_BATCH)
    found: list[Standing] = []
    for start in range(0, min(len(lefts), BATCHES * size), size):
        standings = _standings(round, lefts[start : start + size], wanted)
        found += [each for each in standings if each.place > after and wanted.fits(each)]
        if len(found) > limit:
            return found[:limit], found[limit - 1].place
    unseen = lefts[BATCHES * size] if len(lefts) > BATCHES * size else end
    return found, (unseen, 0) if unseen < listed.first_id + listed.size else None
