"""What workers learn from verdicts, and what people have put to use."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from matching.models import UNFINISHED, Run, Scorer, Work
from packs.models import AppendOnly
from review.models import Reconciliation

UNLABELLED = "Unlabelled weights"


class Training(Work):
    """Learning a scorer, or validating another reconciliation's. It changes nothing until a person activates it."""

    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="trainings")
    tried = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", help_text="Empty to learn one.")
    tried_from = models.ForeignKey(Reconciliation, models.SET_NULL, null=True, related_name="+")
    known_up_to = models.BigIntegerField(help_text="The newest verdict at the time.")
    verdicts = models.PositiveIntegerField(default=0, help_text="How many it could learn from or validate on.")
    against = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", help_text="The one in use.")
    scorer = models.ForeignKey(
        Scorer, models.PROTECT, null=True, related_name="+", help_text="Empty if the unlabelled weights won."
    )
    is_better = models.BooleanField(default=False, help_text="Clearly, than the one in use.")
    pins = models.JSONField(default=dict, help_text="What else it was made with.")
    report = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reconciliation"], condition=models.Q(status__in=UNFINISHED), name="one_training_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"training {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("training", args=[self.reconciliation_id, self.pk])

    @property
    def offers_a_scorer(self) -> bool:
        """The unlabelled weights count as one, but not as the outcome of a validation that failed."""
        return "proposed" in self.report and self.tried_id in (None, self.scorer_id)


class Version(AppendOnly):
    """A scorer with its thresholds, from the time that a person put it to use. It goes with its reconciliation."""

    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="scorer_versions")
    number = models.PositiveIntegerField()
    scorer = models.ForeignKey(
        Scorer, models.PROTECT, null=True, related_name="+", help_text="Empty for the unlabelled weights."
    )
    label = models.CharField(max_length=200)
    thresholds = models.JSONField(help_text="Only those that were chosen, as in the reconciliation's settings.")
    training = models.ForeignKey(Training, models.CASCADE, null=True, related_name="versions")
    restores = models.PositiveIntegerField(null=True, help_text="The number of the version that it goes back to.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["reconciliation", "number"], name="one_scorer_version_number")]

    def __str__(self) -> str:
        return f"{self.label} (version {self.number})"


def scorer_of(run: Run) -> str:
    """The one that it pinned, in words."""
    if run.scorer_id is None:
        return UNLABELLED
    versions = Version.objects.filter(reconciliation__rounds=run.pk, created_at__lte=run.created_at)
    return str(versions.filter(scorer=run.scorer_id).first() or f"Scorer {run.scorer_id}")
