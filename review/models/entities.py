"""Entities, which follow from every reconciliation's matches and the verdicts."""

from django.db import models
from django.urls import reverse

from matching.models import IN_BULK, UNFINISHED, Subject, Work


class Entity(models.Model):
    """The subjects held to be one real thing. An id is never deleted, and never given to another thing."""

    size = models.PositiveIntegerField(help_text="Its records in the lists in use; 0 once it is retired.")
    has_conflict = models.BooleanField()
    merged_into = models.ForeignKey("self", null=True, related_name="+", **IN_BULK)
    ties = models.JSONField(help_text="The links between its records, and those that were cut.")

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(has_conflict=True), name="entity_with_conflict")]

    def __str__(self) -> str:
        return self.code_of(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("entity", args=[self.pk])

    @staticmethod
    def code_of(pk: int) -> str:
        return f"E{pk:06}"


class Membership(models.Model):
    """It stays when its subject leaves the lists, so that one which returns finds its entity again."""

    subject = models.OneToOneField(Subject, primary_key=True, related_name="membership", **IN_BULK)
    entity = models.ForeignKey(Entity, related_name="memberships", **IN_BULK)
    former = models.ForeignKey(Entity, null=True, related_name="+", help_text="Before its last move.", **IN_BULK)

    class Meta:
        indexes = [models.Index(fields=["entity"], name="membership_by_entity")]

    def __str__(self) -> str:
        return f"subject {self.subject_id} in {Entity.code_of(self.entity_id)}"


class Sweep(Work):
    """One update of the entities, and what they reflect once it is done."""

    rounds = models.JSONField(default=list)
    lists = models.JSONField(default=list, help_text="Of each source, the newest that a round uses.")
    known_up_to = models.BigIntegerField(default=0, help_text="The newest verdict.")
    counts = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                models.Value(1), condition=models.Q(status__in=UNFINISHED), name="one_sweep_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"sweep {self.pk}"


class Preference(models.Model):
    """Which source gives the master list each field."""

    pack_name = models.CharField(max_length=50, unique=True)
    order = models.JSONField(default=list, help_text="Sources, the most trusted first. Others follow by age.")
    by_field = models.JSONField(default=dict, help_text="For a field, a source that comes before all of those.")

    def __str__(self) -> str:
        return f"preferred sources of {self.pack_name}"
