"""The lexicons, and the history of each."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.display import page_of
from packs import versions
from packs.changes import changes_between, unified_diff
from packs.errors import InputError
from packs.models import Lexicon, LexiconVersion
from packs.pack import load_pack, pack_names
from review.lexicons import listing
from review.lexicons.forms import ForkForm
from review.lexicons.lookup import lexicon_page, number_in, own_draft, paged, version_of
from review.lexicons.models import Edit
from review.models import Reconciliation


def index(request: Request) -> HttpResponse:
    for name in pack_names():
        Lexicon.shipped(load_pack(name))
    users = dict(Reconciliation.objects.order_by().values_list("lexicon").annotate(Count("pk")))
    edits = dict(Edit.objects.filter(author=request.user).values_list("lexicon").annotate(Count("pk")))
    rows = [
        (lexicon, lexicon.newest(), users.get(lexicon.pk, 0), edits.get(lexicon.pk, 0))
        for lexicon in Lexicon.objects.order_by("pk")
    ]
    return render(request, "lexicons/index.html", {"rows": rows})


def history(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    page, rows = page_of(request, draft.newest.number)
    found = draft.lexicon.versions.select_related("author").defer("text", "base", "inherited").order_by("-number")
    context = {"page": page, "versions": found[rows], "numbers": range(draft.newest.number, 0, -1)}
    return lexicon_page(request, "history", draft, context)


def _diff(request: Request, name: str, old: LexiconVersion | None, new: LexiconVersion) -> HttpResponse:
    draft = own_draft(request, new.lexicon_id)
    context: dict[str, Any] = {"tab": "history", "old": old, "new": new, "numbers": range(draft.newest.number, 0, -1)}
    context["behind"] = listing.behind(new) if new == draft.newest else []
    if old:
        context |= paged(request, changes_between(old.content, new.content))
        context["unified"] = unified_diff(old.text, new.text, f"version {old.number}", f"version {new.number}")
    return lexicon_page(request, name, draft, context)


def show(request: Request, pk: int, number: int) -> HttpResponse:
    version = version_of(pk, number)
    return _diff(request, "version", version_of(pk, number - 1) if number > 1 else None, version)


def diff(request: Request, pk: int) -> HttpResponse:
    old, new = (version_of(pk, number_in(request.GET, name)) for name in ("old", "new"))
    return _diff(request, "diff", old, new)


@require_POST
@requires(Role.ANALYST)
def revert(request: Request, pk: int, number: int) -> HttpResponse:
    try:
        version = versions.revert(version_of(pk, number), request.user, number_in(request.POST, "seen") or 0)
    except InputError as error:
        messages.error(request, f"Not reverted. {error}")
        return redirect("lexicon-history", pk)
    messages.success(request, f"Version {version.number} is published, with the entries of version {number}.")
    return redirect(version)


@requires(Role.ANALYST)
def fork(request: Request, pk: int, number: int) -> HttpResponse:
    origin, form = version_of(pk, number), ForkForm(request.POST or None)
    if form.is_valid():
        try:
            lexicon = versions.fork(origin, form.cleaned_data["name"], request.user)
        except InputError as error:
            form.add_error("name", str(error))
        else:
            messages.success(request, "Forked. Choose it when you start a reconciliation, or run one again.")
            return redirect(lexicon)
    return render(request, "lexicons/fork.html", {"origin": origin, "form": form})
