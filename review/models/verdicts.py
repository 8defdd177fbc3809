"""What people have said."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse

from matching.models import RecordList, Source, Status, Subject, Work
from packs.models import AppendOnly, AppendOnlyQuerySet
from review.models.rounds import Reconciliation

DRAFT = "draft"


class Answer(models.TextChoices):
    SAME = "same"
    DIFFERENT = "different"
    NONE = "none", "No counterpart"
    UNSURE = "unsure"
    WITHDRAWN = "withdrawn", "Undone"


class Origin(models.TextChoices):
    SINGLE = "single", "Case by case"
    BULK = "bulk", "In bulk"
    IMPORTED = "imported"
    AUDIT = "audit"
    ENTITY = "entity", "Split or merge"


class Batch(Work):
    """Verdicts that are previewed, given and undone as one."""

    status = models.CharField(max_length=10, choices=[(DRAFT, "Preview"), *Status.choices], default=DRAFT)
    reconciliation = models.ForeignKey(Reconciliation, models.PROTECT, related_name="batches")
    origin = models.CharField(max_length=10, choices=Origin)
    title = models.TextField()
    note = models.TextField(blank=True)
    items = models.JSONField(default=list, help_text="For each verdict: record, other record, answer, comment.")
    size = models.PositiveIntegerField(default=0)
    known_up_to = models.BigIntegerField(default=0, help_text="The newest verdict at the time of the preview.")
    given = models.PositiveIntegerField(default=0)
    left_out = models.PositiveIntegerField(default=0)
    objections = models.JSONField(default=list, help_text="Of the first that were left out: what, and why.")
    undoes = models.ForeignKey("self", models.PROTECT, null=True, related_name="undoings")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("batch", args=[self.reconciliation_id, self.pk])


class VerdictQuerySet(AppendOnlyQuerySet["Verdict"]):
    def in_force(self) -> VerdictQuerySet:
        return self.filter(replaced_by=None).exclude(answer=Answer.WITHDRAWN)

    def between(self, left: int, right: int) -> VerdictQuerySet:
        """Those about these two sources, whichever came first."""
        return self.filter(models.Q(source=left, other_source=right) | models.Q(source=right, other_source=left))

    def about(self, subjects: object) -> VerdictQuerySet:
        return self.filter(models.Q(subject__in=subjects) | models.Q(other__in=subjects))

    def as_history(self) -> VerdictQuerySet:
        """Newest first, with what a page says about each."""
        return self.select_related("author", "replaces", "replaced_by").order_by("-pk")


class Verdict(AppendOnly):
    """A person's answer about two subjects, or about one. It binds wherever their sources meet.

    To undo a verdict is to add one that replaces it.
    """

    answer = models.CharField(max_length=10, choices=Answer)
    subject = models.ForeignKey(Subject, models.PROTECT, related_name="+")
    other = models.ForeignKey(Subject, models.PROTECT, null=True, related_name="+")
    # Not indexed: two sources have all the verdicts of their reconciliation, and SQLite would prefer such an index.
    source = models.ForeignKey(Source, models.PROTECT, related_name="+", db_index=False)
    other_source = models.ForeignKey(Source, models.PROTECT, related_name="+", db_index=False)
    against = models.ForeignKey(
        RecordList, models.PROTECT, null=True, related_name="+", help_text="The list that has no counterpart."
    )
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="replaced_by")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.SINGLE)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="verdicts", db_index=False)
    given_in = models.ForeignKey(Reconciliation, models.PROTECT, null=True, related_name="verdicts", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)
    comment = models.TextField(blank=True)
    seen = models.JSONField(help_text="The records, decisions and evidence that were on the page.")

    objects: ClassVar = VerdictQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["given_in", "author", "origin", "id"], name="verdict_by_author"),
            models.Index(fields=["batch", "id"], condition=models.Q(batch__isnull=False), name="verdict_by_batch"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(other=None, against__isnull=False)
                & ~models.Q(answer__in=[Answer.SAME, Answer.DIFFERENT])
                | models.Q(other__isnull=False, against=None) & ~models.Q(answer=Answer.NONE),
                name="verdict_about_two_subjects_or_a_list",
            )
        ]

    def __str__(self) -> str:
        """What was said, as it completes "so-and-so said that"."""
        label = self.seen["record"]["label"]
        if self.answer == Answer.WITHDRAWN:
            return f"a verdict on “{label}” is undone"
        if self.other_id is None:
            noun = "duplicate" if self.source_id == self.other_source_id else "counterpart"
            return f"“{label}” has no {noun}" if self.answer == Answer.NONE else f"“{label}” may have a {noun}"
        relation = {"same": "are the same", "different": "are different"}.get(self.answer, "may or may not be the same")
        return f"“{label}” and “{self.seen['candidates'][0]['label']}” {relation}"

    @property
    def subjects(self) -> list[int]:
        return [self.subject_id, self.other_id] if self.other_id else [self.subject_id]

    @property
    def is_emptied(self) -> bool:
        """One of its sources was deleted."""
        return "emptied" in self.seen

    @property
    def is_in_force(self) -> bool:
        return self.answer != Answer.WITHDRAWN and not hasattr(self, "replaced_by")
