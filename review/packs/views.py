"""Reading packs and their history, and choosing where they are used."""

from collections import Counter
from functools import partial

from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.display import page_of
from matching.models import Source
from packs import pack_versions
from packs.errors import InputError
from packs.models import Lexicon, StoredPack
from packs.pack import pack_names
from review.lookup import number as number_in
from review.packs import usage, wording
from review.packs.lookup import differences, version_of


def _page(request: Request, name: str, stored: StoredPack, **context: object) -> HttpResponse:
    shared = {"pack": stored, "newest": stored.newest(), "tab": name}
    return render(request, f"packs/{name}.html", shared | context)


def index(request: Request) -> HttpResponse:
    shipped = {kind: StoredPack.shipped(kind) for kind in pack_names()}
    own = StoredPack.objects.filter(is_shipped=False).order_by(Lower("title"))
    sources = Counter(pk or shipped[kind].pk for pk, kind in Source.objects.values_list("own_pack", "pack_name"))
    rows = [(each, each.newest(), shipped[each.kind], sources[each.pk]) for each in (*own, *shipped.values())]
    return render(request, "packs/index.html", {"rows": rows})


def show(request: Request, pk: int, number: int | None = None) -> HttpResponse:
    stored = get_object_or_404(StoredPack, pk=pk)
    version = stored.newest() if number is None else version_of(pk, number)
    context = {
        "version": version,
        "origin": StoredPack.shipped(stored.kind),
        "lexicon": Lexicon.shipped(version.content),
    }
    return _page(request, "pack", stored, **context, **wording.described(version.content))


def history(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(StoredPack, pk=pk)
    page, rows = page_of(request, stored.newest().number)
    versions = stored.versions.select_related("author").defer("text").order_by("-number")
    return _page(request, "history", stored, page=page, versions=versions[rows])


def diff(request: Request, pk: int) -> HttpResponse:
    old, new = (version_of(pk, number_in(request.GET.get(name))) for name in ("old", "new"))
    lines = differences(old, new.text, f"version {new.number}")
    numbers = range(old.pack.newest().number, 0, -1)
    return _page(request, "diff", old.pack, old=old, new=new, lines=lines, numbers=numbers)


def download(request: Request, pk: int, number: int) -> HttpResponse:
    version = version_of(pk, number)
    name = f"{slugify(version.content.title, allow_unicode=True) or 'pack'}-{version.number}.yaml"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(version.text, "application/yaml; charset=utf-8", headers=headers)


@require_POST
@requires(Role.ADMIN)
def revert(request: Request, pk: int, number: int) -> HttpResponse:
    target = version_of(pk, number)
    try:
        saved = pack_versions.revert(
            target, request.user, number_in(request.POST.get("seen")), partial(usage.vet, target.pack)
        )
        messages.success(request, f"Version {saved.number} is as version {number} was.")
    except InputError as error:
        messages.error(request, f"Not reverted. {error}")
    return redirect("pack-history", pk)


def used_by(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(StoredPack, pk=pk)
    sources, reconciliations = usage.uses(stored.kind, stored.content)
    return _page(request, "use", stored, groups=[("source", sources), ("reconciliation", reconciliations)])


@require_POST
@requires(Role.ADMIN)
def move(request: Request, pk: int) -> HttpResponse:
    stored = get_object_or_404(StoredPack, pk=pk)
    try:
        if not usage.move(stored, request.POST.getlist("source"), request.POST.getlist("reconciliation")):
            raise InputError("Tick at least one.")
        messages.success(request, f"They use {stored} from their next run on.")
    except InputError as error:
        messages.error(request, f"Nothing was moved. {error}")
    return redirect("pack-use", pk)
