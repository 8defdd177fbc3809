"""The sources and reconciliations that use a pack, or could."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction

from arche_site.audit.log import record
from matching.models import UNFINISHED, RecordList, Source, Status
from packs.errors import InputError
from packs.models import StoredPack
from packs.pack import Pack
from review.models import Reconciliation


@dataclass(frozen=True)
class Use:
    user: Source | Reconciliation
    now: StoredPack
    misfit: str


def misfit(sources: Iterable[Source], pack: Pack) -> str:
    """Of any list that a run could take, now or when a later one is withdrawn."""
    lists = RecordList.objects.filter(source__in=sources, status__in=[Status.DONE, *UNFINISHED])
    return next(filter(None, (each.misfit(pack) for each in lists.select_related("source", "pack_version"))), "")


def uses(kind: str, pack: Pack) -> tuple[list[Use], list[Use]]:
    """Every source and every reconciliation of the kind, with what keeps it from running with this pack."""
    shipped = StoredPack.shipped(kind)
    sources = {
        source.pk: Use(source, source.own_pack or shipped, misfit([source], pack))
        for source in Source.objects.filter(pack_name=kind).select_related("own_pack")
    }
    reconciliations = Reconciliation.objects.standing().filter(left_source__pack_name=kind)
    return list(sources.values()), [
        Use(each, each.stored_pack, sources[each.left_source_id].misfit or sources[each.right_source_id].misfit)
        for each in reconciliations.select_related("chosen_pack", "left_source__own_pack", "right_source__own_pack")
    ]


def vet(stored: StoredPack, pack: Pack) -> None:
    """Refuse a version that the lists which use the pack could not run with."""
    for use in (use for some in uses(stored.kind, pack) for use in some if use.now == stored and use.misfit):
        raise InputError(f"{use.user} uses this pack, but {use.misfit}. Make that change in a copy of the pack.")


@transaction.atomic
def move(stored: StoredPack, source_ids: list[str], reconciliation_ids: list[str]) -> int:
    """How many were moved. Their finished runs stay as they are."""
    sources, reconciliations = uses(stored.kind, stored.lock().content)
    moved = [
        use
        for some, ids in ((sources, source_ids), (reconciliations, reconciliation_ids))
        for use in some
        if str(use.user.pk) in ids
    ]
    for use in moved:
        if use.misfit:
            raise InputError(f"{use.user} cannot use this pack: {use.misfit}.")
        if isinstance(use.user, Source):
            Source.objects.filter(pk=use.user.pk).update(own_pack=None if stored.is_shipped else stored)
        else:
            Reconciliation.objects.filter(pk=use.user.pk).update(chosen_pack=stored)
        record("Pack chosen", f"{stored} for {use.user}")
    return len(moved)
