from django.urls import path, re_path

from review.api import gateway, reference, tokens
from review.api.refine import records

urlpatterns = [
    path("api/tokens/", tokens.index, name="tokens"),
    path("api/tokens/<id:pk>/revoke/", tokens.revoke, name="revoke-token"),
    path("api/docs/", reference.page, name="api-reference"),
    path("api/openapi.json", reference.openapi, name="openapi"),
    path("api/records/<id:subject>/", records.page, name="record"),
    re_path("^api/reconcile/", gateway.reconcile, name="reconciliation-services"),
    re_path("^api/", gateway.api, name="api"),
]
