"""The log says what failed or was slow. It holds no token, query string or record's data."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from traceback import format_tb
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

type Handler = Callable[[HttpRequest], HttpResponse]

SLOW_SECONDS = 1.0

# These speak of the machine or the code. The message of any other may quote a record.
QUOTED = (OSError, MemoryError, OperationalError, InterfaceError, ImportError, NameError, AttributeError, TypeError)

logger = logging.getLogger("arche_site.requests")


class Formatter(logging.Formatter):
    def formatException(self, info: Any) -> str:
        return "\nwhich led to\n".join(reversed(list(_chain(info[1]))))


def _chain(error: BaseException | None) -> Iterator[str]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        message = ": " + str(error).partition("\n")[0] if isinstance(error, QUOTED) else ""
        yield "".join([*format_tb(error.__traceback__), type(error).__qualname__, message])
        error = error.__cause__ or error.__context__


def route_of(request: HttpRequest) -> str:
    """With the ids filled in. Any other part of an address may be a token."""
    if (match := request.resolver_match) is None:
        return "(no route)"
    return "/" + re.sub(r"<(?:id|int):(\w+)>", lambda part: str(match.kwargs.get(part[1], part[0])), match.route)


def described(request: HttpRequest) -> str:
    return f"{(request.method or '')[:7]} {route_of(request)}"


def failed_and_slow(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - start
        if response.status_code >= 400 or seconds >= SLOW_SECONDS:
            address = request.META.get("REMOTE_ADDR")
            logger.warning(
                "%s from %s: %d in %.0f ms", described(request), address, response.status_code, seconds * 1e3
            )
        return response

    return middleware
