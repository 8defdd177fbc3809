"""Find's indexes. They are derived, so any may be deleted and built again."""

from django.db import models

from matching.models import Work
from packs.models import LexiconVersion


class StoredIndex(Work):
    target = models.CharField(max_length=80)
    hides = models.BooleanField(help_text="Whether it was built without the restricted fields, for viewers.")
    terms = models.CharField(
        max_length=64, help_text="Of the pack, the encoder and what is restricted. They must hold."
    )
    state = models.CharField(max_length=64, help_text="Of the lexicon and the entities. It may lag for a while.")
    lists = models.JSONField(help_text="The ids of the lists whose records it holds.")
    lexicon_version = models.ForeignKey(LexiconVersion, models.PROTECT, related_name="+")
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["target", "terms", "state"], name="one_index_of_a_state")]

    def __str__(self) -> str:
        return f"index {self.pk}"


class IndexPart(models.Model):
    """An index is kept in parts, so that no write locks the database for long."""

    index = models.ForeignKey(StoredIndex, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"part of index {self.index_id}"
