"""What the lists themselves propose: suggested entries, and the area aliases that a run learned."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.display import page_of
from matching.masking import Mask
from matching.models import Run
from review.lexicons import findings
from review.lexicons.forms import EntryForm
from review.lexicons.lookup import chosen_reconciliation, go_back, lexicon_page, number_in, own_draft
from review.lexicons.models import Dismissal, Study
from review.lexicons.studies import study_for


def show(request: Request, pk: int, study_id: int) -> HttpResponse:
    """Its progress, or its result. A newer study may have replaced it."""
    draft = own_draft(request, pk)
    study = Study.objects.filter(pk=study_id, lexicon=pk).first()
    return lexicon_page(request, "study", draft, findings.shown(study, draft, Mask.of(request.user)) if study else {})


def suggestions(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    reconciliation, context = chosen_reconciliation(request, draft.lexicon)
    if reconciliation:
        # Going through one list of suggestions must not start another at each verdict of a colleague.
        named = Study.objects.filter(pk=number_in(request.GET, "study") or 0, lexicon=pk, draft="").first()
        context |= findings.shown(
            named or study_for(reconciliation, draft.newest, request.user), draft, Mask.of(request.user)
        )
    return lexicon_page(request, "suggestions", draft, context)


def pairs(request: Request, pk: int, study_id: int, number: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=study_id, lexicon=pk)
    if number >= len(found := study.result.get("suggestions", [])) or findings.is_withheld(
        study, Mask.of(request.user)
    ):
        raise Http404
    findings.describe(study, [found[number]["support"], found[number]["settled"]])
    return lexicon_page(request, "suggestion_pairs", own_draft(request, pk), {"study": study} | found[number])


@require_POST
@requires(Role.ANALYST)
def dismiss(request: Request, pk: int) -> HttpResponse:
    lexicon, form = own_draft(request, pk).lexicon, EntryForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    entry = form.entry()
    Dismissal.objects.get_or_create(
        lexicon=lexicon, key=entry.key, defaults={"entry": entry.as_row(), "author": request.user}
    )
    return go_back(request, "lexicon-suggestions", pk)


@require_POST
@requires(Role.ANALYST)
def restore(request: Request, pk: int) -> HttpResponse:
    if Dismissal.objects.filter(lexicon=pk, pk=number_in(request.POST, "dismissal") or 0).delete()[0]:
        Study.objects.filter(lexicon=pk, draft="").delete()  # those made since have left it out
    return go_back(request, "lexicon-suggestions", pk)


def learned_areas(request: Request, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    reconciliation, context = chosen_reconciliation(request, draft.lexicon)
    if reconciliation:
        run = Run.objects.defer("verdicts").get(round__current_of=reconciliation)
        aliases = findings.learned_aliases(run, draft.content, Mask.of(request.user))
        page, rows = page_of(request, len(aliases))
        context |= {"page": page, "aliases": aliases[rows]}
    return lexicon_page(request, "areas", draft, context)
