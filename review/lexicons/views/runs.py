"""A reconciliation's choice of lexicon, and running it with the newest version."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from packs.errors import InputError
from packs.models import Lexicon
from review.lexicons.lookup import number_in
from review.models import Reconciliation
from review.tasks import start_run


@require_POST
@requires(Role.ANALYST)
def choose(request: Request, pk: int) -> HttpResponse:
    reconciliation = get_object_or_404(Reconciliation, pk=pk)
    fitting = Lexicon.objects.filter(pack=reconciliation.left_source.pack_name)
    reconciliation.lexicon = get_object_or_404(fitting, pk=number_in(request.POST, "lexicon"))
    reconciliation.save(update_fields=["lexicon"])
    return render(request, "lexicons/chosen.html", {"newest": reconciliation.lexicon.newest(), "is_saved": True})


@require_POST
@requires(Role.ANALYST)
def rerun(request: Request, pk: int) -> HttpResponse:
    reconciliation = get_object_or_404(Reconciliation, pk=pk)
    try:
        start_run(reconciliation, request.user)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(reconciliation)
