"""Reconciliations and their runs."""

from django.db import models
from django.urls import reverse

from matching.models import RecordList, Run, Scorer, Source
from packs.models import Lexicon, StoredPack


class Side(models.TextChoices):
    LEFT = "left"
    RIGHT = "right"


class State(models.TextChoices):
    MATCHED = "matched", "Matched"
    REVIEW = "review", "In review"
    ALONE = "alone", "Without counterpart"


class Reconciliations(models.QuerySet["Reconciliation"]):
    def standing(self) -> Reconciliations:
        """With their sources, and without those that are being deleted with one."""
        kept = self.filter(left_source__is_deleted=False, right_source__is_deleted=False)
        return kept.select_related("left_source", "right_source")


class Reconciliation(models.Model):
    """Two sources, or one to find its duplicates, with a lexicon, settings and their runs."""

    name = models.CharField(max_length=250)
    left_source = models.ForeignKey(Source, models.PROTECT, related_name="+")
    right_source = models.ForeignKey(
        Source, models.PROTECT, related_name="+", help_text="The left one again, to find duplicates."
    )
    chosen_pack = models.ForeignKey(
        StoredPack, models.PROTECT, null=True, related_name="+", help_text="Empty to follow its sources."
    )
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="+")
    settings = models.JSONField(default=dict, help_text="Only those that a person chose; the engine has the rest.")
    scorer = models.ForeignKey(
        Scorer, models.PROTECT, null=True, related_name="+", help_text="Empty for the unlabelled weights."
    )
    current = models.OneToOneField("Round", models.PROTECT, null=True, related_name="current_of")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Reconciliations.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("reconciliation", args=[self.pk])

    @property
    def stored_pack(self) -> StoredPack:
        """The pack of its next run. Of its sources' packs, one's own comes before the shipped one."""
        return self.chosen_pack or self.left_source.own_pack or self.right_source.stored_pack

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
    left_out = models.JSONField(default=dict, help_text="By side, the restricted fields that its cases are without.")
    grid = models.JSONField(null=True, help_text="The squares of the dashboard's map, if the lists have points.")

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

    @property
    def sides(self) -> dict[str, RecordList]:
        return dict(zip(Side.values, self.run.lists, strict=False))

    def count(self, side: str, state: str) -> int:
        return int(self.counts.get(f"{side} {state}", 0))
