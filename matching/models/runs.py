"""The engine's runs and their pairs."""

from django.db import models

from matching.models.lists import IN_BULK, Record, RecordList
from matching.models.work import Work
from packs.models import LexiconVersion, PackVersion
from packs.pack import Pack, load_pack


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
