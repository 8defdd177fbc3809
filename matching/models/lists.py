"""Stored lists and their records."""

from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from matching.models.sources import WITHDRAWN, Source, Upload
from matching.models.work import UNFINISHED, Status, Work
from packs.models import PackVersion
from packs.pack import Pack, load_pack

# A record's id is its list's id times this, plus its position. So the engine's positions become ids by
# addition, a list is a range of the primary key, and bulk writes need not read any id back.
IDS_PER_LIST = 10**8

# Tables with a row for every record or pair are written and deleted in bulk, and index only what pages ask for.
IN_BULK: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False, "db_index": False}


class Lists(models.QuerySet["RecordList"]):
    def current(self) -> Lists:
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

    def records(self) -> models.QuerySet[Record]:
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
