from pathlib import PurePath

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import display, uploads
from matching.forms import NewSourceForm, UploadForm
from matching.models import Record, RecordList, Source, Upload
from matching.tasks import LIST_STAGES
from matching.work import steps
from packs.errors import InputError


def sources(request: Request) -> HttpResponse:
    lists = Prefetch("lists", RecordList.objects.select_related("created_by").order_by("-pk"))
    return render(request, "matching/sources.html", {"sources": Source.objects.prefetch_related(lists)})


@requires(Role.ADMIN)
def upload(request: Request) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None, initial={"source": request.GET.get("source")})
    if not form.is_valid():
        return render(request, "matching/upload.html", {"form": form})
    file, pack, source = (form.cleaned_data[name] for name in ("file", "pack", "source"))
    return redirect("preview", uploads.receive(file.name, file.read(), pack, source).pk)


@requires(Role.ADMIN)
def preview_upload(request: Request, pk: int) -> HttpResponse:
    from matching.preview import preview

    if stored := RecordList.objects.filter(upload=pk).first():
        return redirect(stored)
    upload = get_object_or_404(Upload, pk=pk)
    shown = preview(upload, request.POST or request.GET)
    name = (request.POST or request.GET).get("name", PurePath(upload.filename).stem[:100])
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
    return render(request, "matching/preview.html", {"upload": upload, "preview": shown, "naming": naming})


def record_list(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(RecordList.objects.select_related("source", "created_by"), pk=pk)
    columns = display.columns(stored.source.pack, stored.fields)
    only_problems = "problems" in request.GET
    page, window = display.page_of(request, stored.with_problems if only_problems else stored.size)
    if only_problems:
        records = stored.records().exclude(problems="")[window]
    else:
        first, end = stored.first_id + window.start, stored.first_id + window.stop
        records = Record.objects.filter(pk__gte=first, pk__lt=end).order_by("pk")
    context = {
        "list": stored,
        "steps": steps(stored, LIST_STAGES),
        "label": stored.source.pack.field(stored.source.pack.label).label,
        "columns": columns,
        "rows": [(record, [column.text(record) for column in columns]) for record in records],
        "page": page,
        "only_problems": only_problems,
    }
    return render(request, "matching/list.html", context)


def list_progress(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(RecordList, pk=pk)
    if not stored.is_unfinished:
        return HttpResponseClientRefresh()
    return render(request, "parts/steps.html", {"work": stored, "steps": steps(stored, LIST_STAGES)})
