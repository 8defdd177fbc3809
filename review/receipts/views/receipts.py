"""The receipt of one decision or verdict."""

import gzip
import json
from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role
from packs.errors import InputError
from review.receipts.issuing import Issuer


def _refusal(request: Request, error: InputError) -> HttpResponse:
    return render(request, "receipts/none.html", {"cause": str(error)}, status=409)


def show(request: Request, pk: int, of: Issuer) -> HttpResponse:
    from review.receipts import showing, signing

    try:
        issued = of(pk, request.user)
    except InputError as error:
        return _refusal(request, error)
    context = {"issued": issued, "receipt": issued.receipt, "signed": signing.signed_copy(issued.receipt)}
    shown = showing.parts_of(issued.receipt, issued.about["pack"])
    return render(request, f"receipts/{issued.kind}.html", context | issued.about | shown)


def download(request: Request, pk: int, of: Issuer) -> HttpResponseBase:
    from review.receipts import signing

    try:
        issued = of(pk, request.user)
    except InputError as error:
        return _refusal(request, error)
    signed = signing.signed_copy(issued.receipt)
    content = gzip.decompress(signed.data) if signed else f"{json.dumps(issued.receipt, ensure_ascii=False)}\n".encode()
    return FileResponse(BytesIO(content), as_attachment=True, filename=f"{issued.kind}-{issued.id[:12]}.json")


@require_POST
@requires(Role.ANALYST)
def sign(request: Request, pk: int, of: Issuer) -> HttpResponse:
    from review.receipts import signing

    try:
        issued = of(pk, request.user)
        signing.sign(issued.receipt, issued.title, request.user)
    except InputError as error:
        return _refusal(request, error)
    messages.success(request, "The receipt is signed. It is kept even if its run or its source is deleted.")
    return redirect(issued)
