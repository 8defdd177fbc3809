from typing import Annotated, Any, Literal

from django.shortcuts import get_object_or_404
from ninja import Query

from arche_site.accounts.access import Request
from matching.masking import Mask
from review import models, search, verdicts
from review.api.endpoints.pairs import Pair, pairs_of, settle_of
from review.api.endpoints.verdicts import Verdict, verdict_of
from review.api.errors import Refusal
from review.api.operations import Operations, finished_round
from review.api.paging import USUAL, Cursor, Limit, RunPage, cursor_of, place_in
from review.api.schemas import Record, Side, about, record_of
from review.selection import Selection

operation = Operations("The queue and cases")

State = Literal["matched", "review", "alone"]
Area = Annotated[str, Query(description="Within this area, written as “Kano › Sumaila”.", max_length=1000)]
Reason = Annotated[str, Query(description="With this reason.", max_length=40)]


class Case(Record):
    side: Side
    state: State = about("Under the current verdicts. `alone` is without a counterpart.")
    in_queue: bool = about("It waits for a verdict.")
    reason: str = about("Why, as a key. Empty if nothing came near.")
    explanation: str = about("Why, in words.")
    settle: str = about("For a review, what would settle it.")
    probability: float | None
    counterpart_subject: int | None = about("Of its match, or for a review of its best candidate.")
    counterpart_id: str | None
    counterpart_label: str | None


class CaseWithEvidence(Case):
    run: int = about("A verdict on this case names it.")
    known_up_to: int = about("A verdict on this case names it.")
    candidates: list[Pair] = about("The best first.")
    candidates_left_out: int
    verdicts: list[Verdict] = about("All that were given on this record, the newest first.")


def _case_of(case: models.Case) -> dict[str, Any]:
    from review.sheet import reason_label

    other, why = case.counterpart, reason_label(case.reason)
    return record_of(case.record) | {
        **{name: getattr(case, name) for name in ("side", "state", "reason", "probability")},
        "in_queue": case.is_open,
        "explanation": why and f"{why}.",
        "settle": settle_of(case.round, case.reason) if case.state == models.State.REVIEW else "",
        "counterpart_subject": other and other.subject_id,
        "counterpart_id": other and other.key,
        "counterpart_label": other and other.label,
    }


def _page(
    request: Request, pk: int, selection: Selection, is_queue: bool, cursor: str | None, limit: int
) -> RunPage[Case]:
    known_up_to, round = verdicts.latest_id(), finished_round(pk)
    if selection.side not in round.sides:
        raise Refusal.of_fields({"side": "A search for duplicates has only a left side."})
    if selection.area and not round.areas.filter(side=selection.side, path=selection.area).exists():
        raise Refusal.of_fields({"area": "The list has no such area. Give its whole path, as the dashboard does."})
    [key], [after] = selection.ordering, place_in(round, cursor, 1)
    cases = selection.to_do(round) if is_queue else selection.listed(round)
    found = search.fetch(round, cases.filter(**{f"{key}__gt": after}), limit + 1)
    following = cursor_of(round.pk, getattr(found[limit - 1], key)) if len(found) > limit else None
    Mask.of(request.user).hide(case.record for case in found)
    items = [Case(**_case_of(case)) for case in found[:limit]]
    return RunPage[Case](items=items, next_cursor=following, run=round.pk, known_up_to=known_up_to)


@operation("GET /reconciliations/{id:reconciliation_id}/queue")
def list_queue(
    request: Request,
    reconciliation_id: int,
    area: Area = "",
    reason: Reason = "",
    assignee: Annotated[str, Query(description="In the areas of the person with this username.", max_length=150)] = "",
    cursor: Cursor = None,
    limit: Limit = USUAL,
) -> RunPage[Case]:
    """The cases that wait for a verdict, those that settle most first.

    The order is fixed for the run, so giving verdicts while paging skips nothing.
    """
    return _page(
        request, reconciliation_id, Selection(area=area, reason=reason, assignee=assignee), True, cursor, limit
    )


@operation("GET /reconciliations/{id:reconciliation_id}/cases")
def list_cases(
    request: Request,
    reconciliation_id: int,
    state: State,
    side: Side = "left",
    area: Area = "",
    reason: Reason = "",
    cursor: Cursor = None,
    limit: Limit = USUAL,
) -> RunPage[Case]:
    """The records of one list that are matched, in review, or without a counterpart."""
    return _page(request, reconciliation_id, Selection(side, state, area, reason), False, cursor, limit)


@operation("GET /reconciliations/{id:reconciliation_id}/cases/{id:subject}")
def get_case(request: Request, reconciliation_id: int, subject: int) -> CaseWithEvidence:
    """A record of either list with its candidates, their evidence, and what people have said."""
    from review.api.standings import Standing
    from review.sheet import sheet

    known_up_to, round, mask = verdicts.latest_id(), finished_round(reconciliation_id), Mask.of(request.user)
    case = get_object_or_404(round.cases.select_related("record", "counterpart"), subject=subject)
    shown = sheet(case, None, mask)
    return CaseWithEvidence(
        **_case_of(case),
        run=round.pk,
        known_up_to=known_up_to,
        candidates=pairs_of(round, [Standing(case.record, each) for each in shown.candidates], mask),
        candidates_left_out=shown.left_out,
        verdicts=list(map(verdict_of, shown.history)),
    )
