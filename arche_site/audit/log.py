"""Writing to the audit log."""

from contextvars import ContextVar

from django.http import HttpRequest

from arche_site.accounts.models import User
from arche_site.audit.models import Event

LONGEST_DETAIL = 1_000

current_request: ContextVar[HttpRequest | None] = ContextVar("current_request", default=None)


def record(action: str, detail: object = "", by: User | None = None) -> None:
    """As in `record("Token created", token.name)`. The person is the request's, unless `by` names one.

    Call it in the transaction that makes the change. Give it no secret and no record's data.
    """
    request = current_request.get()
    person = by or (request.user if request and request.user.is_authenticated else None)
    Event.objects.create(
        person=person.get_username() if person else "",
        address=request.META.get("REMOTE_ADDR", "") if request else "",
        action=action,
        detail=str(detail).replace("\0", "")[:LONGEST_DETAIL],
    )
