"""Where each record stands, and who is working on it."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from matching.models import IN_BULK, Record, RecordList, Subject
from review.models.rounds import Reconciliation, Round, Side, State

OPEN = models.Q(is_open=True)

# Points come in no order, so in one index of them all, each few cases written would rewrite pages all over it.
SHELF = 10_000  # records, which have a part of that index to themselves


class Case(models.Model):
    """Where a record stands once the verdicts are applied over a run. It can be rebuilt from those two."""

    round = models.ForeignKey(Round, related_name="cases", **IN_BULK)
    record = models.ForeignKey(Record, related_name="+", **IN_BULK)
    subject = models.ForeignKey(Subject, related_name="+", **IN_BULK)
    side = models.CharField(max_length=5, choices=Side)
    rank = models.IntegerField(help_text="The order of the queue, fixed for the run.")
    teaching_rank = models.IntegerField(default=0, help_text="Its order by what would teach most.")
    was_open = models.BooleanField(help_text="It stood in the queue when the run finished.")
    area = models.IntegerField(help_text="The number of its narrowest Area.")
    shelf = models.BigIntegerField(default=0, help_text="Its record's id, divided by SHELF.")
    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)
    square = models.IntegerField(null=True, help_text="In the round's grid.")
    words = models.TextField(help_text="What a search looks at.")

    cluster = models.BigIntegerField(null=True, help_text="Shared by the cases that one verdict can affect.")
    state = models.CharField(max_length=7, choices=State)
    is_open = models.BooleanField(help_text="It stands in the queue. Each question stands there under one record.")
    counterpart = models.ForeignKey(Record, null=True, related_name="+", help_text="Or the best candidate.", **IN_BULK)
    probability = models.FloatField(null=True)
    reason = models.CharField(max_length=40, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "subject"], name="one_case_of_a_subject")]
        # Each holds all that its page filters and sorts by, so that only the rows shown are read from the table.
        indexes = [
            models.Index(
                fields=["round", "side", "state", "record", "area", "reason", "probability", "rank", "teaching_rank"],
                name="case_by_state",
            ),
            models.Index(
                fields=["round", "cluster"], condition=models.Q(cluster__isnull=False), name="case_by_cluster"
            ),
            models.Index(
                fields=["round", "rank", "area", "reason", "probability", "is_open"],
                condition=OPEN,
                name="case_in_queue",
            ),
            models.Index(fields=["round", "teaching_rank"], condition=OPEN, name="case_in_queue_by_teaching"),
            models.Index(fields=["round", "area", "rank"], condition=OPEN, name="case_in_queue_by_area"),
            models.Index(fields=["round", "shelf", "latitude", "longitude", "words"], name="case_by_point_and_words"),
        ]

    def __str__(self) -> str:
        return f"record {self.record_id}: {self.state}"

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.round.reconciliation_id, self.subject_id])

    @property
    def other_side(self) -> str:
        return Side.RIGHT if self.side == Side.LEFT and self.round.run.right_list_id else Side.LEFT

    @property
    def lists(self) -> tuple[RecordList, RecordList]:
        """The record's own list, and the one in which its counterpart is sought."""
        return self.round.sides[self.side], self.round.sides[self.other_side]


class Change(models.Model):
    """A record that may be an earlier one with other identifying fields. No verdict passes along it."""

    round = models.ForeignKey(Round, related_name="changes", **IN_BULK)
    subject = models.ForeignKey(Subject, related_name="+", **IN_BULK)
    earlier_subject = models.ForeignKey(Subject, related_name="+", **IN_BULK)
    earlier = models.ForeignKey(Record, related_name="+", **IN_BULK)

    class Meta:
        indexes = [
            models.Index(fields=["round", "subject"], name="change_by_subject"),
            models.Index(fields=["round", "earlier_subject"], name="change_by_earlier_subject"),
        ]

    def __str__(self) -> str:
        return f"subject {self.earlier_subject_id} became {self.subject_id}"


class Area(models.Model):
    """A node in the tree of one list's areas. Its own number and those up to `last` are the areas within it."""

    SEPARATOR = " › "

    round = models.ForeignKey(Round, related_name="areas", **IN_BULK)
    side = models.CharField(max_length=5, choices=Side)
    number = models.IntegerField()
    last = models.IntegerField()
    depth = models.PositiveSmallIntegerField()
    wider = models.JSONField(default=list, help_text="The numbers of the areas around it.")
    path = models.TextField(blank=True, help_text="Empty for the whole list.")
    assignee = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", help_text="By the narrowest Assignment.", **IN_BULK
    )
    is_assigned = models.BooleanField(db_default=False, help_text="That Assignment is its own.")
    counts = models.JSONField(default=dict, help_text="Of all the cases within it, by a Tally's marks.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_area_number")]
        indexes = [
            models.Index(fields=["round", "depth", "number"], name="area_by_depth"),
            models.Index(fields=["round", "assignee", "number"], name="area_by_assignee"),
        ]

    def __str__(self) -> str:
        return self.name_in(self.path)

    @classmethod
    def name_in(cls, path: str) -> str:
        return path.rpartition(cls.SEPARATOR)[2] or "All areas"

    @classmethod
    def depth_of(cls, path: str) -> int:
        return path.count(cls.SEPARATOR) + 1 if path else 0


class Tally(models.Model):
    """How many cases stand in one bar or square of a chart. Each verdict keeps it up."""

    round = models.ForeignKey(Round, related_name="tallies", **IN_BULK)
    chart = models.CharField(max_length=10)
    side = models.CharField(max_length=5, choices=Side)
    bucket = models.CharField(max_length=40)
    mark = models.CharField(max_length=7, help_text="A state, or how far the queue has come with the case.")
    count = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "chart", "side", "bucket", "mark"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.chart} {self.bucket}, {self.mark}: {self.count}"


class Assignment(models.Model):
    """An area of the left list in one person's hands. It goes by name, so it outlasts the run."""

    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="assignments")
    path = models.TextField(help_text="An Area's, with its case folded.")
    assignee = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reconciliation", "path"], name="one_assignee_of_an_area")]

    def __str__(self) -> str:
        return f"{self.path}: {self.assignee}"


class Claim(models.Model):
    """The case that a person has open. For a while, the queue hands it to nobody else."""

    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="claims")
    holder = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    subject = models.ForeignKey(Subject, related_name="+", **IN_BULK)
    candidate = models.ForeignKey(Record, null=True, related_name="+", **IN_BULK)
    since = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reconciliation", "holder"], name="one_claim_of_a_person")]

    def __str__(self) -> str:
        return f"{self.holder} has subject {self.subject_id}"
