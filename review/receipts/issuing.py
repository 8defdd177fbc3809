"""The receipt of one decision or verdict, for a person who may see it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.urls import reverse

from arche_site.accounts.models import User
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
