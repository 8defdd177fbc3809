import csv
import gzip
from collections.abc import Iterator
from io import BytesIO, StringIO, TextIOWrapper
from itertools import islice
from pathlib import PurePath

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import display, uploads
from matching.downloads import unpacked
from matching.forms import NO_SEPARATOR, NewSourceForm, UploadForm, marks_given
from matching.masking import Mask, without_point
from matching.models import Erasure, ListReport, RecordList, Source, Status, Upload
from matching.restricting import restrict
from matching.tasks import LIST_STAGES
from matching.work import steps
from packs.errors import InputError

BLOCK_ROWS = 2_000


def _list(pk: int) -> RecordList:
    lists = RecordList.objects.select_related("source", "pack_version", "created_by", "withdrawn_by")
    return get_object_or_404(lists, pk=pk, source__is_deleted=False)


def sources(request: Request) -> HttpResponse:
    lists = Prefetch("lists", RecordList.objects.select_related("created_by").order_by("-pk"))
    context = {
        "sources": Source.objects.select_related("own_pack").prefetch_related(lists),
        "erasures": Erasure.objects.exclude(status=Status.DONE),
        "current": set(RecordList.objects.current().values_list("pk", flat=True)),
    }
    return render(request, "matching/sources.html", context)


@requires(Role.ADMIN)
def upload(request: Request) -> HttpResponse:
    form = UploadForm(
        request.POST or None,
        request.FILES or None,
        initial={name: request.GET.get(name) for name in ("source", "pack")},
    )
    if not form.is_valid():
        return render(request, "matching/upload.html", {"form": form})
    file, source, (kind, own) = form.cleaned_data["file"], form.cleaned_data["source"], form.chosen_pack()
    return redirect("preview", uploads.receive(file.name, file, kind, source, own).pk)


@require_POST
@requires(Role.ADMIN)
def read_again(request: Request, pk: int) -> HttpResponse:
    stored = _list(pk)
    options = stored.read_options | ({"separator": NO_SEPARATOR} if stored.read_options.get("separator") == "" else {})
    return redirect(reverse("preview", args=[uploads.receive_again(stored).pk], query=options))


@requires(Role.ADMIN)
def preview_upload(request: Request, pk: int) -> HttpResponse:
    from matching.preview import preview

    if stored := RecordList.objects.filter(upload=pk).first():
        return redirect(stored)
    upload = get_object_or_404(Upload.objects.exclude(source__is_deleted=True), pk=pk, size__gt=0)
    data = request.POST or request.GET
    shown = preview(upload, data)
    name = data.get("name", PurePath(upload.filename).stem[:100])
    naming = (
        None
        if upload.source
        else NewSourceForm({"name": name}, instance=Source(pack_name=upload.pack_name, own_pack=upload.own_pack))
    )
    if "confirm" in request.POST and shown.columns and shown.is_sound and (naming is None or naming.is_valid()):
        source = naming.instance if naming else upload.source
        assert source is not None
        try:
            return redirect(
                uploads.confirm(
                    upload, source, shown.columns.mapping(), shown.options.chosen(), request.user, shown.marks
                )
            )
        except InputError as error:
            messages.error(request, str(error))
    again = urlencode({key: data[key] for key in ("name", *shown.options.base_fields) if key in data})
    context = {"upload": upload, "preview": shown, "naming": naming, "again": again}
    return render(request, "matching/preview.html", context)


def record_list(request: Request, pk: int) -> HttpResponse:
    stored, kind = _list(pk), request.GET.get("problems")
    page, found = display.page_of_list(request, stored, kind)
    records, restricted = list(found), stored.restricted_columns
    Mask.of(request.user).hide(records)
    context = {
        "list": stored,
        "current": stored.source.stored_lists().first(),
        "steps": steps(stored, LIST_STAGES),
        "problems": display.problems(stored),
        "records": display.listing(stored.read_with, stored.fields, records),
        "restricted": restricted,
        "marks": {header: header in restricted for header in stored.columns},
        "restriction": stored.source.restrictions.order_by("pk").last(),
        "new_fields": display.new_fields(stored),
        "page": page,
        "kind": kind,
    }
    return render(request, "matching/list.html", context)


def list_progress(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(RecordList, pk=pk)
    if not stored.is_unfinished:
        return HttpResponseClientRefresh()
    return render(request, "parts/steps.html", {"work": stored, "steps": steps(stored, LIST_STAGES)})


def list_report(request: Request, pk: int) -> StreamingHttpResponse:
    report = get_object_or_404(ListReport, pk=pk, record_list__source__is_deleted=False)
    has_hidden = not set(report.record_list.restricted_fields).isdisjoint(report.record_list.read_with.number_fields)
    blocks = (_without_points if has_hidden else unpacked)(report.problems)
    name = slugify(f"report {PurePath(report.record_list.filename).stem}", allow_unicode=True)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    return StreamingHttpResponse(blocks, "text/csv; charset=utf-8", headers=headers)


def _without_points(report: bytes | memoryview) -> Iterator[bytes]:
    rows = csv.reader(TextIOWrapper(gzip.GzipFile(fileobj=BytesIO(report)), "utf-8", newline=""))
    while some := list(islice(rows, BLOCK_ROWS)):
        block = StringIO()
        csv.writer(block).writerows(map(without_point, row) for row in some)
        yield block.getvalue().encode()


@require_POST
@requires(Role.ADMIN)
def restrict_columns(request: Request, pk: int) -> HttpResponse:
    stored = _list(pk)
    try:
        restrict(stored.source, marks_given(request.POST, stored.columns), stored.mapping, request.user)
    except InputError as error:
        messages.error(request, f"Nothing was changed. {error}")
    return redirect(stored)


@require_POST
@requires(Role.ADMIN)
def withdraw_list(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(RecordList, pk=pk)
    uploads.withdraw(stored, request.user)
    return redirect(stored)


@require_POST
@requires(Role.ADMIN)
def restore_list(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(RecordList, pk=pk)
    uploads.restore(stored)
    return redirect(stored)
