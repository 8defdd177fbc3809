"""Finding entries, and the form that adds, changes and removes one. It is a page, or a dialog over any page."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.display import page_of
from packs.changes import Change
from packs.entries import SECTIONS
from packs.errors import InputError
from packs.pack import load_pack
from packs.versions import release_for
from review.lexicons import drafts, listing
from review.lexicons.drafts import Draft
from review.lexicons.forms import EntryForm
from review.lexicons.lookup import go_back, lexicon_page, number_in, own_draft, version_of


def browse(request: Request, pk: int) -> HttpResponse:
    from review.lexicons.usage import Usage

    draft = own_draft(request, pk)
    section = request.GET.get("section", "")
    found = listing.search(draft, request.GET.get("q", ""))
    shown = [entry for entry in found if section not in SECTIONS or entry.section == section]
    page, rows = page_of(request, len(shown))
    usage = Usage(draft.lexicon)
    context = {
        "sections": listing.section_counts(found, load_pack(draft.lexicon.pack)),
        "found": len(found),
        "page": page,
        "rows": listing.rows(draft, shown[rows], usage),
        "usage": usage,
        "release": release_for(draft.newest),
        "behind": listing.behind(draft.newest),
    }
    return lexicon_page(request, "entries", draft, context)


def _in_dialog(request: Request) -> bool:
    return bool(request.htmx) and not request.htmx.boosted


def _editor(request: Request, draft: Draft, form: EntryForm, context: dict[str, Any]) -> HttpResponse:
    form.offer_sections_of(load_pack(draft.lexicon.pack))
    key = form["key"].value()
    entry = draft.content.by_key.get(key)
    context |= {"form": form, "entry": entry, "changed_in": entry and listing.changed_in(draft, [entry]).get(key)}
    context["origin"] = number_in(request.POST or request.GET, "reconciliation")
    context |= {"is_drafted": any(change.key == key for change in draft.changes), "tab": "entries"}
    return lexicon_page(request, "editor" if _in_dialog(request) else "entry", draft, context)


def show(request: Request, pk: int) -> HttpResponse:
    """The entry with a `key`, or the one for a `word`; or else a new one, from whatever the query has."""
    draft = own_draft(request, pk)
    key, word = request.GET.get("key", ""), request.GET.get("word", "")
    number = number_in(request.GET, "version")
    pinned = version_of(pk, number).content.by_key.get(key) if number else None
    entry = listing.entry_for(draft.content, word) if word else draft.content.by_key.get(key)
    cells: dict[str, Any] = {"seen": draft.newest.number, "section": "abbreviations", "token": word}
    if known := entry or pinned or draft.newest.content.by_key.get(key):
        cells |= EntryForm.cells_of(known)
    cells |= {name: request.GET[name] for name in EntryForm.base_fields if name in request.GET}
    cells["key"] = entry.key if entry else ""
    context = {"pinned": pinned != entry and pinned, "number": number, "effect": _effect(draft, EntryForm(cells))}
    return _editor(request, draft, EntryForm(initial=cells), context)


def _changes(draft: Draft, form: EntryForm) -> list[Change]:
    return drafts.replacing(draft.content, draft.content.by_key.get(form.cleaned_data["key"]), form.entry())


def _effect(draft: Draft, form: EntryForm) -> dict[str, Any]:
    from review.lexicons.usage import Usage

    if not form.is_valid():
        return listing.as_it_stands(draft, form.cleaned_data.get("token", ""), form.section_name, Usage(draft.lexicon))
    try:
        changes = _changes(draft, form)
        draft.check(changes)
    except InputError as error:
        return {"refusal": str(error)}
    opened = draft.content.by_key.get(form.cleaned_data["key"])
    stays = None if changes[0].before else opened
    return listing.foreseen(draft, changes, Usage(draft.lexicon)) | {"stays": stays}


def effect(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    return lexicon_page(request, "effect", draft, {"effect": _effect(draft, EntryForm(request.GET))})


def _as_seen(request: Request, pk: int) -> Draft:
    return drafts.draft_of(version_of(pk, number_in(request.POST, "seen")), request.user)


def _saved(request: Request, pk: int, said: str) -> HttpResponse:
    page = request.htmx.current_url_abs_path or ""
    if _in_dialog(request) and not page.startswith(reverse("lexicons")):
        context = {"draft": own_draft(request, pk), "said": said, "origin": number_in(request.POST, "reconciliation")}
        return render(request, "lexicons/saved.html", context)
    messages.success(request, f"In your draft: {said}.")
    return HttpResponseClientRefresh() if _in_dialog(request) else go_back(request, "lexicon-draft", pk)


@require_POST
@requires(Role.ANALYST)
def save(request: Request, pk: int) -> HttpResponse:
    seen, form = _as_seen(request, pk), EntryForm(request.POST)
    if form.is_valid():
        try:
            drafts.stage(seen.lexicon, request.user, _changes(seen, form))
        except InputError as error:
            return _editor(request, own_draft(request, pk), form, {"effect": {"refusal": f"Not saved. {error}"}})
        return _saved(request, pk, str(form.entry()))
    return _editor(request, own_draft(request, pk), form, {})


@require_POST
@requires(Role.ANALYST)
def remove(request: Request, pk: int) -> HttpResponse:
    seen = _as_seen(request, pk)
    if entry := seen.content.by_key.get(request.POST.get("key", "")):
        drafts.stage(seen.lexicon, request.user, [Change(entry, None)])
    return _saved(request, pk, f"the {entry.kind.noun} “{entry.token}” is removed" if entry else "the entry is removed")
