"""A batch of reconciliation queries, answered by Find."""

import math
from contextlib import suppress
from typing import Annotated, Any

from django.views.decorators.debug import sensitive_variables
from pydantic import BaseModel, Field, TypeAdapter

from matching import display
from matching.find.answers import Answer, Candidate
from matching.find.finder import Finder
from matching.find.points import angle, first_point
from matching.find.understanding import Question
from matching.models import Record
from packs.errors import InputError
from packs.pack import Pack
from review.api.errors import Refusal
from review.api.refine.properties import AREA, POINT, askable
from review.api.refine.records import record_named
from review.api.refine.service import BATCH, Service
from review.find import asking

USUAL = 5
WORDS = {"match": "Match", "review": "Review", "no_match": "No match"}


class Named(BaseModel):
    id: str
    name: str = ""


Value = str | bool | int | float | Named | None


class Property(BaseModel):
    pid: str
    v: Value | list[Value]

    @property
    def texts(self) -> list[str]:
        values = (each.name or each.id if isinstance(each, Named) else each for each in _listed(self.v))
        whole = (int(each) if isinstance(each, float) and each.is_integer() else each for each in values)
        return [text for each in whole if each is not None and (text := str(each).strip())]


class Query(BaseModel):
    """A list has one type, so `type` and `type_strict` are of no use to it."""

    query: str = ""
    limit: Annotated[int, Field(ge=1)] = USUAL
    properties: list[Property] = []


BATCHES = TypeAdapter(dict[str, Query])


def _listed(value: Value | list[Value]) -> list[Value]:
    return value if isinstance(value, list) else [value]


def _given(query: Query, pack: Pack) -> dict[str, str]:
    """A person may type a property's name without choosing it from the suggestions."""
    known = {text.casefold(): name for name, label in askable(pack).items() for text in (label, name)}
    given = {}
    for each in query.properties:
        if (name := known.get(each.pid.strip().casefold())) is None:
            raise Refusal("invalid", f"There is no property {each.pid[:50]!r}. There are: {', '.join(askable(pack))}.")
        if each.texts:
            given[name] = "; ".join(each.texts) if name in (AREA, *pack.fields_of("names")) else each.texts[0]
    return given


def _point(given: dict[str, str], pack: Pack) -> dict[str, float | None]:
    """As in an upload, one that cannot be used is left out, and the rest of the row still counts."""
    halves = [angle(given.pop(name, ""), pack.field(name).kind) for name in pack.number_fields]
    point = first_point(given.pop(POINT))[0] if POINT in given else None
    return dict(zip(pack.number_fields, point or (() if None in halves else halves), strict=False))


def _finder(service: Service) -> Finder:
    """OpenRefine would record a refusal as no match, so a missing index is built here."""
    with suppress(asking.NotReady):
        return asking.finder_for(service.request.user, service.target)[0]
    return asking.finder_for(service.request.user, service.target, wait=True)[0]


def _question(query: Query, pack: Pack, finder: Finder) -> Question:
    if not (given := _given(query, pack)):
        return query.query
    values: dict[str, Any] = _point(given, pack)
    if area := given.pop(AREA, ""):
        with suppress(InputError):
            understood = finder.interpreter.understand(f"{query.query}, {area}").values
            values |= {name: understood[name] for name in pack.fields_of("area") if name in understood}
    return values | given | ({pack.label: query.query} if query.query.strip() else {})


def _candidate(service: Service, answer: Answer, candidate: Candidate, record: Record) -> dict[str, Any]:
    is_first = candidate is answer.candidates[0]
    said = f"{answer.reason} {answer.settle}" if is_first and answer.decision != "no_match" else ""
    about = display.summary(Record(values=candidate.values), service.target.pack)
    numbers = {term: value for term, value in candidate.evidence.items() if value is not None and math.isfinite(value)}
    features = {"probability": candidate.probability, "review": candidate.decision == "review", **numbers}
    return {
        "id": str(record.subject_id),
        "name": str(record),
        "description": f"{about and about + '. '}{WORDS[candidate.decision]}. {said}".strip(),
        "type": [service.type],
        "score": round(100 * candidate.probability, 2),
        "match": candidate is answer.match,
        "features": [{"id": name, "value": value} for name, value in features.items()],
    }


def _result(service: Service, query: Query, answer: Answer | InputError) -> dict[str, Any]:
    if isinstance(answer, InputError):
        return {"result": [], "error": str(answer)}
    candidates = answer.candidates[: query.limit]
    records = Record.objects.only("subject", "label", "row").in_bulk([each.key for each in candidates])
    found = [_candidate(service, answer, each, records[each.key]) for each in candidates]
    found.sort(key=lambda each: (not each["match"], -each["score"]))
    if not answer.match and (record := record_named(service.listed, query.query)):
        own = {"id": str(record.subject_id), "name": str(record), "type": [service.type], "score": 100, "match": False}
        found = [own, *(each for each in found if each["id"] != own["id"])][: query.limit]
    return {"result": found}


@sensitive_variables()
def answer_all(service: Service, batch: dict[str, Query]) -> dict[str, Any]:
    if len(batch) > BATCH:
        raise Refusal("too_large", f"A batch has at most {BATCH} queries.")
    finder = _finder(service)
    questions = [_question(query, service.target.pack, finder) for query in batch.values()]
    answers = asking.find_all(service.request.user, service.target, questions, explained=0)
    return {key: _result(service, batch[key], answer) for key, answer in zip(batch, answers, strict=True)}


def suggested(service: Service, prefix: str) -> list[int]:
    """The keys of the records that Find takes a text for, however it is spelt."""
    _finder(service)
    [answer] = asking.find_all(service.request.user, service.target, [prefix], explained=0)
    return [] if isinstance(answer, InputError) else [each.key for each in answer.candidates]
