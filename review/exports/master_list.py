"""The master list: a row for each entity that has a record in a reconciliation's sources."""

import polars as pl

from packs.errors import InputError
from review.entities import master, sweeps
from review.exports.snapshot import Snapshot, table
from review.models import Case, Entity, Membership, State


def master_list(snapshot: Snapshot) -> pl.DataFrame:
    """An entity that is still in review stands in it only with a record of the preferred source: it is not new."""
    sweep = sweeps.catch_up()
    for listed in snapshot.round.run.lists:
        if listed.pk not in sweep.lists:
            raise InputError(
                f"The entities are formed from another list of {listed.source} than this run compared. "
                "Run this reconciliation again first."
            )
    rule = master.Rule.of(snapshot.pack)
    own_sources = set(snapshot.round.reconciliation.sources)
    preferred = min(own_sources, key=rule.rank)
    entity_of = dict(Membership.objects.values_list("subject", "entity"))
    groups: dict[int, list[master.Member]] = {}
    for used, source in master.sources_of(sweep).items():
        if source.pack_name == snapshot.pack.name:
            listed = source.lists.get(pk=used)
            records = list(listed.records().defer("cells", "problems"))
            snapshot.mask.hide(records)
            snapshot.note_restricted(listed)
            for record in records:
                groups.setdefault(entity_of[record.subject_id], []).append(master.Member(source, record))
    in_review = set(Case.objects.filter(round=snapshot.round, state=State.REVIEW).values_list("subject", flat=True))
    conflicts = set(Entity.objects.filter(has_conflict=True).values_list("pk", flat=True))

    entries, held_back = [], 0
    for pk, members in sorted(groups.items()):
        sources = {member.source for member in members}
        is_open = any(member.record.subject_id in in_review for member in members)
        if is_open and preferred not in sources:
            held_back += 1
        elif sources & own_sources:
            attention = "; ".join(
                word for word, applies in (("in review", is_open), ("conflict", pk in conflicts)) if applies
            )
            entries.append((Entity.code_of(pk), rule.givers(members), members, attention or None))
    snapshot.note(held_back, f"Left out as in review or marked unsure, and not known to {preferred}")

    given = {name for _, givers, _, _ in entries for name in givers} | {snapshot.pack.label}
    columns = [column for column in rule.columns if column.fields[0] in given]
    names = [name for column in columns for name in column.fields]
    rows = [
        (
            code,
            *(givers[name].record.values.get(name) if name in givers else None for name in names),
            *(giver.source.name if (giver := givers.get(column.fields[0])) else None for column in columns),
            "; ".join(f"{member.source}: {member.record.key}" for member in members),
            attention,
        )
        for code, givers, members, attention in entries
    ]
    origins = [f"{'point' if len(column.fields) > 1 else column.fields[0]}_taken_from" for column in columns]
    return table(["id", *names, *origins, "records", "attention"], rows)
