"""Whatever goes wrong, as JSON that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import BadRequest, PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.forms import BaseForm
from django.http import Http404, HttpRequest, JsonResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError

from arche_site.views import server_error
from packs.errors import InputError
from review.find.asking import NotReady
from review.find.targets import Unknown

RETRY_SECONDS = 1
STATUSES = {
    "bad_request": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "newer_run": 409,
    "would_replace": 409,
    "not_ready": 409,
    "too_large": 413,
    "invalid": 422,
    "server_error": 500,
    "unavailable": 503,
}
HEADERS = {"unauthenticated": {"WWW-Authenticate": "Bearer"}, "not_ready": {"Retry-After": str(RETRY_SECONDS)}}


class Refusal(Exception):
    def __init__(self, code: str, message: str, fields: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.code, self.fields = code, fields or {}

    @classmethod
    def of_fields(cls, fields: dict[str, str]) -> Refusal:
        message = " ".join(f"{name}: {cause}" if name else cause for name, cause in fields.items())
        return cls("invalid", message, {name: cause for name, cause in fields.items() if name})

    def response(self) -> JsonResponse:
        body = {"error": self.code, "message": str(self), "fields": self.fields}
        return JsonResponse(body, status=STATUSES[self.code], headers=HEADERS.get(self.code))


def require_valid(*forms: BaseForm, within: str = "") -> None:
    causes = {
        "" if name == "__all__" else within + name: " ".join(map(str, errors))
        for form in forms
        for name, errors in form.errors.items()
    }
    if causes:
        raise Refusal.of_fields(causes)


@contextmanager
def conflicts() -> Iterator[None]:
    """Around a step that sound input can fail, because of how things stand."""
    try:
        yield
    except InputError as error:
        raise Refusal("conflict", str(error)) from None


def refusal_of(request: HttpRequest, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case NotReady():
            return Refusal("conflict" if error.has_failed else "not_ready", str(error))
        case Http404() | Unknown():
            return Refusal("not_found", str(error) or "Nothing has this id.")
        case InputError():
            return Refusal("invalid", str(error))
        case PermissionDenied():
            return Refusal("forbidden", str(error))
        case RequestDataTooBig():
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return Refusal("too_large", f"The body is larger than the limit of {most:,} bytes. Only a file may be.")
        case BadRequest() | SuspiciousOperation() | MultiPartParserError() | UnreadablePostError():
            return Refusal("bad_request", f"The request cannot be read: {error}")
    if server_error(request).status_code == 503:
        return Refusal("unavailable", "The server cannot reach its database, or its disk is full. Try again later.")
    return Refusal("server_error", "Something went wrong on the server. Its log has the details.")
