"""Many verdicts at once, from a filter or from a file: a preview, and then one step that can be undone."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import display
from matching.masking import Mask
from matching.models import Status
from packs.errors import InputError
from review import verdicts
from review.batches import drafts
from review.inputs import ImportForm
from review.lookup import current_round, section
from review.models import DRAFT, Batch, Origin, Verdict
from review.selection import Selection


@require_POST
@requires(Role.ANALYST)
def bulk(request: Request, pk: int) -> HttpResponse:
    round, selection = current_round(pk), Selection.read(request.GET)
    try:
        return redirect(drafts.from_selection(request.user, round, selection, accept="accept" in request.POST))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(round.reconciliation)


@requires(Role.ANALYST)
def import_crosswalk(request: Request, pk: int) -> HttpResponse:
    round = current_round(pk)
    form = ImportForm(request.POST or None, request.FILES or None, round)
    if form.is_valid():
        from review.batches.importing import plan

        file, known_up_to = form.cleaned_data["file"], verdicts.latest_id()
        try:
            planned = plan(round, file.read(), file.name, form.cleaned_data)
            return redirect(drafts.store(request.user, round, Origin.IMPORTED, planned, known_up_to))
        except InputError as error:
            form.add_error("file", str(error))
    return render(request, "review/import.html", section(round, "verdicts", form=form))


def detail(request: Request, pk: int, batch_id: int) -> HttpResponse:
    round = current_round(pk)
    batch = get_object_or_404(Batch.objects.select_related("created_by"), pk=batch_id, reconciliation=pk)
    page, window = display.page_of(request, batch.size if batch.status == DRAFT else 0)
    mask, sample = Mask.of(request.user), list(drafts.sample(batch, window))
    mask.hide(each for record, other, _ in sample for each in (record, other))
    drafts.without_areas([batch], round, mask)
    rows = [
        (answer, [(each, display.summary(each, round.run.pack) if each else "") for each in (record, other)])
        for record, other, answer in sample
    ]
    undoing = batch.undoings.exclude(status=Status.FAILED).select_related("created_by").first()
    given = Verdict.objects.filter(batch=batch).as_history()[: display.PAGE_SIZE]
    context = {"batch": batch, "rows": rows, "page": page, "undoing": undoing, "history": given}
    return render(request, "review/batch.html", section(round, "verdicts", **context))


@require_POST
@requires(Role.ANALYST)
def confirm(request: Request, pk: int, batch_id: int) -> HttpResponse:
    batch = get_object_or_404(Batch.objects.defer("items"), pk=batch_id, reconciliation=pk)
    if batch.created_by_id != request.user.pk:
        raise PermissionDenied("These verdicts would be given in the name of the person who previewed them.")
    drafts.confirm(batch)
    return redirect(batch)


@require_POST
@requires(Role.ANALYST)
def undo(request: Request, pk: int, batch_id: int) -> HttpResponse:
    batch = get_object_or_404(Batch.objects.defer("items"), pk=batch_id, reconciliation=pk)
    try:
        return redirect(drafts.undo(request.user, batch))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(batch)
