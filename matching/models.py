"""Sources, their lists and records, and the engine's runs."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from packs.errors import InputError
from packs.models import LexiconVersion, PackVersion, StoredPack
from packs.pack import Pack, load_pack

# A record's id is its list's id times this, plus its position. So the engine's positions become ids by
# addition, a list is a range of the primary key, and bulk writes need not read any id back.
IDS_PER_LIST = 10**8

# Tables with a row for every record or pair are written and deleted in bulk, and index only what pages ask for.
IN_BULK: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False, "db_index": False}


class Status(models.TextChoices):
    QUEUED = "queued", "Waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = [Status.QUEUED, Status.RUNNING]
WITHDRAWN = "withdrawn"  # a status that only a list can have


class Work(models.Model):
    """Something that a worker makes in the background. Its rows count for nothing until it is done."""

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    stage = models.CharField(max_length=20, blank=True)
    progress = models.FloatField(default=0, help_text="The share of the stage that is done.")
    attempt = models.PositiveSmallIntegerField(default=0)
    heartbeat = models.DateTimeField(default=timezone.now)
    failure = models.TextField(blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def is_unfinished(self) -> bool:
        return self.status in UNFINISHED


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
    def get_queryset(self) -> models.QuerySet["Source"]:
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

    def stored_lists(self) -> models.QuerySet["RecordList"]:
        """Newest first, without those that are withdrawn."""
        return self.lists.filter(status=Status.DONE).order_by("-pk")

    def lists_ever_stored(self) -> models.QuerySet["RecordList"]:
        """Newest first. Verdicts may have been given on any of them."""
        return self.lists.filter(status__in=[Status.DONE, WITHDRAWN]).order_by("-pk")

    def current_list(self) -> "RecordList":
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


class Lists(models.QuerySet["RecordList"]):
    def current(self) -> "Lists":
        """Each source's newest list that is stored and not withdrawn."""
        newest = RecordList.objects.filter(status=Status.DONE).values("source").annotate(last=models.Max("pk"))
        return self.filter(pk__in=newest.values("last"))


class RecordList(Work):
    """One upload of a source. Its records never change once they are stored."""

    status = models.CharField(max_length=10, choices=[*Status.choices, (WITHDRAWN, "Withdrawn")], default=Status.QUEUED)
    source = models.ForeignKey(Source, models.PROTECT, related_name="lists")
    upload = models.OneToOneField(Upload, models.PROTECT, related_name="record_list")
    filename = models.CharField(max_length=255)
    pack_version = models.ForeignKey(
        PackVersion, models.PROTECT, null=True, related_name="+", help_text="It was read with. Empty in old lists."
    )
    read_options = models.JSONField(default=dict)
    mapping = models.JSONField(help_text="The column that gives the id and each of the pack's fields.")
    columns = models.JSONField(default=list, help_text="The file's headers, in the order of each record's cells.")
    fields = models.JSONField(default=list, help_text="The pack's fields that the records have.")
    digest = models.CharField(max_length=64, blank=True, help_text="Of the records, whatever their order.")
    size = models.PositiveIntegerField(default=0)
    carried_over = models.PositiveIntegerField(default=0, help_text="Records that an earlier list had too.")
    with_problems = models.PositiveIntegerField(default=0)
    problem_counts = models.JSONField(default=dict, help_text="Records, by the kind of problem.")
    notes = models.JSONField(default=list, help_text="What the reader said of the file as a whole.")
    withdrawn_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    withdrawn_at = models.DateTimeField(null=True)

    objects = Lists.as_manager()

    class Meta:
        constraints = [
            # Two at once would not see each other's subjects.
            models.UniqueConstraint(
                fields=["source"], condition=models.Q(status__in=UNFINISHED), name="one_list_stored_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("list", args=[self.pk])

    @property
    def first_id(self) -> int:
        return self.pk * IDS_PER_LIST

    @property
    def id_range(self) -> tuple[int, int]:
        return self.first_id, self.first_id + IDS_PER_LIST - 1

    @property
    def read_with(self) -> Pack:
        return self.pack_version.content if self.pack_version else load_pack(self.source.pack_name)

    @property
    def restricted_columns(self) -> list[str]:
        from matching.intake.restricted import restricted_columns

        return restricted_columns(self.source.restricted, self.columns)

    @property
    def restricted_fields(self) -> list[str]:
        from matching.intake.restricted import restricted_fields

        packs = (self.read_with, self.source.pack) if self.source.restricted else ()
        found = (name for pack in packs for name in restricted_fields(self.source.restricted, self.mapping, pack))
        return list(dict.fromkeys(found))

    def misfit(self, pack: Pack) -> str:
        """Why the pack cannot run on these records as they were read. Empty if it can."""
        read_with = self.read_with
        if pack.label != read_with.label:
            return f"the records of {self.source} are named by the field “{read_with.label}”, not “{pack.label}”"
        for field in pack.fields:
            is_number = field.name in read_with.number_fields
            if field.name in self.fields and is_number != (field.name in pack.number_fields):
                return f"{self.source} has the field “{field.name}” as {'a number' if is_number else 'text'}"
        return ""

    def records(self) -> models.QuerySet["Record"]:
        return Record.objects.filter(pk__range=self.id_range).order_by("pk")


class ListReport(models.Model):
    """What is known of a list as a whole, and is too large to load with it."""

    record_list = models.OneToOneField(RecordList, models.CASCADE, primary_key=True, related_name="+")
    problems = models.BinaryField(help_text="The CSV to download, gzipped.")
    footprint = models.JSONField(default=dict, help_text="Some points from wherever it has any, by field.")

    def __str__(self) -> str:
        return f"report of list {self.pk}"


class Subject(models.Model):
    """One source's record across uploads. It has the id of the record that introduced it."""

    source = models.ForeignKey(Source, related_name="+", **IN_BULK)

    def __str__(self) -> str:
        return f"subject {self.pk}"


class Record(models.Model):
    record_list = models.ForeignKey(RecordList, related_name="+", **IN_BULK)
    subject = models.ForeignKey(Subject, related_name="records", **IN_BULK)
    key = models.TextField(help_text="The file's own id, which may repeat.")
    row = models.PositiveIntegerField(help_text="As a spreadsheet numbers it.")
    label = models.TextField(blank=True)
    values = models.JSONField(help_text="By the pack's fields.")
    cells = models.JSONField(help_text="Every original column.")
    problems = models.TextField(blank=True, help_text="A sentence a line.")
    problem_kinds = models.TextField(blank=True, help_text="Separated by spaces.")

    hidden: frozenset[str] = frozenset()  # the fields that a Mask has taken out of this copy

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "record_list"], name="one_record_of_a_subject")]

    def __str__(self) -> str:
        return self.label or f"Row {self.row}"


class Scorer(models.Model):
    """What was learned from verdicts, as data. It never changes."""

    data = models.JSONField()

    def __str__(self) -> str:
        return f"scorer {self.pk}"


class Run(Work):
    """The engine applied to frozen inputs, its pins."""

    engine_version = models.CharField(max_length=20, blank=True)
    pack_name = models.CharField(max_length=50)
    pack_version = models.ForeignKey(
        PackVersion, models.PROTECT, null=True, related_name="+", help_text="Empty in old runs of a shipped pack."
    )
    lexicon_version = models.ForeignKey(LexiconVersion, models.PROTECT, related_name="+")
    scorer = models.ForeignKey(
        Scorer, models.PROTECT, null=True, related_name="+", help_text="Empty for the unlabelled weights."
    )
    settings = models.JSONField()
    left_list = models.ForeignKey(RecordList, models.PROTECT, related_name="+")
    right_list = models.ForeignKey(
        RecordList, models.PROTECT, null=True, related_name="+", help_text="Empty for a list against itself."
    )
    verdicts = models.JSONField(default=dict, help_text="Those in force, by the records' positions.")
    context = models.JSONField(default=dict, help_text="What the engine learned about the lists.")

    def __str__(self) -> str:
        return f"run {self.pk}"

    @property
    def pack(self) -> Pack:
        return self.pack_version.content if self.pack_version else load_pack(self.pack_name)

    @property
    def lists(self) -> list[RecordList]:
        return [self.left_list, self.right_list] if self.right_list else [self.left_list]

    @property
    def one_to_one(self) -> bool:
        return self.right_list_id is not None and bool(self.settings["one_to_one"])


class Decision(models.TextChoices):
    MATCH = "match"
    REVIEW = "review"
    NO_MATCH = "no_match"


class Pair(models.Model):
    """The engine's answer about two records. Verdicts never change it."""

    run = models.ForeignKey(Run, related_name="pairs", **IN_BULK)
    left = models.ForeignKey(Record, related_name="+", **IN_BULK)
    right = models.ForeignKey(Record, related_name="+", **IN_BULK)
    decision = models.CharField(max_length=10, choices=Decision)
    reason = models.CharField(max_length=40)
    probability = models.FloatField()
    channels = models.TextField()
    evidence = models.JSONField(help_text="Numbers, which are put into words on display.")

    class Meta:
        indexes = [
            models.Index(fields=["run", "left"], name="pair_by_left"),
            models.Index(fields=["run", "right"], name="pair_by_right"),
        ]

    def __str__(self) -> str:
        return f"{self.left_id} and {self.right_id}: {self.decision}"
