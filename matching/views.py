import gzip
from functools import partial
from io import BytesIO
from pathlib import PurePath

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import display, uploads
from matching.forms import NewSourceForm, UploadForm
from matching.models import ListReport, RecordList, Source, Upload
from matching.tasks import LIST_STAGES
from matching.work import steps
from packs.errors import InputError

BLOCK = 1 << 18


def sources(request: Request) -> HttpResponse:
    lists = Prefetch("lists", RecordList.objects.select_related("created_by").order_by("-pk"))
    context = {
        "sources": Source.objects.prefetch_related(lists),
        "current": set(RecordList.objects.current().values_list("pk", flat=True)),
    }
    return render(request, "matching/sources.html", context)


@requires(Role.ADMIN)
def upload(request: Request) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None, initial={"source": request.GET.get("source")})
    if not form.is_valid():
        return render(request, "matching/upload.html", {"form": form})
    file, pack, source = (form.cleaned_data[name] for name in ("file", "pack", "source"))
    return redirect("preview", uploads.receive(file.name, file, pack, source).pk)


@requires(Role.ADMIN)
def preview_upload(request: Request, pk: int) -> HttpResponse:
    from matching.preview import preview

    if stored := RecordList.objects.filter(upload=pk).first():
        return redirect(stored)
    upload = get_object_or_404(Upload, pk=pk)
    data = request.POST or request.GET
    shown = preview(upload, data)
    name = data.get("name", PurePath(upload.filename).stem[:100])
    naming = None if upload.source else NewSourceForm({"name": name}, instance=Source(pack_name=upload.pack_name))
    if "confirm" in request.POST and shown.columns and shown.is_sound and (naming is None or naming.is_valid()):
        source = naming.instance if naming else upload.source
        assert source is not None
        try:
            return redirect(
                uploads.confirm(upload, source, shown.columns.mapping(), shown.options.chosen(), request.user)
            )
        except InputError as error:
            messages.error(request, str(error))
    again = urlencode({key: data[key] for key in ("name", *shown.options.base_fields) if key in data})
    context = {"upload": upload, "preview": shown, "naming": naming, "again": again}
    return render(request, "matching/preview.html", context)


def record_list(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(RecordList.objects.select_related("source", "created_by", "withdrawn_by"), pk=pk)
    kind = request.GET.get("problems")
    page, records = display.page_of_list(request, stored, kind)
    context = {
        "list": stored,
        "current": stored.source.stored_lists().first(),
        "steps": steps(stored, LIST_STAGES),
        "problems": display.problems(stored),
        "records": display.listing(stored.source.pack, stored.fields, records),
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
    report = get_object_or_404(ListReport, pk=pk)
    content = gzip.GzipFile(fileobj=BytesIO(report.problems))
    name = slugify(f"report {PurePath(report.record_list.filename).stem}", allow_unicode=True)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    return StreamingHttpResponse(iter(partial(content.read, BLOCK), b""), "text/csv; charset=utf-8", headers=headers)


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
