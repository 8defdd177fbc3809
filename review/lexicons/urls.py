from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("lexicons/", RedirectView.as_view(pattern_name="home"), name="lexicons")]
