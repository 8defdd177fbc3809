"""Declaring an operation: its function's name is its id, and its role is checked before its input is read."""

import inspect
import re
from collections.abc import Callable
from typing import Any, cast, get_type_hints

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.security import HttpBearer

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.models import UNFINISHED
from review.api.errors import Refusal
from review.lookup import current_round
from review.models import Reconciliation, Round

_ERROR = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}}
ERRORS = {"4XX": {"description": "Refused", **_ERROR}, "5XX": {"description": "The server's fault", **_ERROR}}


class Token(HttpBearer):
    """The gateway has signed its owner in."""

    def __init__(self, role: Role, parameters: list[str]) -> None:
        super().__init__()
        self.role, self.parameters = role, parameters

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        requires(self.role)(cast(Any, lambda _: None))(cast(Request, request))
        for name, values in request.GET.lists():
            if name not in self.parameters:  # a misspelt filter would silently give too much
                raise Refusal.of_fields(
                    {name[:50]: f"No such parameter. There are: {', '.join(self.parameters) or 'none'}."}
                )
            if len(values) > 1:
                raise Refusal.of_fields({name: "Give it only once."})
        return True


class Operations:
    def __init__(self, topic: str) -> None:
        self.router = Router(tags=[topic])

    def __call__[View: Callable[..., Any]](
        self, route: str, role: Role = Role.VIEWER, **options: Any
    ) -> Callable[[View], View]:
        """`route` is as in "GET /lists/{id:list_id}". The response is the function's return type, unless given."""
        method, path = route.split()

        def declare(view: View) -> View:
            taken = inspect.signature(view).parameters
            parameters = [name for name in list(taken)[1:] if method == "GET" and not re.search(f"[{{:]{name}}}", path)]
            description = " ".join((view.__doc__ or "").split())
            responses = ERRORS | options.pop("described", {})
            self.router.api_operation(
                [method],
                path,
                auth=Token(role, parameters),
                operation_id=view.__name__,
                summary=view.__name__.replace("_", " ").capitalize(),
                description=description,
                openapi_extra={"x-role": role.label.lower(), "responses": responses},
                **{"response": get_type_hints(view)["return"]} | options,
            )(view)
            return view

        return declare


def finished_round(reconciliation_id: int) -> Round:
    try:
        return current_round(reconciliation_id)
    except Http404:
        reconciliation = get_object_or_404(Reconciliation.objects.standing(), pk=reconciliation_id)
    if reconciliation.current_id or reconciliation.rounds.filter(run__status__in=UNFINISHED).exists():
        raise Refusal("not_ready", "The first run of this reconciliation is under way.")
    raise Refusal("conflict", "No run of this reconciliation has finished. Start one.")
