"""Asking for an export, and fetching its file. Viewers may: it changes nothing."""

from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arche_site.accounts.access import Request
from matching.models import Source, Status
from review.exports.catalogue import FORMATS, ExportForm, filename, offers
from review.exports.sending import file_of
from review.lookup import complain, current_round, section
from review.models import Export

AT_ONCE_UP_TO = 3_000  # records; a worker makes the crosswalk of longer lists


def index(request: Request, pk: int) -> HttpResponse:
    round = current_round(pk)
    if request.method == "POST":
        form = ExportForm(request.POST, round)
        if form.is_valid():
            return redirect(form.save(request.user))
        complain(request, form)
    recent = round.reconciliation.exports.defer("data").select_related("created_by").order_by("-pk")
    restricting = Source.objects.filter(pack_name=round.run.pack_name).exclude(restricted=[])
    context = {"offers": offers(round), "recent": recent, "has_restricted": restricting.exists()}
    return render(request, "exports/index.html", section(round, "exports", **context))


def detail(request: Request, pk: int, export_id: int) -> HttpResponse:
    export = get_object_or_404(Export.objects.defer("data"), pk=export_id, reconciliation=pk)
    return render(request, "exports/detail.html", section(current_round(pk), "exports", export=export))


def download(request: Request, pk: int, export_id: int) -> StreamingHttpResponse:
    export = get_object_or_404(Export, pk=export_id, reconciliation=pk, status=Status.DONE)
    return file_of(export, request.user)


def crosswalk(request: Request, pk: int) -> HttpResponseBase:
    round = current_round(pk)
    if sum(listed.size for listed in round.run.lists) > AT_ONCE_UP_TO:
        form = ExportForm({"kind": "crosswalk", "format": "csv"}, round)
        form.full_clean()
        return redirect(form.save(request.user))
    from review.exports.making import write
    from review.exports.snapshot import Snapshot

    file, _ = write(Snapshot(round), "crosswalk", "csv")
    name = filename(f"crosswalk {round.reconciliation.name}", "csv")
    return FileResponse(file, as_attachment=True, filename=name, content_type=FORMATS["csv"].content_type)
