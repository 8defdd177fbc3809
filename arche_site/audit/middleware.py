"""Telling the audit log whose request it is, and logging every file that leaves."""

from email.message import Message

from django.http import HttpRequest, HttpResponse

from arche_site.audit.log import current_request, record
from arche_site.logs import Handler, route_of


def audited(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        token = current_request.set(request)
        try:
            response = get_response(request)
            headers = Message()
            headers["Content-Disposition"] = response.get("Content-Disposition", "")
            if headers.get_content_disposition() == "attachment":
                record("File downloaded", f"{headers.get_filename()}, from {route_of(request)}")
            return response
        finally:
            current_request.reset(token)

    return middleware
