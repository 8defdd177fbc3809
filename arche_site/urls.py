from django.urls import include, path

urlpatterns = [
    path("", include("arche_site.accounts.urls")),
    path("", include("matching.urls")),
    path("", include("review.urls")),
]
