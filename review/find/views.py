"""Questions are posted, so that they stay out of addresses, histories and access logs."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from arche_site.accounts.access import Request
from matching.work import steps
from packs.errors import InputError
from review.find import asking, indexes
from review.find.models import StoredIndex
from review.find.targets import Target, Unknown, target_of, targets
from review.find.tasks import STAGES

if TYPE_CHECKING:
    from matching.find.understanding import Question

FIELD = "field."
MOVED = "The answer has changed since it was shown. This is the new one."


def _question(request: Request) -> Question:
    fields = {name.removeprefix(FIELD): request.POST[name] for name in request.POST if name.startswith(FIELD)}
    return {name: str(value) for name, value in fields.items()} or request.POST.get("text", "")


def _inputs(request: Request, target: Target, values: Mapping[str, Any]) -> list[tuple[str, str, Any]]:
    """For each field that the lists or the question have: its name in the form, its label and its value."""
    offered = {target.pack.label, *(name for each in target.lists for name in each.fields), *values}
    offered -= {*target.pack.fields_of("dropped_point"), *(target.restricted * asking.hides_from(request.user))}
    return [(FIELD + f.name, f.label, values.get(f.name, "")) for f in target.pack.fields if f.name in offered]


def _building(work: StoredIndex | None) -> dict[str, Any]:
    return {"is_waiting": True, "work": work, "steps": steps(work, STAGES) if work else []}


def _answered(request: Request, target: Target) -> dict[str, Any]:
    from review.find.sheet import sheet

    question = _question(request)
    given = {} if isinstance(question, str) else question
    try:
        answer = asking.find(request.user, target, question)
    except asking.NotReady as waiting:
        return _building(waiting.work)
    except InputError as error:
        return {"error": error, "inputs": _inputs(request, target, given) if given else None}
    return sheet(answer, target) | {"inputs": _inputs(request, target, answer.understood)}


def _page(request: Request) -> dict[str, Any]:
    offered, key = targets(), request.POST.get("in") or request.GET.get("in")
    posted = [(name, request.POST[name]) for name in request.POST if name in ("in", "text") or name.startswith(FIELD)]
    context: dict[str, Any] = {"targets": offered, "text": request.POST.get("text", ""), "posted": posted}
    try:
        target = next((each for each in offered if each.key == key), None) or (target_of(key) if key else None)
    except Unknown as error:
        return context | {"error": error}
    if not (target := target or next(iter(offered), None)):
        return context
    context |= {"target": target, "targets": offered if target in offered else [*offered, target]}
    if request.method == "POST":
        return context | _answered(request, target)
    standing = indexes.request(target, asking.hides_from(request.user))
    if standing.usable and request.htmx:  # the page asks for this, so that the index is loaded while a person types
        with suppress(asking.NotReady):
            asking.finder_for(request.user, target)
    return context | ({} if standing.usable else _building(standing.pending))


@sensitive_post_parameters()
@cache_control(private=True)
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: Request) -> HttpResponse:
    return render(request, "find/page.html", _page(request))


@sensitive_post_parameters()
@require_POST
def receipt(request: Request) -> HttpResponse:
    """No question is stored, so it is asked again. For an analyst the receipt is signed."""
    from review.receipts import keys

    context = _page(request)
    if not (answer := context.get("answer")) or answer.decision_id != request.POST.get("decision_id"):
        return render(request, "find/page.html", context | ({"error": MOVED} if answer else {}))
    content = (
        keys.signer().signed(answer.receipt, by=request.user.username) if request.user.is_analyst else answer.receipt
    )
    disposition = f'attachment; filename="receipt-{answer.decision_id[:12]}.json"'
    text = json.dumps(content, ensure_ascii=False)
    return HttpResponse(f"{text}\n", content_type="application/json", headers={"Content-Disposition": disposition})
