"""What a worker makes on request: exports, audits and comparisons of runs."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from matching.models import IN_BULK, Record, Work
from review.models.rounds import Reconciliation, Round
from review.models.verdicts import Answer, Verdict


class Export(Work):
    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="exports")
    kind = models.CharField(max_length=20)
    format = models.CharField(max_length=10)
    options = models.JSONField(default=dict)
    for_admins = models.BooleanField(default=False, help_text="It may hold restricted values.")
    filename = models.CharField(max_length=255)
    rows = models.PositiveIntegerField(default=0)
    size = models.PositiveBigIntegerField(default=0)
    notes = models.JSONField(default=list, help_text="Sentences about what the file leaves out.")
    data = models.BinaryField(default=b"", help_text="Compressed with gzip.")

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("export", args=[self.reconciliation_id, self.pk])


class Audit(Work):
    round = models.ForeignKey(Round, models.PROTECT, related_name="audits")
    size = models.PositiveIntegerField(help_text="How many automatic matches to draw.")
    population = models.PositiveIntegerField(default=0, help_text="How many there were to draw from.")

    def __str__(self) -> str:
        return f"audit {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("audit", args=[self.round.reconciliation_id, self.pk])


class AuditItem(models.Model):
    audit = models.ForeignKey(Audit, models.CASCADE, related_name="items")
    left = models.ForeignKey(Record, related_name="+", **IN_BULK)
    right = models.ForeignKey(Record, related_name="+", **IN_BULK)
    is_match = models.BooleanField(help_text="The others are rejected pairs, mixed in to keep the audit blind.")
    auditor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    touched_at = models.DateTimeField(null=True, help_text="When it was handed out, or answered.")
    answer = models.CharField(max_length=10, choices=Answer, blank=True)
    verdict = models.ForeignKey(Verdict, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"records {self.left_id} and {self.right_id}"


class Comparison(Work):
    earlier = models.ForeignKey(Round, models.CASCADE, related_name="+")
    later = models.ForeignKey(Round, models.CASCADE, related_name="+")
    counts = models.JSONField(default=dict, help_text="Of pairs, by the kind of shift.")

    def __str__(self) -> str:
        return f"{self.earlier} and {self.later}"

    def get_absolute_url(self) -> str:
        return reverse("comparison", args=[self.later.reconciliation_id, self.pk])


class Shift(models.Model):
    """A pair that two runs decide differently."""

    comparison = models.ForeignKey(Comparison, related_name="shifts", **IN_BULK)
    kind = models.CharField(max_length=10)
    number = models.IntegerField(help_text="Within its kind.")
    left = models.ForeignKey(Record, related_name="+", **IN_BULK)
    right = models.ForeignKey(Record, related_name="+", **IN_BULK)
    outcomes = models.JSONField(help_text="In each run: the decision, the reason and the probability.")

    class Meta:
        indexes = [models.Index(fields=["comparison", "kind", "number"], name="shift_by_kind")]

    def __str__(self) -> str:
        return f"records {self.left_id} and {self.right_id}: {self.kind}"
