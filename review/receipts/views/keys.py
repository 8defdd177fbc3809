"""The public keys, and their rotation."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.receipts.signatures import key_set
from review.receipts import keys


@login_not_required
@require_safe
@never_cache
def published(request: HttpRequest) -> HttpResponse:
    return JsonResponse(key_set(keys.public_keys()), json_dumps_params={"indent": 2})


def index(request: Request) -> HttpResponse:
    return render(request, "receipts/keys.html", {"keys": keys.signing_keys()})


@require_POST
@requires(Role.ADMIN)
def rotate(request: Request) -> HttpResponse:
    messages.success(request, f"The key {keys.rotate()} signs from now on. What was signed before still verifies.")
    return redirect("keys")


@requires(Role.ADMIN)
def revoke(request: Request, pk: int) -> HttpResponse:
    key = get_object_or_404(keys.signing_keys(), pk=pk)
    if request.method != "POST":
        return render(request, "receipts/revoke.html", {"key": key})
    keys.revoke(key.name)
    messages.success(request, f"The key {key} is revoked. Tell those who check your receipts to fetch the keys again.")
    return redirect("keys")
