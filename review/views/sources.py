"""Deleting a source."""

from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.models import Erasure, Source
from review import erasing
from review.models import Round
from review.restrictions import exports_of, reconciliations_of


@requires(Role.ADMIN)
def delete(request: Request, pk: int) -> HttpResponse:
    if erasure := Erasure.objects.filter(source=pk).first():
        if request.method == "POST":
            erasing.try_again(erasure)
            return redirect(request.path)
        return render(request, "review/erasure.html", {"erasure": erasure})
    source = get_object_or_404(Source, pk=pk)
    if request.POST.get("name", "").split() == source.name.split():
        erasing.request(source, request.user)
        return redirect(request.path)
    context = {
        "source": source,
        "is_mistyped": request.method == "POST",
        "lists": source.lists.count(),
        "records": source.lists.aggregate(size=Sum("size"))["size"] or 0,
        "reconciliations": reconciliations_of(source),
        "runs": Round.objects.filter(reconciliation__in=reconciliations_of(source)).count(),
        "exports": exports_of(source).count(),
        "verdicts": erasing.verdicts_of(source).count(),
    }
    return render(request, "review/delete_source.html", context)
