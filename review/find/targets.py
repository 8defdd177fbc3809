"""What a question can be asked of: a stored list, or the entities of one kind."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse

from matching.display import page_showing
from matching.models import RecordList, Status
from packs.errors import InputError
from packs.models import Lexicon, LexiconVersion
from packs.pack import Pack, load_pack
from review.entities import sweeps
from review.models import Preference, Reconciliation, Sweep

VERSION = 2  # of what an index holds. Stored ones of another version are built again.
LIST, ENTITIES = "list", "entities"


class Unknown(InputError):
    """There is no such list or entities, or no longer."""


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@dataclass(frozen=True)
class Target:
    lists: list[RecordList]
    sweep: Sweep | None = None  # for entities

    @property
    def key(self) -> str:
        return f"{ENTITIES}-{self.lists[0].source.pack_name}" if self.sweep else f"{LIST}-{self.lists[0].pk}"

    def __str__(self) -> str:
        return f"Entities: {self.pack.title.lower()}" if self.sweep else self.lists[0].source.name

    @cached_property
    def pack(self) -> Pack:
        source = self.lists[0].source
        return (
            source.pack if len({each.source.own_pack_id for each in self.lists}) == 1 else load_pack(source.pack_name)
        )

    @cached_property
    def restricted(self) -> list[str]:
        """Among the entities, what one source restricts is restricted in all."""
        return sorted({name for each in self.lists if each.source.restricted for name in each.restricted_fields})

    @cached_property
    def lexicon_version(self) -> LexiconVersion:
        """The newest of the lexicon that its newest reconciliation uses. Its text is not loaded."""
        sources = [each.source_id for each in self.lists]
        using = Reconciliation.objects.filter(Q(left_source__in=sources) | Q(right_source__in=sources))
        lexicon = using.values_list("lexicon", flat=True).first() or Lexicon.shipped(self.pack).pk
        return LexiconVersion.objects.filter(lexicon=lexicon).only("pk").latest()

    def terms(self, hides: bool) -> str:
        return _digest(VERSION, self.pack, settings.ARCHE_ENCODER, self.restricted, hides)

    @cached_property
    def state(self) -> str:
        if not self.sweep:
            return _digest(self.lexicon_version.pk)
        preferred = list(
            Preference.objects.filter(pack_name=self.lists[0].source.pack_name).values("order", "by_field")
        )
        return _digest(self.lexicon_version.pk, self.sweep.pk, [each.pk for each in self.lists], preferred)

    def url_of(self, key: int) -> str:
        """Of a candidate's entity, or of the page of its list that shows it."""
        if self.sweep:
            return reverse("entity", args=[key])
        return reverse("list", args=[self.lists[0].pk], query={"page": page_showing(key)})


def _stored() -> QuerySet[RecordList]:
    return RecordList.objects.filter(status=Status.DONE).select_related("source__own_pack").order_by("pk")


def _entities() -> list[Target]:
    sweep, kinds = sweeps.latest(), dict[str, list[RecordList]]()
    for each in _stored().filter(pk__in=sweep.lists if sweep else []):
        kinds.setdefault(each.source.pack_name, []).append(each)
    return [Target(lists, sweep) for lists in kinds.values()]


def targets() -> list[Target]:
    """The entities of each kind, and then each source's current list."""
    current = _stored().filter(pk__in=RecordList.objects.current().values("pk"))
    return [*_entities(), *(Target([each]) for each in sorted(current, key=lambda each: each.source.name.casefold()))]


def target_of(key: str | RecordList) -> Target:
    """From a key such as `list-12` or `entities-place`, or from any stored list."""
    key = key if isinstance(key, str) else f"{LIST}-{key.pk}"
    if number := re.fullmatch(rf"{LIST}-([0-9]{{1,18}})", key):
        if found := _stored().filter(pk=number[1]).first():
            return Target([found])
        raise Unknown("There is no such list. It may have been withdrawn or deleted.")
    if target := next((target for target in _entities() if target.key == key), None):
        return target
    raise Unknown("There are no such entities. They come from the matches of a finished run.")
