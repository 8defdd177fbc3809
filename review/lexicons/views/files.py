"""Lexicons that leave as a file, and those that arrive as one or with a release."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from packs import versions
from packs.changes import changes_between, unified_diff
from packs.errors import InputError
from packs.lexicon import parse_lexicon
from packs.pack import load_pack
from review.lexicons import drafts
from review.lexicons.forms import UploadForm
from review.lexicons.lookup import lexicon_page, number_in, own_draft, version_of


def export(request: Request, pk: int, number: int) -> HttpResponse:
    version = version_of(pk, number)
    heading = f"# {' '.join(str(version).split())}\n# Content hash: {version.digest}\n"
    disposition = content_disposition_header(True, load_pack(version.lexicon.pack).lexicon_file)
    return HttpResponse(
        heading + version.text, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition}
    )


@requires(Role.ANALYST)
def upload(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return lexicon_page(request, "import", draft, {"form": form})
    try:
        content = form.content()
    except InputError as error:
        return lexicon_page(request, "import", draft, {"form": form, "errors": str(error).splitlines()})
    changes, text, name = changes_between(draft.content, content), content.to_yaml(), form.cleaned_data["file"].name
    context = {
        "name": name,
        "text": text,
        "changes": sorted(changes, key=lambda change: not change.after),
        "kept": sum(1 for change in changes if change.after),
        "removed": sum(1 for change in changes if not change.after),
        "unified": unified_diff(draft.content.to_yaml(), text, str(draft.lexicon), name),
    }
    return lexicon_page(request, "import_diff", draft, context)


@require_POST
@requires(Role.ANALYST)
def confirm(request: Request, pk: int) -> HttpResponse:
    seen = drafts.draft_of(version_of(pk, number_in(request.POST, "seen")), request.user)
    try:
        changes = changes_between(seen.content, parse_lexicon(request.POST.get("text", "")))
        drafts.stage(seen.lexicon, request.user, [c for c in changes if c.after or "removing" in request.POST])
    except InputError as error:
        messages.error(request, f"Not imported. {error}")
        return redirect("import-lexicon", pk)
    messages.success(request, "The file's changes are in your draft.")
    return redirect("lexicon-draft", pk)


def release(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    return lexicon_page(request, "release", draft, {"release": versions.release_for(draft.newest)})


@require_POST
@requires(Role.ANALYST)
def accept_release(request: Request, pk: int) -> HttpResponse:
    declined, seen = set(request.POST.getlist("declined")), number_in(request.POST, "seen") or 0
    try:
        version = versions.accept_release(own_draft(request, pk).lexicon, declined, request.user, seen)
    except InputError as error:
        messages.error(request, f"Not published. {error}")
        return redirect("lexicon-release", pk)
    messages.success(request, f"Version {version.number} is published.")
    return redirect(version)
