from typing import Any, cast

from pydantic import BaseModel

from arche_site.accounts.access import Request
from packs.models import Lexicon, LexiconVersion
from packs.pack import USUAL, Pack
from review.api.endpoints.packs import pack_given
from review.api.errors import Refusal, require_valid
from review.api.operations import Operations
from review.api.schemas import Decision, Factor, Given, Id, Values, about
from review.lexicons.forms import RecordForm

operation = Operations("Compare")


class TwoRecords(Given):
    left: Values = about("By the pack's fields. For places: the name, the type, the areas and the point.")
    right: Values
    pack: str = about("The id of a pack.", USUAL)
    lexicon: Id | None = about("The standard one for the pack, unless given.", None)
    version: Id | None = about("Of the lexicon. Its newest, unless given.", None)


class Comparison(BaseModel):
    decision: Decision = about("`review` is an abstention, never a weak match.")
    explanation: str = about("Why, in words.")
    settle: str = about("For a review, what would settle it. Empty otherwise.")
    probability: float
    factors: list[Factor]
    lexicon: int
    version: int


def _values(given: Values, pack: Pack, side: str) -> dict[str, Any]:
    form = RecordForm({f"{side}-{name}": value for name, value in given.items()}, pack, side)
    if unknown := [name for name in given if name not in form.fields]:
        raise Refusal.of_fields({f"{side}.{unknown[0][:50]}": f"Two records are compared by {', '.join(form.fields)}."})
    require_valid(form, within=f"{side}.")
    return form.values()


def _version(body: TwoRecords, pack: Pack) -> LexiconVersion:
    lexicon = Lexicon.shipped(pack).pk if body.lexicon is None else body.lexicon
    versions = LexiconVersion.objects.filter(lexicon=lexicon, lexicon__pack=pack.name).order_by("number")
    if found := (versions if body.version is None else versions.filter(number=body.version)).last():
        return found
    raise Refusal.of_fields({"lexicon": f"The pack {pack.title} has no such lexicon, or that has no such version."})


@operation("POST /compare")
def compare_records(request: Request, body: TwoRecords) -> Comparison:
    """Decide two records on their own.

    Nothing is stored. With no lists around them there are no rivals, so a run may decide the same pair otherwise.
    """
    from matching.engine.vocabulary.trial import try_pair

    pack = pack_given(body.pack).content
    version = _version(body, pack)
    trial = try_pair(pack, version.content, _values(body.left, pack, "left"), _values(body.right, pack, "right"))
    return Comparison(
        decision=cast(Decision, trial.decision),
        explanation=trial.explanation.reason,
        settle=trial.explanation.settle,
        probability=trial.probability,
        factors=[Factor(**vars(line)) for line in trial.explanation.lines],
        lexicon=version.lexicon_id,
        version=version.number,
    )
