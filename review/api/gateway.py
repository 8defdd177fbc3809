"""The way in. The routes behind it, with ninja and pydantic, are loaded by the first request that needs them."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.urls import Resolver404, resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from review.api.errors import Refusal, refusal_of
from review.api.reading import bearer, check_plain, sign_in

# Any site may ask, as no cookie counts. The address may hold a token, which must not travel on from there.
ACROSS_SITES = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, X-API-Key, X-Requested-With",
    "Referrer-Policy": "no-referrer",
}


def _dispatch(request: HttpRequest, routes: str) -> HttpResponseBase:
    try:
        match = request.resolver_match = resolve(request.path_info.removesuffix("/"), routes)
    except Resolver404:
        raise Refusal("not_found", "Nothing has this address. /api/docs/ lists those that there are.") from None
    check_plain(dict(request.GET.lists()))
    response: HttpResponseBase = match.func(request, **match.kwargs)
    if isinstance(response, HttpResponseNotAllowed):
        allowed = response["Allow"]
        response = Refusal("method_not_allowed", f"This address takes only {allowed}.").response()
        response["Allow"] = allowed
    return response


@login_not_required
@csrf_exempt
@never_cache
def api(request: HttpRequest) -> HttpResponseBase:
    try:
        if sign_in(request, bearer(request)).for_openrefine:
            raise Refusal("forbidden", "This token is for OpenRefine, and opens only what is under /api/reconcile/.")
        return _dispatch(request, "review.api.routes")
    except Exception as error:
        return refusal_of(request, error).response()


@login_not_required
@csrf_exempt
@never_cache
def reconcile(request: HttpRequest) -> HttpResponseBase:
    try:
        is_preflight = request.method == "OPTIONS"
        response = HttpResponse(status=204) if is_preflight else _dispatch(request, "review.api.refine.routes")
    except Exception as error:
        response = refusal_of(request, error).response()
    for name, value in ACROSS_SITES.items():
        response[name] = value
    return response
