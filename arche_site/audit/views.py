from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role, User
from arche_site.audit.models import Event

PAGE_SIZE = 50


class Filter(forms.Form):
    action = forms.CharField(required=False)
    person = forms.CharField(required=False)
    pk__lt = forms.IntegerField(required=False, min_value=1, max_value=2**62)


@requires(Role.ADMIN)
def audit_log(request: Request) -> HttpResponse:
    form = Filter({**request.GET.dict(), "pk__lt": request.GET.get("before")})
    form.full_clean()
    chosen = {name: value for name, value in form.cleaned_data.items() if value}
    found = list(Event.objects.filter(**chosen).order_by("-pk")[: PAGE_SIZE + 1])
    context = {
        "events": found[:PAGE_SIZE],
        "older": found[-2].pk if len(found) > PAGE_SIZE else None,
        "chosen": chosen,
        "actions": Event.objects.order_by("action").values_list("action", flat=True).distinct(),
        "people": User.objects.all(),
    }
    return render(request, "accounts/audit_log.html", context)
