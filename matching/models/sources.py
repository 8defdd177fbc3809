"""Sources, and the files that are uploaded for them."""

from typing import TYPE_CHECKING

from django.db import models
from django.db.models.functions import Lower

from matching.models.work import Status, Work
from packs.errors import InputError
from packs.models import StoredPack
from packs.pack import Pack, load_pack

if TYPE_CHECKING:
    from matching.models.lists import RecordList

WITHDRAWN = "withdrawn"  # a status that only a list can have


class OfAPack(models.Model):
    pack_name = models.CharField(max_length=50)  # its kind: the shipped pack, or the one that its own is based on
    own_pack = models.ForeignKey(StoredPack, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def pack(self) -> Pack:
        return self.own_pack.content if self.own_pack else load_pack(self.pack_name)

    @property
    def stored_pack(self) -> StoredPack:
        return self.own_pack or StoredPack.shipped(self.pack_name)


class UndeletedSources(models.Manager["Source"]):
    def get_queryset(self) -> models.QuerySet[Source]:
        return super().get_queryset().filter(is_deleted=False)


class Source(OfAPack):
    """A register that someone keeps. Of one that is deleted, an empty row stays for its verdicts to point to."""

    name = models.CharField(max_length=100)
    made_up = models.BooleanField(default=False)
    restricted = models.JSONField(default=list, help_text="The headers that an admin marked, in any of its lists.")
    is_deleted = models.BooleanField(default=False)

    objects = UndeletedSources()

    class Meta:
        ordering = [Lower("name")]
        constraints = [models.UniqueConstraint(Lower("name"), name="one_source_name")]

    def __str__(self) -> str:
        return self.name

    def stored_lists(self) -> models.QuerySet[RecordList]:
        """Newest first, without those that are withdrawn."""
        return self.lists.filter(status=Status.DONE).order_by("-pk")

    def lists_ever_stored(self) -> models.QuerySet[RecordList]:
        """Newest first. Verdicts may have been given on any of them."""
        return self.lists.filter(status__in=[Status.DONE, WITHDRAWN]).order_by("-pk")

    def current_list(self) -> RecordList:
        """The one that a run takes."""
        if current := self.lists.current().first():
            return current
        raise InputError(f"{self} has no list to use. Upload one, or restore one that was withdrawn.")


class Restriction(Work):
    """A change of a source's restricted columns. Pages obey it at once; a worker brings searches and maps in line."""

    source = models.ForeignKey(Source, models.PROTECT, related_name="restrictions")
    columns = models.JSONField(help_text="Those that are restricted from then on.")

    def __str__(self) -> str:
        return f"restriction {self.pk}"


class Erasure(Work):
    """The deletion of a source, with all that was derived from it."""

    source = models.OneToOneField(Source, models.PROTECT, related_name="+")
    name = models.CharField(max_length=100, help_text="The one that the source had.")

    def __str__(self) -> str:
        return f"erasure of source {self.source_id}"


class Upload(OfAPack):
    """A file as it arrived. It becomes a list when someone confirms how to read it."""

    filename = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField(default=0)
    is_workbook = models.BooleanField(default=False)
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="+", help_text="Empty for a new one.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.filename


class UploadPart(models.Model):
    """A file is kept in parts, so that no request holds it whole or locks the database for long."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"part of upload {self.upload_id}"


class Reading(Work):
    """A worker's reading of an upload, for its preview."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="readings")
    options = models.JSONField()
    sample = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"reading of upload {self.upload_id}"
