"""Who is asking, and what they sent."""

import json
import math
import re
from typing import Any

from django.http import HttpRequest

from review.api.errors import Refusal
from review.api.models import Token

DEEPEST = 20
NOT_TEXT = re.compile("[\0\ud800-\udfff]")
NO_TOKEN = "Send a token in the header “Authorization: Bearer …”. Make one at /api/tokens/, and see /api/docs/."


def bearer(request: HttpRequest) -> str:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def sign_in(request: HttpRequest, secret: str) -> Token:
    """Whoever the session's cookie names is forgotten."""
    if not secret:
        raise Refusal("unauthenticated", NO_TOKEN)
    if (token := Token.presented(secret)) is None:
        raise Refusal("unauthenticated", "This token is unknown, or has been revoked.")
    request.user = token.acting
    return token


def check_plain(value: Any, depth: int = 0) -> None:
    """Refuse what JSON or an address can carry, and a database cannot hold."""
    if depth > DEEPEST:
        raise Refusal("bad_request", f"The JSON is nested more deeply than the limit of {DEEPEST} levels.")
    if isinstance(value, str) and NOT_TEXT.search(value):
        raise Refusal("bad_request", "A text holds a NUL, or half of a surrogate pair.")
    if isinstance(value, int | float) and not (abs(value) < 1e300 and math.isfinite(value)):
        raise Refusal("bad_request", "A number is far too large, or is no number.")
    for part in [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else ():
        check_plain(part, depth + 1)


def read_json(text: str | bytes, what: str) -> Any:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal("bad_request", f"{what} is not JSON: {error}.") from None
    except UnicodeError:
        raise Refusal("bad_request", f"{what} is not text in UTF-8.") from None
    except ValueError, RecursionError:
        raise Refusal("bad_request", f"{what} is nested too deeply, or has a number that is far too long.") from None
    check_plain(value)
    return value


def require_known(request: HttpRequest, names: list[str]) -> None:
    """Of a form's fields. One that was ignored could leave a column unrestricted, or a key trusted."""
    if unknown := {*request.POST, *request.FILES}.difference(names):
        raise Refusal.of_fields({min(unknown)[:50]: f"This form takes only {', '.join(names)}."})
