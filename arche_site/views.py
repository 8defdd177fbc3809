"""How the site is doing, for a monitor and for whoever meets an error."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arche_site.logs import described, logger
from arche_site.models import Pulse
from matching.work import DATABASE_TROUBLE, is_disk_full, long_ago


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    try:
        state = {"database": True, "worker": Pulse.objects.filter(takes_long_work=True, at__gte=long_ago()).exists()}
    except DATABASE_TROUBLE:
        state = {"database": False, "worker": False}
    is_well = state["database"] if request.GET.get("only") == "database" else all(state.values())
    return JsonResponse(state, status=200 if is_well else 503)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, whose session and person are in the database."""
    error = sys.exception()
    logger.error("%s failed", described(request), exc_info=error)
    is_full = is_disk_full(error)
    if is_full or isinstance(error, DATABASE_TROUBLE):
        return HttpResponse(render_to_string("503.html", {"is_full": is_full}), status=503)
    return HttpResponse(render_to_string("500.html"), status=500)
