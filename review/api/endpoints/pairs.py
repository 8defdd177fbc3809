from typing import TYPE_CHECKING, Annotated, Any, cast

from ninja import Query
from pydantic import BaseModel

from arche_site.accounts.access import Request
from matching.engine.reasons import REASONS, SETTLED_BY
from matching.masking import Mask, hidden_factors
from review import overlay, verdicts
from review.api.errors import Refusal
from review.api.operations import Operations, finished_round
from review.api.paging import Cursor, Limit, RunPage, cursor_of, place_in
from review.api.schemas import Decision, Factor, Values, about, record_of
from review.models import Round

if TYPE_CHECKING:
    from review.api.standings import Standing

USUAL = 25

operation = Operations("Pairs")


class Pair(BaseModel):
    id: int | None = about("Of the engine's pair, for its receipt. Null if the run did not compare the two records.")
    left_subject: int
    left_id: str = about("The file's own id.")
    left_label: str
    right_subject: int
    right_id: str
    right_label: str
    decision: Decision = about("Under the current verdicts. `review` is an abstention, never a weak match.")
    reason: str = about("Why, as a key. `verdict` means that a person settled it.")
    explanation: str = about("Why, in words.")
    settle: str = about("For a review, what would settle it. Empty otherwise.")
    verdict: int | None = about("The `same` or `different` that is in force for this very pair.")
    probability: float | None = about("The engine's, given all competing pairs. A hold makes a review of any.")
    engine_decision: Decision | None = about("As the run had it.")
    engine_reason: str | None
    left_values: Values = about("By the pack's fields.")
    right_values: Values
    factors: list[Factor] = about("The evidence in words.")
    evidence: dict[str, float | None] = about("The evidence in numbers, by term. Null where it is missing.")


def settle_of(round: Round, reason: str) -> str:
    return (SETTLED_BY | round.run.pack.advice | overlay.SETTLED_BY).get(reason, "")


def _hidden_terms(round: Round, mask: Mask) -> set[str]:
    from matching.engine.weights import TAUGHT

    run = round.run
    factors = hidden_factors(run.pack, run.context, mask.fields(*run.lists))
    return {term for factor in factors for term in (TAUGHT + factor, *run.context["factors"].get(factor, ()))}


def pairs_of(round: Round, standings: list[Standing], mask: Mask) -> list[Pair]:
    """Their records have been through the mask."""
    from review.sheet import reason_label

    hidden, shown = _hidden_terms(round, mask), []
    for standing in standings:
        candidate, pair, reason = standing.candidate, standing.candidate.pair, standing.reason
        ends = (candidate.record, standing.left) if candidate.is_left else (standing.left, candidate.record)
        records: dict[str, Any] = {
            f"{side}_{name}": value
            for side, record in zip(("left", "right"), ends, strict=True)
            for name, value in record_of(record).items()
        }
        is_in_words = candidate.explanation or not pair
        shown.append(
            Pair(
                **records,
                id=pair.pk if pair else None,
                decision=cast(Decision, standing.decision),
                reason=reason,
                explanation=candidate.reason if is_in_words else f"{reason_label(reason)}.",
                settle=settle_of(round, reason) if standing.decision == overlay.REVIEW else "",
                verdict=candidate.verdict.pk if candidate.verdict else None,
                probability=pair.probability if pair else None,
                engine_decision=cast(Decision, pair.decision) if pair else None,
                engine_reason=pair.reason if pair else None,
                factors=[Factor(**vars(factor.line)) for factor in candidate.factors],
                evidence={term: value for term, value in pair.evidence.items() if term not in hidden} if pair else {},
            )
        )
    return shown


@operation("GET /reconciliations/{id:reconciliation_id}/pairs")
def list_pairs(
    request: Request,
    reconciliation_id: int,
    decision: Annotated[Decision | None, Query(description="Under the current verdicts.")] = None,
    engine_decision: Annotated[Decision | None, Query(description="As the run had it.")] = None,
    engine_reason: Annotated[str | None, Query(description=f"One of {', '.join(REASONS)}.")] = None,
    min_probability: Annotated[float, Query(description="The engine's.", ge=0, le=1)] = 0,
    max_probability: Annotated[float, Query(description="The engine's.", ge=0, le=1)] = 1,
    has_verdict: Annotated[bool | None, Query(description="A `same` or `different` is in force for it.")] = None,
    sentences: Annotated[bool, Query(description="Without them, `factors` is empty and a page is quicker.")] = True,
    cursor: Cursor = None,
    limit: Limit = USUAL,
) -> RunPage[Pair]:
    """The current run's pairs with their evidence, under the current verdicts.

    They are its matches, its reviews, each record's best few rejected candidates, and the pairs that only people
    have decided, in the order of the left list.
    """
    from review.api import standings
    from review.sheet import explain_candidates

    if engine_reason is not None and engine_reason not in REASONS:
        raise Refusal.of_fields({"engine_reason": f"It is one of {', '.join(REASONS)}."})
    known_up_to, round, mask = verdicts.latest_id(), finished_round(reconciliation_id), Mask.of(request.user)
    wanted = standings.Wanted(decision, engine_decision, engine_reason, min_probability, max_probability, has_verdict)
    left, right = place_in(round, cursor, 2)
    found, place = standings.page(round, wanted, (left, right), limit)
    mask.hide(record for each in found for record in (each.left, each.candidate.record))
    if sentences:
        explain_candidates(round, [each.candidate for each in found])
    items, following = pairs_of(round, found, mask), cursor_of(round.pk, *place) if place else None
    return RunPage[Pair](items=items, next_cursor=following, run=round.pk, known_up_to=known_up_to)
