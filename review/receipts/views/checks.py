"""Checking a file of receipts, and fetching what was signed earlier."""

from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from matching.display import page_of
from matching.downloads import unpacked
from review.receipts.forms import CheckForm
from review.receipts.models import Signed


def index(request: Request) -> HttpResponse:
    form = CheckForm(request.POST, request.FILES) if request.method == "POST" else CheckForm()
    form.is_valid()
    # A column may have been restricted since a file was signed, so viewers get only receipts as they are today.
    signed = Signed.objects.all() if request.user.is_analyst else Signed.objects.none()
    if wanted := request.GET.get("id", "").strip().lower().replace("\0", ""):
        signed = signed.filter(receipt_id__startswith=wanted)
    page, window = page_of(request, signed.count())
    rows = signed.defer("data").select_related("key", "signed_by").order_by("-pk")[window]
    return render(request, "receipts/index.html", {"form": form, "signed": rows, "page": page, "wanted": wanted})


@requires(Role.ANALYST)
def download(request: Request, pk: int) -> Any:
    signed = get_object_or_404(Signed, pk=pk)
    name = f"{signed.kind}-{signed.receipt_id[:12]}.jsonl"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(unpacked(signed.data), "application/jsonl", headers=headers)
