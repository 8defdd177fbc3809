"""Entities across all sources, and the preferences that make their master entries."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching import display
from matching.masking import Mask
from matching.models import Source
from packs.errors import InputError
from packs.pack import load_pack
from review.entities import edits, listing, master, portrait, sweeps
from review.entities.forms import PreferenceForm
from review.lookup import number
from review.models import Entity, Membership, Sweep


def _page() -> dict[str, Any]:
    sweep = sweeps.latest()
    has_areas = sweep and any(source.pack.is_of_places for source in master.sources_of(sweep).values())
    return {"sweep": sweep, "pending": sweeps.request(sweep), "has_areas": has_areas}


def _members(sweep: Sweep | None, *ids: int) -> list[list[master.Member]]:
    found = master.members(sweep, ids, Mask(is_on=False)) if sweep else {}
    if not found.keys() >= set(ids):
        raise Http404
    return [found[pk] for pk in ids]


def _known_up_to(request: Request) -> int:
    if (known_up_to := number(request.POST.get("known_up_to"))) is None:
        raise BadRequest
    return known_up_to


def index(request: Request) -> HttpResponse:
    context, text = _page(), request.GET.get("q", "").strip()
    if sweep := context["sweep"]:
        view = request.GET["view"] if request.GET.get("view") in listing.VIEWS else "joined"
        page, window = display.page_of(request, 0 if text else sweep.counts[view])
        context |= {
            "views": [(name, label, sweep.counts[name]) for name, label in listing.VIEWS.items()],
            "view": None if text else view,
            "text": text,
            "page": page,
            "lines": listing.lines(
                sweep, listing.found(sweep, text) if text else listing.page(view, window), Mask.of(request.user)
            ),
        }
    return render(request, "entities/index.html", context)


def of_subject(request: Request, subject: int) -> HttpResponse:
    if home := Membership.objects.filter(subject=subject).first():
        return redirect("entity", home.entity_id)
    context = _page()
    if not context["pending"]:
        raise Http404
    return render(request, "entities/index.html", context | {"sweep": None})


def detail(request: Request, pk: int) -> HttpResponse:
    context, entity = _page(), get_object_or_404(Entity, pk=pk)
    if entity.merged_into_id:
        messages.info(request, f"{entity} was merged into {Entity.code_of(entity.merged_into_id)}.")
        return redirect("entity", entity.merged_into_id)
    text = request.GET.get("q", "").strip()
    if sweep := context["sweep"]:
        mask = Mask.of(request.user)
        context["portrait"] = shown = portrait.portrait(sweep, entity, mask)
        context["has_areas"] = shown and shown.own[0].member.source.pack.is_of_places
        context["lines"] = listing.lines(sweep, listing.found(sweep, text).exclude(pk=pk), mask) if text else []
    return render(request, "entities/detail.html", context | {"entity": entity, "text": text})


@require_POST
@requires(Role.ANALYST)
def split(request: Request, pk: int) -> HttpResponse:
    [members] = _members(sweeps.latest(), pk)
    subjects = {subject for text in request.POST.getlist("subject") if (subject := number(text))}
    try:
        edits.split(request.user, members, subjects, _known_up_to(request))
    except InputError as error:
        messages.error(request, f"Not split. {error}")
    return redirect("entity", pk)


@requires(Role.ANALYST)
def merge(request: Request, pk: int, other: int) -> HttpResponse:
    context = _page()
    one, another = _members(context["sweep"], pk, other)
    if request.method == "POST":
        try:
            edits.merge(request.user, one, another, _known_up_to(request))
        except InputError as error:
            messages.error(request, f"Not merged. {error}")
        return redirect("entity", pk)
    rule = master.Rule.of(one[0].source.pack)
    context |= {
        "codes": [Entity.code_of(each) for each in (pk, other)],
        "pk": pk,
        "members": one + another,
        "rows": portrait.rows(rule, one + another),
        "undone": edits.in_the_way(one, another),
    }
    return render(request, "entities/merge.html", context)


@requires(Role.ANALYST)
def preferences(request: Request) -> HttpResponse:
    packs = map(load_pack, sorted(set(Source.objects.values_list("pack_name", flat=True))))
    forms = [PreferenceForm(request.POST or None, master.Rule.of(pack)) for pack in packs]
    if not (request.POST and all(form.is_valid() for form in forms)):
        return render(request, "entities/preferences.html", {"forms": forms})
    for form in forms:
        form.save()
    messages.success(request, "The master list now follows these preferences.")
    return redirect("entities")
