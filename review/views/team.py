"""Assigning areas to people."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from arche_site.formatting import counted
from matching import display
from review import team
from review.areas import level
from review.dashboard import Bar
from review.inputs import AssignForm
from review.lookup import complain, current_round, section
from review.models import Side
from review.selection import Selection


def areas(request: Request, pk: int) -> HttpResponse:
    round = current_round(pk)
    shown = level(round, Side.LEFT, Selection.read(request.GET).area)
    page, window = display.page_of(request, shown.size)
    context = {
        "level": shown,
        "page": page,
        "rows": [(area, Bar.of(area)) for area in shown.parts[window]],
        "analysts": team.analysts(),
        "workloads": [Bar(name, name, counts) for name, counts in team.workloads(round)],
    }
    return render(request, "review/team.html", section(round, "team", **context))


@require_POST
@requires(Role.ANALYST)
def assign(request: Request, pk: int) -> HttpResponse:
    round = current_round(pk)
    form = AssignForm(request.POST, round)
    if form.is_valid():
        paths, assignee = form.cleaned_data["paths"], form.cleaned_data["assignee"]
        team.assign(round, paths, assignee)
        done = f"Assigned to {assignee}" if assignee else "Assignment removed"
        messages.success(request, f"{done}: {counted(len(paths), 'area')}.")
    complain(request, form)
    return redirect(reverse("team", args=[pk], query=request.GET))
