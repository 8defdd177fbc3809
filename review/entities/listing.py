"""Entities a page at a time, or found by their records' words."""

import re
from dataclasses import dataclass

from django.db.models import QuerySet

from matching import display
from matching.masking import Mask
from matching.models import Record
from review import search
from review.entities import master
from review.models import Case, Entity, Membership, Sweep

VIEWS = {"joined": "With several records", "conflicts": "With a conflict", "all": "All"}
MOST_FOUND = 30


@dataclass(frozen=True)
class Line:
    entity: Entity
    entry: Record
    about: str
    members: list[master.Member]


def page(view: str, window: slice) -> QuerySet[Entity]:
    rows = (
        Entity.objects.filter(has_conflict=True)
        if view == "conflicts"
        else Entity.objects.filter(size__gt=int(view == "joined"))
    )
    return Entity.objects.filter(pk__in=list(rows.order_by("pk").values_list("pk", flat=True)[window]))


def found(sweep: Sweep, text: str) -> QuerySet[Entity]:
    if code := re.fullmatch(r"[Ee]([0-9]{1,15})", text.strip()):
        return Entity.objects.filter(pk=code[1], size__gt=0)
    ids = list(
        search.having(Case.objects.filter(round__in=sweep.rounds), text).values_list("pk", flat=True)[:MOST_FOUND]
    )
    homes = Membership.objects.filter(subject__in=Case.objects.filter(pk__in=ids).values("subject"))
    return Entity.objects.filter(pk__in=homes.values("entity"), size__gt=0)


def lines(sweep: Sweep, entities: QuerySet[Entity], mask: Mask) -> list[Line]:
    listed = list(entities.defer("ties").order_by("pk"))
    members = master.members(sweep, [entity.pk for entity in listed], mask)
    rules = {source: master.Rule.of(source.pack) for source in {group[0].source for group in members.values()}}
    shown = []
    for entity in listed:
        if group := members.get(entity.pk):
            rule = rules[group[0].source]
            entry = rule.entry(group)
            shown.append(Line(entity, entry, display.summary(entry, rule.pack), group))
    return shown
