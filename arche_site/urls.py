from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from arche_site.audit.views import audit_log
from arche_site.views import health, server_error


class IdConverter(IntConverter):
    """A number that the database can hold."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

handler500 = server_error

urlpatterns = [
    path("health/", health, name="health"),
    path("", include("arche_site.accounts.urls")),
    path("audit-log/", audit_log, name="audit-log"),
    path("", include("matching.urls")),
    path("", include("review.urls")),
    path("", include("review.lexicons.urls")),
    path("", include("review.scorers.urls")),
    path("", include("review.receipts.urls")),
    path("", include("review.find.urls")),
    path("", include("review.api.urls")),
]
