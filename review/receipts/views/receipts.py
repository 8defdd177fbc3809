"""The receipt of one decision or verdict."""

import gzip
import json
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from arche_site.accounts.access import Request, requires
from arche_site.accounts.models import Role, User
from matching.models import Pair, Status
from matching.receipts.canonical import Receipt, stated_id
from packs.errors import InputError
from review.models import Round, Verdict


@dataclass(frozen=True)
class Issued:
    kind: str
    pk: int
    title: str
    receipt: Receipt
    about: dict[str, Any]

    @property
    def id(self) -> str:
        return str(stated_id(self.receipt))

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}-receipt", args=[self.pk])


Issuer = Callable[[int, User], Issued]


def of_pair(pk: int, user: User) -> Issued:
    from review.receipts import stored

    pairs = Pair.objects.select_related("left", "right", "run__left_list__source", "run__right_list__source")
    pair = get_object_or_404(pairs.defer("run__verdicts"), pk=pk, run__status=Status.DONE)
    if not stored.may_see(user, pair.run):
        raise PermissionDenied("This receipt weighs restricted columns, so it needs the role of analyst.")
    round = get_object_or_404(Round.objects.select_related("reconciliation"), pk=pair.run_id)
    about = {"pair": pair, "of_round": round, "pack": pair.run.pack}
    return Issued("decision", pk, f"{pair.left} and {pair.right}", stored.receipt_of(pair), about)


def of_verdict(pk: int, user: User) -> Issued:
    from review.receipts import verdicts

    found = get_object_or_404(Verdict.objects.select_related("source", "other_source", "author", "given_in"), pk=pk)
    if not found.is_in_force:
        raise InputError("Only a verdict that is in force has a receipt, and this one was undone.")
    if found.source.is_deleted or found.other_source.is_deleted:
        raise InputError("A source that this verdict was about has been deleted.")
    about = {"verdict": found, "pack": found.source.pack}
    return Issued("verdict", pk, f"{found.author} said that {found}", verdicts.receipts_of([found])[0], about)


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
