from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.forms import AccessForm, FirstAdminForm, NewPersonForm
from arche_site.accounts.models import Role, SetupLink, User, password_link_given

BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True
    extra_context = {"has_people": User.objects.exists}


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], PasswordChangeView):
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."


@login_not_required
def first_admin(request: Request, token: str) -> HttpResponse:
    link = SetupLink.matching(token)
    if not link.exists():
        return render(request, "accounts/dead_link.html", status=404)
    form = FirstAdminForm(request.POST or None, instance=User(role=Role.ADMIN))
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    with transaction.atomic():
        used, _ = link.delete()
        if used:
            login(request, form.save(), BACKEND)
    return redirect("home")


@requires(Role.ADMIN)
def people(request: Request) -> HttpResponse:
    form = NewPersonForm(request.POST or None)
    if form.is_valid():
        form.instance.set_unusable_password()
        return _show_link(request, form.save())
    return render(request, "accounts/people.html", {"form": form, "people": User.objects.all(), "roles": Role.choices})


@require_POST
@requires(Role.ADMIN)
def change_access(request: Request, pk: int) -> HttpResponse:
    with transaction.atomic():
        # Locked, so that two admins cannot demote each other at the same moment.
        admins = list(User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True))
        person = get_object_or_404(User, pk=pk)
        form = AccessForm(request.POST, instance=person)
        able = [admin for admin in admins if admin.has_usable_password()]
        if not form.is_valid():
            messages.error(request, "Choose one of the three roles.")
        elif able == [person] and not (person.is_admin and person.is_active):
            messages.error(request, f"{person} is the last admin who can sign in. Make someone else an admin first.")
        else:
            form.save()
            messages.success(request, f"Saved the access of {person}.")
    return redirect("home" if person == request.user and not person.is_admin else "people")


@require_POST
@requires(Role.ADMIN)
def password_link(request: Request, pk: int) -> HttpResponse:
    return _show_link(request, get_object_or_404(User, pk=pk, is_active=True))


def _show_link(request: Request, person: User) -> HttpResponse:
    password_link_given.send(User, person=person)
    arguments = [urlsafe_base64_encode(str(person.pk).encode()), default_token_generator.make_token(person)]
    link = request.build_absolute_uri(settings.ARCHE_URL + reverse("set-password", args=arguments))
    return render(request, "accounts/password_link.html", {"person": person, "link": link})
