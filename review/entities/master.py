"""One entry for an entity: each field from the most preferred source that has it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from matching.display import Column
from matching.masking import Mask
from matching.models import Record, RecordList, Source
from packs.models import StoredPack
from packs.pack import Pack, load_pack
from review.fields import all_columns
from review.models import Membership, Preference, Sweep


class Member(NamedTuple):
    source: Source
    record: Record


@dataclass(frozen=True)
class Rule:
    pack: Pack
    preference: Preference

    @classmethod
    def of(cls, pack: Pack) -> Rule:
        """With the fields that the packs of other sources of its kind add."""
        sources = Source.objects.filter(pack_name=pack.name).order_by().distinct()
        own = StoredPack.objects.filter(pk__in=sources.values("own_pack")).order_by("pk")
        shipped = [load_pack(pack.name)] if sources.filter(own_pack=None).exists() else []
        fields = {field.name: field for field in pack.fields}
        for other in (*shipped, *(stored.content for stored in own)):
            fields |= {f.name: f for f in other.fields if f.name not in fields and other.label == pack.label}
        pack = replace(pack, fields=tuple(fields.values()))
        return cls(pack, Preference.objects.filter(pack_name=pack.name).first() or Preference(pack_name=pack.name))

    @cached_property
    def columns(self) -> list[Column]:
        return all_columns(self.pack)

    def rank(self, source: Source) -> tuple[int, int]:
        order = self.preference.order
        return order.index(source.pk) if source.pk in order else len(order), source.pk

    def givers(self, members: Iterable[Member]) -> dict[str, Member]:
        """By field, for those that any record has. A point's two numbers come from one record."""
        ranked = sorted(members, key=lambda member: (self.rank(member.source), member.record.pk))
        chosen = {}
        for column in self.columns:
            having = [member for member in ranked if member.record.values.get(column.fields[0]) is not None]
            if having:
                favourite = self.preference.by_field.get(column.fields[0])
                giver = next((member for member in having if member.source.pk == favourite), having[0])
                chosen.update(dict.fromkeys(column.fields, giver))
        return chosen

    def entry(self, members: Sequence[Member]) -> Record:
        """The chosen values, as a record that is stored nowhere."""
        values = {name: giver.record.values.get(name) for name, giver in self.givers(members).items()}
        return Record(values=values, label=values.get(self.pack.label) or "", row=members[0].record.row)


def sources_of(sweep: Sweep) -> dict[int, Source]:
    """By the list of theirs that is in use."""
    lists = RecordList.objects.filter(pk__in=sweep.lists, source__is_deleted=False).select_related("source__own_pack")
    return {used.pk: used.source for used in lists}


def members(sweep: Sweep, entities: Iterable[int], mask: Mask, subjects: Iterable[int] = ()) -> dict[int, list[Member]]:
    """By entity. `subjects` adds single records of other entities."""
    sources = sources_of(sweep)
    wanted = Membership.objects.filter(Q(entity__in=list(entities)) | Q(subject__in=list(subjects)))
    entity_of = dict(wanted.values_list("subject", "entity"))
    found: dict[int, list[Member]] = {}
    records = sorted(Record.objects.filter(subject__in=entity_of, record_list__in=sources), key=lambda r: r.pk)
    mask.hide(records)
    for record in records:
        found.setdefault(entity_of[record.subject_id], []).append(Member(sources[record.record_list_id], record))
    return found
