"""The JSON API, put together. Only the gateway and the reference import this."""

import json
import re
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from review.api.endpoints import (
    cases,
    compare,
    entities,
    exports,
    find,
    lexicons,
    lists,
    packs,
    pairs,
    receipts,
    reconciliations,
    uploads,
    verdicts,
    whoami,
)
from review.api.errors import Refusal
from review.api.reading import read_json
from review.api.schemas import Error

ROOT = f"{reverse('api')}v1/"
CAUSES_SHOWN = 10
TOPICS = (
    *(whoami, uploads, lists, reconciliations, pairs, cases, verdicts),
    *(entities, exports, find, compare, receipts, lexicons, packs),
)
ABOUT = (
    "Tells which records in lists are the same thing, and why. Every decision is `match`, `review` or `no_match`, and "
    "comes with its evidence. `review` is an abstention: the evidence does not settle the question, and `settle` says "
    "what would. Never take it for a match, whatever its probability. Each operation's `x-role` is the least role "
    "that its token needs."
)


class PlainJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        if not isinstance(body := read_json(request.body, "The body"), dict):
            raise Refusal("bad_request", "The body must be a JSON object.")
        return body


api = NinjaAPI(title="arche-site", version="1", description=ABOUT, parser=PlainJson(), docs_url=None, openapi_url=None)
for topic in TOPICS:
    api.add_router("", topic.operation.router)

urlpatterns = [path(ROOT.lstrip("/"), api.urls)]


def _hand_on(request: HttpRequest, error: Any) -> HttpResponse:
    """To the gateway, which words every error."""
    if isinstance(error, ValidationError):
        causes = {_name(cause["loc"]): f"{cause['msg']}." for cause in error.errors[:CAUSES_SHOWN]}
        raise Refusal.of_fields(causes)
    raise error.__cause__ if isinstance(error, HttpError) and error.__cause__ else error


def _name(location: tuple[str | int, ...]) -> str:
    """Without the part of the request, and the argument that takes a whole body."""
    return ".".join(map(str, location[2 if location[0] == "body" else 1 :]))[:100] or "body"


for kind in (Exception, *api._exception_handlers):
    api.add_exception_handler(kind, _hand_on)


@cache
def document() -> dict[str, Any]:
    schema = api.get_openapi_schema(path_prefix=ROOT)
    schema["components"]["schemas"]["Error"] = Error.model_json_schema()
    return dict(json.loads(re.sub(r"\b(?:Run)?Page_([A-Za-z]+)_", r"\1Page", json.dumps(schema))))
