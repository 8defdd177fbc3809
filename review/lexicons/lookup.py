"""What the pages of a lexicon have in common."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from arche_site.accounts.access import Request
from matching.display import page_of
from packs.changes import Change
from packs.lexicon import Lexicon as Content
from packs.models import Lexicon, LexiconVersion
from packs.pack import load_pack
from review.lexicons.drafts import Draft, draft_of
from review.models import Reconciliation


def own_draft(request: Request, pk: int) -> Draft:
    """Everyone has one, which may be empty."""
    return draft_of(get_object_or_404(Lexicon, pk=pk).newest(), request.user)


def number_in(data: QueryDict, name: str) -> int | None:
    text = data.get(name, "")
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadRequest
    return int(text) if text else None


def version_of(pk: int, number: int | None) -> LexiconVersion:
    if number is None:
        raise Http404
    return get_object_or_404(LexiconVersion.objects.select_related("lexicon", "author"), lexicon=pk, number=number)


def chosen_content(request: Request, draft: Draft) -> tuple[Content, dict[str, Any]]:
    """The version that the query names, or else the draft; and what a page needs to offer the others."""
    number = number_in(request.GET, "version")
    numbers = draft.lexicon.versions.order_by("-number").values_list("number", flat=True)
    content = version_of(draft.lexicon.pk, number).content if number else draft.content
    return content, {"numbers": numbers, "number": number}


def chosen_reconciliation(request: Request, lexicon: Lexicon) -> tuple[Reconciliation | None, dict[str, Any]]:
    """The one that the query names, or else the newest, preferring those that use this lexicon."""
    finished = Reconciliation.objects.filter(left_source__pack_name=lexicon.pack, current__isnull=False)
    choices = list(finished.select_related("left_source", "right_source"))
    wanted = number_in(request.GET, "reconciliation")
    chosen = min(choices, key=lambda each: (each.pk != wanted, each.lexicon_id != lexicon.pk), default=None)
    return chosen, {"reconciliations": choices, "reconciliation": chosen}


def paged(request: Request, changes: list[Change]) -> dict[str, Any]:
    page, rows = page_of(request, len(changes))
    return {"page": page, "changes": changes[rows]}


def lexicon_page(request: Request, name: str, draft: Draft, context: dict[str, Any]) -> HttpResponse:
    shared = {"draft": draft, "lexicon": draft.lexicon, "tab": name, "pack": load_pack(draft.lexicon.pack)}
    return render(request, f"lexicons/{name}.html", shared | context)


def go_back(request: Request, view: str, pk: int) -> HttpResponse:
    """To the page that the form names, or else to the view."""
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return redirect(wanted) if is_ours else redirect(view, pk)
