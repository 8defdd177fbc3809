"""The OpenAPI document, and a page made from it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

Schema = dict[str, Any]


@dataclass(frozen=True)
class Member:
    name: str
    kind: str
    link: str  # the schema that it is made of, if it has a name
    is_required: bool
    about: str


def _kind(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if options := schema.get("anyOf") or schema.get("allOf"):
        return " or ".join(map(_kind, options))
    if "enum" in schema:
        return " | ".join(value or '""' for value in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {_kind(schema['items'])}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"object of {_kind(values)}"
    return "file" if schema.get("format") == "binary" else str(schema.get("format") or schema.get("type", "any"))


def _link(schema: Schema) -> str:
    parts = [*schema.get("anyOf", ()), *schema.get("allOf", ()), *filter(None, [schema.get("items")])]
    return _kind(schema) if "$ref" in schema else next(filter(None, map(_link, parts)), "")


def _with_code(text: str) -> str:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))


def _member(name: str, schema: Schema, is_required: bool = False) -> Member:
    has_default = schema.get("default") not in (None, "", [], {})
    usual = f" Unless given, `{json.dumps(schema['default'])}`." if has_default else ""
    return Member(name, _kind(schema), _link(schema), is_required, _with_code(schema.get("description", "") + usual))


def _members(schema: Schema) -> list[Member]:
    return [_member(name, each, name in schema.get("required", ())) for name, each in schema["properties"].items()]


def _operations(document: Schema) -> Iterator[Schema]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            query = [each for each in operation["parameters"] if each["in"] == "query"]
            takes = [_member(each["name"], each["schema"], each["required"]) for each in query]
            for content in operation.get("requestBody", {}).get("content", {}).values():
                takes += _members(document["components"]["schemas"].get(_link(content["schema"]), content["schema"]))
            gives = [
                _member(status, next(iter(response["content"].values()))["schema"])
                for status, response in operation["responses"].items()
                if status.isdigit()
            ]
            shown = {
                "role": operation["x-role"],
                "topic": operation["tags"][0],
                "about": _with_code(operation["description"]),
            }
            yield operation | shown | {"method": method.upper(), "path": path, "takes": takes, "gives": gives}


@cache
def _reference() -> dict[str, Any]:
    from review.api.routes import document

    schemas = sorted(document()["components"]["schemas"].items())
    return {
        "about": _with_code(document()["info"]["description"]),
        "operations": list(_operations(document())),
        "schemas": [(name, _members(schema)) for name, schema in schemas],
    }


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", _reference())


@login_not_required
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    """It says nothing of this installation, so it needs no token."""
    from review.api.routes import document

    return JsonResponse(document())
