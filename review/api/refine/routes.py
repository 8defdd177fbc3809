"""The addresses of a reconciliation service. OpenRefine sends no header of ours, so each can also hold a token."""

import json
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import include, path
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csp import csp_override
from django.views.decorators.http import require_GET, require_http_methods
from pydantic import ValidationError

from arche_site.accounts.access import Request
from matching import display
from matching.masking import Mask
from matching.models import Record
from review.api.errors import Refusal
from review.api.reading import read_json
from review.api.refine import properties, queries, records
from review.api.refine.service import Service, header_secret, manifest, offered, open_manifest, service_of
from review.lookup import number

SUGGESTED, LONGEST_PREFIX, MOST_WORDS = 10, 200, 8


def _answer(request: Request, data: dict[str, Any]) -> HttpResponse:
    """OpenRefine asks for some things only as JSONP."""
    if (callback := request.GET.get("callback")) is None:
        return JsonResponse(data)
    if not re.fullmatch(r"[A-Za-z_$][\w$.]{0,99}", callback, re.ASCII):
        raise Refusal.of_fields({"callback": "It must be the name of a function."})
    return HttpResponse(f"/**/{callback}({json.dumps(data)})", "text/javascript; charset=utf-8")


def _parsed[Parsed](text: str, name: str, validate: Callable[[Any], Parsed]) -> Parsed:
    try:
        return validate(read_json(text, f"“{name}”"))
    except ValidationError as error:
        cause = error.errors()[0]
        raise Refusal.of_fields({".".join(map(str, [name, *cause["loc"]]))[:100]: f"{cause['msg']}."}) from None


@require_http_methods(["GET", "POST"])
def root(request: Request, **address: Any) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    asks = not {"queries", "extend"}.isdisjoint(data)
    if request.method == "GET" and not (asks or address.get("token") or header_secret(request)):
        return _answer(request, open_manifest(request) | offered(request.build_absolute_uri(request.path.rstrip("/"))))
    service = service_of(request, **address)
    if "queries" in data:
        batch = _parsed(str(data["queries"]), "queries", queries.BATCHES.validate_python)
        return _answer(request, queries.answer_all(service, batch))
    if "extend" in data:
        asked = _parsed(str(data["extend"]), "extend", properties.Extension.model_validate)
        return _answer(request, properties.extend(service, asked))
    if request.method == "POST":
        raise Refusal("bad_request", "Send a form with the field “queries” or “extend”.")
    return _answer(request, manifest(service))


def _typed(request: Request) -> tuple[str, int]:
    """The prefix, and how many suggestions to skip."""
    return request.GET.get("prefix", "").strip()[:LONGEST_PREFIX], min(number(request.GET.get("cursor")) or 0, 1_000)


def _suggestions(service: Service, prefix: str, skipped: int) -> list[Record]:
    listed = service.listed.records()
    named = listed.only("pk")
    for word in prefix.split()[:MOST_WORDS]:
        named = named.filter(label__icontains=word)
    keys = [record.pk for record in filter(None, [records.record_named(service.listed, prefix)])]
    keys += (named | listed.filter(key=prefix)).values_list("pk", flat=True)[: skipped + SUGGESTED]
    keys = list(dict.fromkeys(keys or queries.suggested(service, prefix)))[skipped : skipped + SUGGESTED]
    found = Record.objects.in_bulk(keys)
    return [found[key] for key in keys]


@require_GET
def suggest_entity(request: Request, **address: Any) -> HttpResponse:
    service, (prefix, skipped) = service_of(request, **address), _typed(request)
    found, pack = _suggestions(service, prefix, skipped) if prefix else [], service.listed.read_with
    Mask.of(request.user).hide(found)
    result = [
        {"id": str(each.subject_id), "name": str(each), "description": display.summary(each, pack) or each.key}
        for each in found
    ]
    return _answer(request, {"result": result})


@require_GET
def suggest_property(request: Request, **address: Any) -> HttpResponse:
    """One service has to suggest both those that a query can give and those that can be fetched."""
    service, (prefix, skipped) = service_of(request, **address), _typed(request)
    askable, mapping = properties.askable(service.target.pack), service.listed.mapping
    result = []
    for name, label in (properties.fetchable(service) | askable).items():
        column = f"The list's column “{mapping[name]}”" if name in mapping else ""
        if prefix.casefold() in f"{name} {label} {mapping.get(name, '')}".casefold():
            result.append({"id": name, "name": label, "description": column if name in askable else "Only to fetch"})
    result.sort(key=lambda each: each["id"] not in askable)
    return _answer(request, {"result": result[skipped:]})


@require_GET
def propose(request: Request, **address: Any) -> HttpResponse:
    service, limit = service_of(request, **address), number(request.GET.get("limit"))
    found = [{"id": name, "name": label} for name, label in properties.fetchable(service).items()][:limit]
    return _answer(request, {"type": request.GET.get("type", service.type["id"]), "properties": found})


@require_GET
@xframe_options_exempt
@csp_override(settings.SECURE_CSP | {"frame-ancestors": ["*"]})
def preview(request: Request, **address: Any) -> HttpResponse:
    service = service_of(request, **address)
    if (record := records.record_named(service.listed, request.GET.get("id", ""))) is None:
        raise Http404("The list has no such record.")
    return render(request, "api/preview.html", records.card(record, request.user))


of_a_service = [
    path("", root),
    path("/suggest/entity", suggest_entity),
    path("/suggest/property", suggest_property),
    path("/properties", propose),
    path("/preview", preview),
]

urlpatterns = [
    path(f"api/reconcile/{token}{kind}/<id:pk>", include(of_a_service), {"kind": kind})
    for token in ("", "<token>/")
    for kind in ("sources", "lists")
]
