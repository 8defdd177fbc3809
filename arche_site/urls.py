from django.urls import include, path, register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number that the database can hold."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("arche_site.accounts.urls")),
    path("", include("matching.urls")),
    path("", include("review.urls")),
    path("", include("review.lexicons.urls")),
    path("", include("review.scorers.urls")),
    path("", include("review.receipts.urls")),
    path("", include("review.find.urls")),
    path("", include("review.api.urls")),
]
