"""Reconciliations, the verdicts of people, and where each record stands."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.urls import reverse

from matching.models import IN_BULK, Record, RecordList, Run, Source, Subject
from packs.models import AppendOnly, AppendOnlyQuerySet, Lexicon


class Reconciliation(models.Model):
    """Two sources, or one to find its duplicates, with a lexicon, settings and their runs."""

    name = models.CharField(max_length=250)
    left_source = models.ForeignKey(Source, models.PROTECT, related_name="+")
    right_source = models.ForeignKey(
        Source, models.PROTECT, related_name="+", help_text="The left one again, to find duplicates."
    )
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="+")
    settings = models.JSONField(default=dict, help_text="Only those that a person chose; the engine has the rest.")
    current = models.OneToOneField("Round", models.PROTECT, null=True, related_name="current_of")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("reconciliation", args=[self.pk])

    @property
    def is_dedupe(self) -> bool:
        return self.left_source_id == self.right_source_id

    @property
    def has_made_up_data(self) -> bool:
        return any(source.made_up for source in self.sources)

    @property
    def sources(self) -> list[Source]:
        return [self.left_source] if self.is_dedupe else [self.left_source, self.right_source]


class Round(models.Model):
    """A run's place in a reconciliation, and the owner of the cases that it and the verdicts give."""

    run = models.OneToOneField(Run, models.PROTECT, primary_key=True)
    reconciliation = models.ForeignKey(Reconciliation, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    counts = models.JSONField(default=dict, help_text="Of cases, kept up by each verdict so that no page counts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reconciliation", "number"], name="one_round_number")]

    def __str__(self) -> str:
        return f"run {self.number}"

    @property
    def waiting(self) -> int:
        return int(self.counts.get("open", 0))

    @property
    def matched(self) -> int:
        return self.count(Side.LEFT, State.MATCHED)

    def count(self, side: str, state: str) -> int:
        return int(self.counts.get(f"{side} {state}", 0))


class Side(models.TextChoices):
    LEFT = "left"
    RIGHT = "right"


class State(models.TextChoices):
    MATCHED = "matched", "Matched"
    REVIEW = "review", "In review"
    ALONE = "alone", "Without counterpart"


class Case(models.Model):
    """Where a record stands once the verdicts are applied over a run. It can be rebuilt from those two."""

    round = models.ForeignKey(Round, related_name="cases", **IN_BULK)
    record = models.ForeignKey(Record, related_name="+", **IN_BULK)
    subject = models.ForeignKey(Subject, related_name="+", **IN_BULK)
    side = models.CharField(max_length=5, choices=Side)
    cluster = models.BigIntegerField(null=True, help_text="Shared by the cases that one verdict can affect.")
    rank = models.IntegerField(help_text="The order of the queue, fixed for the run.")

    state = models.CharField(max_length=7, choices=State)
    is_open = models.BooleanField(help_text="It stands in the queue. Each question stands there under one record.")
    counterpart = models.ForeignKey(Record, null=True, related_name="+", help_text="Or the best candidate.", **IN_BULK)
    probability = models.FloatField(null=True)
    reason = models.CharField(max_length=40, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "subject"], name="one_case_of_a_subject")]
        indexes = [
            models.Index(fields=["round", "side", "state", "record"], name="case_by_state"),
            models.Index(
                fields=["round", "cluster"], condition=models.Q(cluster__isnull=False), name="case_by_cluster"
            ),
            models.Index(fields=["round", "rank"], condition=models.Q(is_open=True), name="case_in_queue"),
        ]

    def __str__(self) -> str:
        return f"record {self.record_id}: {self.state}"

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.round.reconciliation_id, self.subject_id])

    @property
    def lists(self) -> tuple[RecordList, RecordList]:
        """The record's own list, and the one in which its counterpart is sought."""
        lists = self.round.run.lists
        return (lists[0], lists[-1]) if self.side == Side.LEFT else (lists[-1], lists[0])


class Answer(models.TextChoices):
    SAME = "same"
    DIFFERENT = "different"
    NONE = "none", "No counterpart"
    WITHDRAWN = "withdrawn"


class Origin(models.TextChoices):
    SINGLE = "single"
    BULK = "bulk"
    IMPORTED = "imported"
    AUDIT = "audit"


class VerdictQuerySet(AppendOnlyQuerySet["Verdict"]):
    def in_force(self) -> "VerdictQuerySet":
        return self.filter(replaced_by=None).exclude(answer=Answer.WITHDRAWN)

    def between(self, left: int, right: int) -> "VerdictQuerySet":
        """Those about these two sources, whichever came first."""
        return self.filter(models.Q(source=left, other_source=right) | models.Q(source=right, other_source=left))

    def about(self, subjects: object) -> "VerdictQuerySet":
        return self.filter(models.Q(subject__in=subjects) | models.Q(other__in=subjects))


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
    seen = models.JSONField(help_text="The records, decisions and evidence that were on the page.")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.SINGLE)
    given_in = models.ForeignKey(Reconciliation, models.PROTECT, related_name="verdicts", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar = VerdictQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["given_in", "author", "id"], name="verdict_by_author")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(other=None, against__isnull=False, answer__in=[Answer.NONE, Answer.WITHDRAWN])
                | models.Q(other__isnull=False, against=None) & ~models.Q(answer=Answer.NONE),
                name="verdict_about_two_subjects_or_a_list",
            )
        ]

    def __str__(self) -> str:
        """What was said, as it completes "so-and-so said that"."""
        label, other = self.seen["record"]["label"], self.seen["candidates"]
        if self.answer == Answer.NONE:
            return f"“{label}” has no {'duplicate' if self.source_id == self.other_source_id else 'counterpart'}"
        if self.answer == Answer.WITHDRAWN:
            return f"a verdict on “{label}” is undone"
        return f"“{label}” and “{other[0]['label']}” are {'the same' if self.answer == Answer.SAME else 'different'}"
