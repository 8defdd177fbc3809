"""Marking a source's columns as restricted."""

from collections.abc import Iterable

from django.db import transaction
from django.dispatch import Signal

from arche_site.accounts.models import User
from arche_site.audit.log import record
from matching.models import Restriction, Source, Status
from packs.errors import InputError
from packs.pack import Pack

Marks = dict[str, bool]
"""For headers of one file, whether each is restricted."""

restricted = Signal()
"""Sent with the `restriction`, and whether it `adds` a column, inside the transaction that changes a source's."""


retired = Signal()
"""Sent with the ids of `lists` that were withdrawn, or are about to be deleted."""


def first_marks(source: Source | None, headers: Iterable[str], mapping: dict[str, str], pack: Pack) -> Marks:
    """For a new file: what the source restricts, also under a new header, and new columns that are plainly personal."""
    from matching.intake.restricted import personal_columns, refusal, restricted_columns

    headers, last = list(headers), source.lists_ever_stored().first() if source and source.pk else None
    known = last.columns if last else []
    ticked = restricted_columns(source.restricted, headers) if source else []
    ticked += [
        header for target, header in mapping.items() if last and last.mapping.get(target) in last.restricted_columns
    ]
    ticked += [
        h for h in personal_columns(headers, mapping, pack) if h not in known and not refusal([h], mapping, pack)
    ]
    return {header: header in ticked for header in headers}


@transaction.atomic
def restrict(source: Source, marks: Marks, mapping: dict[str, str], user: User | None) -> None:
    """A column that gave the same field under another header, in another of its lists, is restricted too."""
    from matching.intake.restricted import refusal, restricted_columns

    before = Source.objects.select_for_update(no_key=True).get(pk=source.pk).restricted
    lists = list(source.lists.exclude(status=Status.FAILED).select_related("pack_version"))
    targets = [target for target, header in mapping.items() if marks.get(header)]
    others = {*before, *(listed.mapping[target] for listed in lists for target in targets if target in listed.mapping)}
    after = sorted({*filter(marks.get, marks), *others.difference(restricted_columns(marks, others))})
    for listed in lists:
        if why := refusal(after, listed.mapping, listed.read_with):
            raise InputError(why if listed.mapping == mapping else f"In the list {listed}: {why}")
    if after != before:
        source.restricted = after
        source.save(update_fields=["restricted"])
        record("Columns restricted", f"{source}: {', '.join(after) or 'none'}", by=user)
        restriction = source.restrictions.create(columns=after, created_by=user)
        restricted.send(Restriction, restriction=restriction, adds=not set(after) <= set(before))
