"""Lexicons as the database keeps them."""

from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from django.conf import settings
from django.db import models, transaction

from packs import lexicon
from packs.pack import Pack

Row = TypeVar("Row", bound=models.Model)


class AppendOnlyQuerySet(models.QuerySet[Row]):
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


class Lexicon(models.Model):
    """A named line of versions for one pack."""

    pack = models.CharField(max_length=50)
    name = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "name"], name="one_lexicon_name_in_a_pack")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def shipped(cls, pack: Pack) -> "Lexicon":
        """The pack's own lexicon. It follows each release for as long as no person has published a version."""
        content = lexicon.shipped_lexicon(pack)
        with transaction.atomic():
            stored, _ = cls.objects.select_for_update().get_or_create(pack=pack.name, name=f"{pack.title} lexicon")
            last = stored.versions.order_by("number").last()
            if last is None or (last.author_id is None and last.digest != content.digest):
                stored.versions.create(
                    number=last.number + 1 if last else 1,
                    text=content.to_yaml(),
                    digest=content.digest,
                    message="Shipped with arche-site",
                )
        return stored


class LexiconVersion(AppendOnly):
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    text = models.TextField(help_text="YAML, one entry a line.")
    digest = models.CharField(max_length=64)
    message = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        get_latest_by = "number"
        constraints = [models.UniqueConstraint(fields=["lexicon", "number"], name="one_version_number")]

    def __str__(self) -> str:
        return f"{self.lexicon}, version {self.number}"


@lru_cache(maxsize=8)
def parsed(text: str) -> lexicon.Lexicon:
    """A version's entries. Every page of the queue needs them."""
    return lexicon.parse_lexicon(text)
