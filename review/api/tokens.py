"""The page on which people make and revoke tokens."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request
from arche_site.accounts.models import Role, User
from matching.models import RecordList
from review.api.models import Token

OPENREFINE = "openrefine"
MAY = {Role.VIEWER: "read and export", Role.ANALYST: "also run and give verdicts", Role.ADMIN: "also upload lists"}


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="What will use it, so that you know later which to revoke.")
    role = forms.ChoiceField(label="What it may do", help_text="Give it no more than it needs.")

    def __init__(self, data: Any, owner: User) -> None:
        super().__init__(data)
        self.owner = owner
        roles = [(role.value, f"{role.label}: {MAY[role]}") for role in Role if role <= owner.role]
        self.fields["role"].choices = [*roles, (OPENREFINE, "OpenRefine only: match against lists")]  # type: ignore[attr-defined]

    @property
    def for_openrefine(self) -> bool:
        return bool(self.cleaned_data["role"] == OPENREFINE)

    def save(self) -> str:
        role = Role.VIEWER if self.for_openrefine else int(self.cleaned_data["role"])
        return Token.issue(self.owner, self.cleaned_data["name"], role, for_openrefine=self.for_openrefine)


def _in_the_hands_of(user: User) -> QuerySet[Token]:
    tokens = Token.objects.all() if user.is_admin else user.tokens.all()
    return tokens.select_related("owner").order_by("owner__username", "-pk")


@never_cache
def index(request: Request) -> HttpResponse:
    form = TokenForm(request.POST or None, request.user)
    if not form.is_valid():
        return render(request, "api/tokens.html", {"form": form, "tokens": _in_the_hands_of(request.user)})
    context = {
        "secret": form.save(),
        "form": form,
        "api": request.build_absolute_uri(reverse("api")),
        "lists": RecordList.objects.current().select_related("source").order_by("source__name"),
    }
    return render(request, "api/new_token.html", context)


@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    token = get_object_or_404(_in_the_hands_of(request.user), pk=pk)
    token.revoke()
    messages.success(request, f"The token “{token.name}” is revoked.")
    return redirect("tokens")
