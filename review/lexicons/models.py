"""What people have not published yet, and what workers find out for them."""

from django.conf import settings
from django.db import models

from matching.models import RecordList, Work
from packs.changes import Change
from packs.entries import Entry
from packs.models import Lexicon
from review.models import Reconciliation


class Edit(models.Model):
    """One entry in a person's draft. The draft is their edits, applied over whichever version is the newest."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    key = models.TextField()
    before = models.JSONField(null=True, help_text="The entry as its author found it, which tells a clash.")
    after = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "author", "key"], name="one_edit_of_an_entry")]

    def __str__(self) -> str:
        return self.key

    @property
    def change(self) -> Change:
        return Change(*(Entry.from_row(row) if row else None for row in (self.before, self.after)))


class Dismissal(models.Model):
    """A suggestion that is not to be made again."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="+")
    key = models.TextField()
    entry = models.JSONField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "key"], name="one_dismissal_of_an_entry")]

    def __str__(self) -> str:
        return str(Entry.from_row(self.entry))


class Study(Work):
    """Trial runs of a reconciliation, which change nothing: a preview of a draft, or a search for suggestions."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="+")
    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="+")
    published = models.TextField(help_text="The lexicon to start from, as YAML.")
    draft = models.TextField(blank=True, help_text="The one to try. Empty for suggestions.")
    fingerprint = models.CharField(max_length=64, unique=True, help_text="Of all that the result depends on.")
    result = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{'preview' if self.draft else 'suggestions'} {self.pk}"


class IndexedList(Work):
    """A list's word index. It holds raw words, so it serves every lexicon."""

    record_list = models.OneToOneField(RecordList, models.CASCADE, related_name="+")
    data = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"word index of list {self.record_list_id}"
