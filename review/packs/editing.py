"""The pages that make a pack or a version of one. A draft lives in its page, so two admins never share one."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from packs import pack_versions
from packs.errors import InputError
from packs.models import PackVersion, StoredPack
from packs.pack_text import without_line
from packs.pack_versions import Overtaken, checked, retitled
from review.lookup import number as number_in
from review.packs import usage
from review.packs.editor import Editor
from review.packs.forms import CopyForm, ImportForm, NewImportForm, NoteForm
from review.packs.lookup import differences, version_of


@requires(Role.ADMIN)
def copy(request: Request, pk: int, number: int) -> HttpResponse:
    origin, form = version_of(pk, number), CopyForm(request.POST or None)
    if form.is_valid():
        try:
            text = retitled(origin.text, form.cleaned_data["title"])
            return redirect("edit-pack", pack_versions.create(text, request.user, f"Copied from {origin}").pk)
        except InputError as error:
            form.add_error("title", str(error))
    return render(request, "packs/copy.html", {"origin": origin, "form": form})


@requires(Role.ADMIN)
def import_new(request: Request) -> HttpResponse:
    form, errors = NewImportForm(request.POST or None, request.FILES or None), []
    if form.is_valid():
        text, title = form.cleaned_data["file"], form.cleaned_data["title"]
        try:
            own_title = checked(text).title
            text = retitled(text, title or own_title)
            return redirect(pack_versions.create(text, request.user, f"Imported from {request.FILES['file']}"))
        except InputError as error:
            errors = str(error).splitlines()
    return render(request, "packs/import.html", {"form": form, "errors": errors})


@requires(Role.ADMIN)
def import_version(request: Request, pk: int) -> HttpResponse:
    """The file opens in the editor, to be looked at before it is saved."""
    stored, form = _own(pk), ImportForm(request.POST or None, request.FILES or None)
    if not form.is_valid():
        return render(request, "packs/import.html", {"form": form, "pack": stored})
    text, note = form.cleaned_data["file"], f"Imported from {request.FILES['file']}"
    return _show(request, stored.newest(), text, note=note, errors=_faults(text, stored))


def _own(pk: int) -> StoredPack:
    return get_object_or_404(StoredPack, pk=pk, is_shipped=False)


def _faults(text: str, stored: StoredPack) -> list[str]:
    try:
        checked(text, stored.kind)
    except InputError as error:
        return str(error).splitlines()
    return []


def _show(request: Request, seen: PackVersion, text: str, note: str = "", **context: Any) -> HttpResponse:
    """As a form if there is an `editor`, and otherwise as YAML."""
    is_changed = text != seen.text and not _faults(text, seen.pack)
    shared = {
        "pack": seen.pack,
        "seen": seen,
        "text": text,
        "line_numbers": range(1, text.count("\n") + 12),
        "lines": differences(seen, text, "yours") if is_changed else [],
        "form": NoteForm(initial={"note": note or request.POST.get("note")}),
    }
    return render(request, "packs/edit.html", shared | context)


@requires(Role.ADMIN)
def edit(request: Request, pk: int) -> HttpResponse:
    stored = _own(pk)
    if request.method != "POST":
        seen = stored.newest()
        return _show(request, seen, seen.text, editor=None if "yaml" in request.GET else Editor(None, seen.text))
    seen, step = version_of(pk, number_in(request.POST.get("seen"))), request.POST.get("step")
    text = shown = request.POST.get("text", "").replace("\r\n", "\n")
    editor = None
    if "in_form" in request.POST:
        if text != seen.text and _faults(text, stored):
            raise BadRequest
        editor = Editor(request.POST, text)
        if errors := editor.errors():
            return _show(request, seen, shown, editor=editor, errors=errors)
        text = editor.result()
    errors = _faults(text, stored)
    if step == "yaml" or (errors and not editor):
        return _show(request, seen, text, errors=errors)
    if errors:
        return _show(request, seen, shown, editor=editor, errors=[without_line(error) for error in errors])
    editor = Editor(None, text) if editor or step == "form" else None
    return _save(request, seen, text, editor) if step == "save" else _show(request, seen, text, editor=editor)


def _save(request: Request, seen: PackVersion, text: str, editor: Editor | None) -> HttpResponse:
    note = NoteForm(request.POST)
    if not note.is_valid():
        return _show(request, seen, text, editor=editor, errors=list(note.errors["note"]))
    try:
        saved = pack_versions.publish(
            seen, text, request.user, note.cleaned_data["note"], partial(usage.vet, seen.pack)
        )
    except Overtaken as error:
        advice = "Below are their changes with yours, and yours where they clash. Look it over, and save again."
        return _show(request, error.newest, error.text, errors=[*str(error).splitlines(), advice])
    except InputError as error:
        return _show(request, seen, text, editor=editor, errors=str(error).splitlines())
    kept = " It keeps what others saved meanwhile." if saved.number > seen.number + 1 else ""
    messages.success(request, f"Saved as version {saved.number}, which new runs with this pack take.{kept}")
    return redirect(reverse("pack-diff", args=[saved.pack_id], query={"old": saved.number - 1, "new": saved.number}))
