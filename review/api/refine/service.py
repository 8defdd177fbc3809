"""A stored list as a service of the Reconciliation API 0.2: who may ask it, and what it says of itself."""

from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from arche_site.accounts.access import Request
from matching.models import RecordList, Status
from review.api.errors import Refusal
from review.api.reading import bearer, sign_in
from review.find.targets import Target

BATCH = 50
KEY_HEADER = "X-API-Key"
PREVIEW = {"width": 430, "height": 230}


@dataclass(frozen=True)
class Service:
    request: Request
    listed: RecordList
    name: str
    url: str
    has_token: bool  # in its address

    @cached_property
    def target(self) -> Target:
        return Target([self.listed])

    @property
    def type(self) -> dict[str, str]:
        pack = self.listed.source.pack
        return {"id": pack.name, "name": pack.noun.capitalize()}


def header_secret(request: HttpRequest) -> str:
    return request.headers.get(KEY_HEADER, "").strip() or bearer(request)


def service_of(request: Request, kind: str, pk: int, token: str = "") -> Service:
    """Of a source's newest list, or of one list."""
    if not sign_in(request, token or header_secret(request)).for_openrefine and token:
        raise Refusal("unauthenticated", "Only a token for OpenRefine may stand in an address. Revoke this one.")
    lists = RecordList.objects.filter(source__is_deleted=False).select_related("source__own_pack", "pack_version")
    listed = get_object_or_404(
        lists.current().filter(source=pk) if kind == "sources" else lists.filter(pk=pk, status=Status.DONE)
    )
    name = listed.source.name if kind == "sources" else f"{listed.source}, {listed}"
    path = reverse("reconciliation-services") + "/".join(filter(None, [token, kind, str(pk)]))
    return Service(request, listed, name, request.build_absolute_uri(path), bool(token))


def open_manifest(request: HttpRequest) -> dict[str, Any]:
    """What anyone may learn, which is how to sign in, and not even whether the list exists."""
    records = request.build_absolute_uri(reverse("record", args=[0])).removesuffix("0/")
    return {
        "versions": ["0.2"],
        "name": "arche-site",
        "serviceVersion": version("arche-site"),
        "identifierSpace": records,
        "schemaSpace": request.build_absolute_uri(reverse("packs")),
        "documentation": request.build_absolute_uri(reverse("api-reference")),
        "view": {"url": records + "{{id}}/"},  # without a token: it ends up in links and exports
        "batchSize": BATCH,
        "authentication": {"type": "apiKey", "name": KEY_HEADER, "in": "header"},
    }


def offered(url: str) -> dict[str, Any]:
    def at(path: str) -> dict[str, str]:
        return {"service_url": url, "service_path": path}

    return {
        "suggest": {"entity": at("/suggest/entity"), "property": at("/suggest/property")},
        "extend": {"propose_properties": at("/properties"), "property_settings": []},
    }


def manifest(service: Service) -> dict[str, Any]:
    found = open_manifest(service.request) | offered(service.url)
    found |= {"name": f"{service.name} (arche-site)", "defaultTypes": [service.type]}
    if service.has_token:  # a frame can send no header
        del found["authentication"]
        found["preview"] = {"url": service.url + "/preview?id={{id}}", **PREVIEW}
    return found
