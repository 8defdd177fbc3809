"""Packs and lexicons as the database keeps them."""

from functools import cached_property, lru_cache
from typing import Any, NoReturn

from django.conf import settings
from django.db import models, transaction
from django.db.models.functions import Lower
from django.urls import reverse

from packs.lexicon import Lexicon as Content
from packs.lexicon import parse_stored, shipped_lexicon
from packs.pack import Pack, load_pack, shipped_text, stored_pack


class AppendOnlyQuerySet[Row: models.Model](models.QuerySet[Row]):
    def update(self, **values: Any) -> NoReturn:
        raise TypeError(f"A {self.model.__name__} is never changed.")

    def delete(self) -> NoReturn:
        raise TypeError(f"A {self.model.__name__} is never deleted.")


class AppendOnly(models.Model):
    """A row that is written once. Its foreign keys must protect it from cascades."""

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {type(self).__name__} is never changed.")
        super().save(**options)

    def delete(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError(f"A {type(self).__name__} is never deleted.")


class StoredPack(models.Model):
    """A line of versions: one that admins edit, or a shipped pack as each release had it."""

    kind = models.CharField(max_length=50, help_text="The shipped pack that it is based on.")
    title = models.CharField(max_length=100)
    is_shipped = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("title"), condition=models.Q(is_shipped=False), name="one_pack_title"),
            models.UniqueConstraint(fields=["kind"], condition=models.Q(is_shipped=True), name="one_shipped_pack"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.pk])

    @classmethod
    def shipped(cls, kind: str) -> StoredPack:
        return cls.objects.get_or_create(kind=kind, is_shipped=True, defaults={"title": load_pack(kind).title})[0]

    @cached_property
    def content(self) -> Pack:
        """As it was when this row was first asked."""
        return load_pack(self.kind) if self.is_shipped else self.newest().content

    def newest(self) -> PackVersion:
        """A shipped pack gains a version when the installed release has another text."""
        newest = self.versions.order_by("number").last()
        if newest and (not self.is_shipped or newest.text == shipped_text(self.kind)):
            return newest
        values = {"text": shipped_text(self.kind), "message": "Shipped with arche-site"}
        return self.versions.get_or_create(number=newest.number + 1 if newest else 1, defaults=values)[0]

    def lock(self) -> PackVersion:
        """The newest version, which stays so until the commit."""
        StoredPack.objects.select_for_update(no_key=True).get(pk=self.pk)
        return self.newest()


class PackVersion(AppendOnly):
    pack = models.ForeignKey(StoredPack, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    text = models.TextField(help_text="YAML.")
    message = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "number"], name="one_pack_version_number")]

    def __str__(self) -> str:
        return f"{self.content.title}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("pack-version", args=[self.pack_id, self.number])

    @property
    def content(self) -> Pack:
        return stored_pack(self.text)


class Lexicon(models.Model):
    """A named line of versions for one pack."""

    pack = models.CharField(max_length=50)
    name = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "name"], name="one_lexicon_name_in_a_pack")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lexicon", args=[self.pk])

    @classmethod
    def shipped(cls, pack: Pack) -> Lexicon:
        """The lexicon that began as the pack's own. Later releases change it only when a person accepts them."""
        name = f"{load_pack(pack.name).title} lexicon"
        if stored := cls.objects.filter(pack=pack.name, name=name).first():
            return stored
        content = shipped_lexicon(pack)
        text = content.to_yaml()
        with transaction.atomic():
            stored, is_new = cls.objects.get_or_create(pack=pack.name, name=name)
            if is_new:
                stored.versions.create(
                    number=1, text=text, base=text, digest=content.digest, message="Shipped with arche-site"
                )
        return stored

    def newest(self) -> LexiconVersion:
        return self.versions.select_related("author").latest()

    def lock(self) -> LexiconVersion:
        """The newest version, which stays so until the commit."""
        Lexicon.objects.select_for_update(no_key=True).get(pk=self.pk)
        return self.newest()


class LexiconVersion(AppendOnly):
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    text = models.TextField(help_text="YAML, one entry a line.")
    digest = models.CharField(max_length=64)
    base = models.TextField(help_text="The shipped lexicon that it builds on, which tells local entries from the rest.")
    changed = models.JSONField(default=list, help_text="The keys of the entries that it adds, changes or removes.")
    inherited = models.JSONField(default=dict, help_text="By key, the id of the earlier version that last changed it.")
    message = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        get_latest_by = "number"
        constraints = [models.UniqueConstraint(fields=["lexicon", "number"], name="one_version_number")]

    def __str__(self) -> str:
        return f"{self.lexicon}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("lexicon-version", args=[self.lexicon_id, self.number])

    @property
    def content(self) -> Content:
        return parsed(self.text)

    @property
    def changed_in(self) -> dict[str, int]:
        """By key, the id of the version that last changed an entry. Those that are as first shipped have none."""
        return dict(self.inherited) | dict.fromkeys(self.changed, self.pk)


@lru_cache(maxsize=16)
def parsed(text: str) -> Content:
    """A version's entries. Every page of the queue needs them."""
    return parse_stored(text)
