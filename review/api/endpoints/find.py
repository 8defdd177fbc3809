from typing import TYPE_CHECKING, Any

from django.views.decorators.debug import sensitive_variables
from pydantic import BaseModel

from arche_site.accounts.access import Request
from matching.models import Record
from review.api.errors import Refusal
from review.api.operations import Operations
from review.api.paging import USUAL, Cursor, Limit, Page, sliced
from review.api.schemas import Decision, Factor, Given, Values, about
from review.find import asking, targets

if TYPE_CHECKING:
    from matching.find.answers import Answer as Found

operation = Operations("Find")


class Target(BaseModel):
    id: str = about("As in `list-12` or `entities-place`.")
    name: str
    fields: list[str] = about("Those that a question can give.")


class Question(Given):
    target: str = about("Where to look: `list-` and a list's id, or `entities-` and a kind of pack.")
    text: str | None = about("A name, or free text such as a delivery note.", None)
    values: Values | None = about("In place of a text, by the pack's fields.", None)
    explained: int = about("For how many candidates the evidence is put into words.", asking.EXPLAINED, ge=1, le=10)


class Candidate(BaseModel):
    subject: int | None = about("If the target is a list.")
    entity: int | None = about("If the target is the entities.")
    id: str | None = about("The file's own id, or the entity's code.")
    label: str
    values: Values
    decision: Decision
    reason: str = about("Why, as a key.")
    probability: float
    channels: list[str] = about("The ways in which it was retrieved.")
    factors: list[Factor] | None = about("The evidence in words, for the first few.")
    evidence: dict[str, float | None] = about("The evidence in numbers, by term. Null where it is missing.")


class Law(BaseModel):
    jurisdiction: str
    statute: str


class PersonalData(BaseModel):
    kind: str
    label: str
    masked: str
    laws: list[Law]


class Retrieval(BaseModel):
    records: int = about("How many the target has.")
    k: int = about("How many candidates were compared.")
    channels: dict[str, int] = about("How many each channel proposed.")
    limits: dict[str, int] = about("The most that each could.")
    filters: dict[str, Any] = about("The `areas` within which one channel looked, and the `hidden` fields.")
    index: str = about("SHA-256.")
    model: str = about("SHA-256 of what made the vectors.")
    model_name: str


class Answer(BaseModel):
    decision: Decision = about("A `match` is with the first candidate. `review` is an abstention, never a weak match.")
    explanation: str = about("Why, in words.")
    settle: str = about("For a review, what would settle it.")
    missing: list[str] = about("For a review, the fields that the list has and the question lacks.")
    candidates: list[Candidate] = about("The best first.")
    question: Values = about("As it was understood, with personal data masked.")
    left_out: list[str] = about("The parts of the text that were not used.")
    notes: list[str]
    personal: list[PersonalData] = about("The personal data in the question, and the statutes that govern it.")
    retrieval: Retrieval = about("How the candidates were found, which is all that `no_match` speaks of.")
    decision_id: str
    receipt: dict[str, Any] = about("Of the first candidate. It is signed for an analyst.")


def _answer_of(request: Request, target: targets.Target, found: Found) -> Answer:
    from review.receipts import keys

    data, ids = found.as_data(), [each.key for each in found.candidates]
    subjects = {} if target.sweep else dict(Record.objects.filter(pk__in=ids).values_list("pk", "subject"))
    for each in data["candidates"]:
        each |= {"subject": subjects.get(each["key"]), "entity": each["key"] if target.sweep else None}
    if request.user.is_analyst:
        data["receipt"] = keys.signer().signed(found.receipt, by=request.user.username)
    return Answer(**data, explanation=found.reason)


@operation("GET /targets")
def list_targets(request: Request, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Target]:
    """Where Find can look: the entities of each kind, and each source's current list."""
    found, following = sliced(targets.targets(), cursor, limit)
    items = [Target(id=each.key, name=str(each), fields=[f.name for f in each.pack.given_fields]) for each in found]
    return Page[Target](items=items, next_cursor=following)


@operation("POST /find")
@sensitive_variables()
def find(request: Request, body: Question) -> Answer:
    """Is this one that we know? The answer is a decision with its evidence.

    The question is not stored. It is `not_ready` while a worker builds the target's index.
    """
    question = body.values if body.text is None else body.text
    if question is None or None not in (body.text, body.values):
        raise Refusal("invalid", "A question has either a text or values.")
    target = targets.target_of(body.target)
    return _answer_of(request, target, asking.find(request.user, target, question, explained=body.explained))
