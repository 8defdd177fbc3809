"""Asking the lexicon: what a word is worth, and how two names compare."""

from django.http import HttpResponse

from arche_site.accounts.access import Request
from packs.entries import LONGEST_PHRASE
from packs.pack import load_pack
from review.lexicons.forms import RecordForm
from review.lexicons.lookup import chosen_content, lexicon_page, own_draft


def word(request: Request, pk: int) -> HttpResponse:
    from review.lexicons.worth import account_of

    draft = own_draft(request, pk)
    content, context = chosen_content(request, draft)
    if written := request.GET.get("word", "").strip()[:LONGEST_PHRASE]:
        context |= {"word": written} | account_of(written, draft.lexicon, content)
    return lexicon_page(request, "word", draft, context)


def compare(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    content, context = chosen_content(request, draft)
    pack = load_pack(draft.lexicon.pack)
    data = request.GET if f"left-{pack.label}" in request.GET else None
    left, right = RecordForm(data, pack, "left"), RecordForm(data, pack, "right")
    if left.is_valid() & right.is_valid():
        from matching.engine.vocabulary.trial import try_pair
        from review.candidates import Factor

        trial = try_pair(pack, content, left.values(), right.values())
        context |= {"trial": trial, "factors": [Factor(line) for line in trial.explanation.lines]}
    return lexicon_page(request, "compare", draft, context | {"sides": [left, right], "label": pack.label})
