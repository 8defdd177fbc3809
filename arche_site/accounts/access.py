"""Who may open what. A page needs a signed-in person unless it says otherwise, and `requires` asks for more."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from arche_site.accounts.models import Role, User

View = Callable[..., HttpResponse]


class Request(HttpRequest):
    """A request as a view receives it from the middleware."""

    user: User
    htmx: HtmxDetails


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: Any, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        # Django would look the person up first, and the health check must answer without the database.
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, view_args, view_kwargs)
        return None

    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        if not request.htmx:
            return super().handle_no_permission(request, view_func)
        # htmx would follow a plain redirect and put the sign-in form inside the page.
        page = urlsplit(request.htmx.current_url_abs_path or "/").path
        return HttpResponseClientRedirect(redirect_to_login(page).url)


def requires(role: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, **arguments: Any) -> HttpResponse:
            if request.user.role < role:
                raise PermissionDenied(f"This needs the role of {role.label.lower()}. An admin can give it to you.")
            return view(request, **arguments)

        return guarded

    return decorate
