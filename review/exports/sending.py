"""A finished export's file, for a person who may have it."""

from django.core.exceptions import PermissionDenied
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from arche_site.accounts.models import User
from matching.downloads import unpacked
from review.exports.catalogue import FORMATS
from review.models import Export


def file_of(export: Export, user: User) -> StreamingHttpResponse:
    if export.for_admins and not user.is_admin:
        raise PermissionDenied("This file may hold restricted values, so only an admin can download it.")
    headers = {"Content-Disposition": content_disposition_header(True, export.filename), "Content-Length": export.size}
    return StreamingHttpResponse(unpacked(export.data), FORMATS[export.format].content_type, headers=headers)
