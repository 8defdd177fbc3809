from django.db import models
from django.utils import timezone

from packs.models import AppendOnly


class Event(AppendOnly):
    """A line of the audit log. It holds words and no keys, so it outlasts whatever it names."""

    at = models.DateTimeField(default=timezone.now)
    person = models.CharField(max_length=150, blank=True, help_text="Empty for a stranger or a command.")
    address = models.TextField(blank=True, help_text="Where the request came from. Empty for a command.")
    action = models.CharField(max_length=60)
    detail = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["action", "id"], name="event_by_action"),
            models.Index(fields=["person", "id"], name="event_by_person"),
        ]

    def __str__(self) -> str:
        return f"{self.action}: {self.detail}"
