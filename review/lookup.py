"""What the pages and the endpoints of a reconciliation have in common."""

import re
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from arche_site.accounts.access import Request, View
from matching.models import Run
from review import restrictions
from review.models import Round


def current_round(pk: int) -> Round:
    """A reconciliation's finished run, with all that its pages need. Before the first there are no such pages."""
    # In two queries, as PostgreSQL takes 9 ms to plan the joins of one.
    rounds = Round.objects.select_related("reconciliation__left_source", "reconciliation__right_source")
    round = get_object_or_404(rounds, current_of=pk)
    pins = "pack_version", "lexicon_version__lexicon", "left_list", "right_list"
    round.run = Run.objects.defer("verdicts").select_related(*pins).get(pk=round.pk)
    for listed, source in zip(round.run.lists, round.reconciliation.sources, strict=True):
        listed.source = source
    return round


def screened(view: View) -> View:
    """For a page that searches, maps or filters cases: a viewer waits until they have no restricted value."""

    @wraps(view)
    def guarded(request: Request, **arguments: Any) -> HttpResponse:
        if not request.user.is_analyst and restrictions.is_pending():
            return render(request, "review/screening.html", status=503)
        return view(request, **arguments)

    return guarded


def section(round: Round, tab: str, **context: Any) -> dict[str, Any]:
    """The context of a page under a reconciliation's tabs."""
    return {"round": round, "reconciliation": round.reconciliation, "tab": tab, **context}


def complain(request: HttpRequest, form: Form) -> None:
    """For a form that has no page of its own to show its errors on."""
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))


def number(text: str | None) -> int | None:
    """An id from a form or an address, if it is one that the database can hold."""
    return int(text) if text and re.fullmatch("[0-9]{1,18}", text) else None
