"""A person's draft: its changes and clashes, its preview, and publishing it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.masking import Mask
from packs.errors import InputError
from review.lexicons import drafts, findings, listing
from review.lexicons.drafts import Draft
from review.lexicons.forms import PublishForm
from review.lexicons.lookup import (
    chosen_reconciliation,
    go_back,
    lexicon_page,
    number_in,
    own_draft,
    paged,
    version_of,
)
from review.lexicons.studies import study_for


def _page(request: Request, draft: Draft, message: str = "") -> HttpResponse:
    from review.lexicons.usage import Usage

    reconciliation, context = chosen_reconciliation(request, draft.lexicon)
    if reconciliation and draft.changes and not draft.faults:
        context |= findings.shown(
            study_for(reconciliation, draft.newest, request.user, draft.content.to_yaml()), draft, Mask.of(request.user)
        )
    usage = Usage(draft.lexicon)
    context |= paged(request, draft.changes)
    context |= {
        "usage": usage,
        "effects": usage.effects(context["changes"], draft.newest.content, draft.content),
        "clashes": listing.clashes(draft),
        "form": PublishForm(initial={"fingerprint": draft.fingerprint, "message": message or listing.summary(draft)}),
    }
    return lexicon_page(request, "draft", draft, context)


@requires(Role.ANALYST)
def show(request: Request, pk: int) -> HttpResponse:
    return _page(request, own_draft(request, pk))


@require_POST
@requires(Role.ANALYST)
def drop(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    keys = [edit.key for edit in draft.edits] if "all" in request.POST else request.POST.getlist("key")
    drafts.drop(draft.lexicon, request.user, keys)
    return go_back(request, "lexicon-draft", pk)


@require_POST
@requires(Role.ANALYST)
def keep(request: Request, pk: int) -> HttpResponse:
    drafts.overrule(version_of(pk, number_in(request.POST, "seen")), request.user, request.POST.get("key", ""))
    return go_back(request, "lexicon-draft", pk)


@require_POST
@requires(Role.ANALYST)
def publish(request: Request, pk: int) -> HttpResponse:
    lexicon, form = own_draft(request, pk).lexicon, PublishForm(request.POST)
    try:
        if not form.is_valid():
            raise InputError(next(iter(form.errors.values()))[0])
        version = drafts.publish(lexicon, request.user, form.cleaned_data["message"], form.cleaned_data["fingerprint"])
    except InputError as error:
        messages.error(request, f"Not published. {error}")
        return _page(request, own_draft(request, pk), request.POST.get("message", ""))
    messages.success(request, f"Version {version.number} is published.")
    return redirect(version)
