from django.conf import settings
from django.db import models
from django.urls import reverse

from matching.models import Run, Work
from packs.models import AppendOnly
from review.models import Reconciliation, Round


class Key(models.Model):
    class Use(models.TextChoices):
        SIGNING = "signing"
        DIGESTS = "digests"

    class Status(models.TextChoices):
        CURRENT = "current"
        RETIRED = "retired"
        REVOKED = "revoked"

    use = models.CharField(max_length=10, choices=Use)
    name = models.CharField(max_length=32, unique=True, help_text="The id that receipts give for it.")
    public = models.CharField(max_length=64, blank=True, help_text="In hexadecimal.")
    secret = models.TextField(blank=True, help_text="Encrypted under the installation's secret key.")
    status = models.CharField(max_length=10, choices=Status, default=Status.CURRENT)
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["use"], condition=models.Q(status="current"), name="one_current_key")
        ]

    def __str__(self) -> str:
        return self.name


class Pinned(models.Model):
    """A run's pins, taken when it ended: a later release may ship another pack or other word counts."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    pins = models.JSONField()
    secrecy = models.JSONField(help_text="The fields and the digest key with which the lists were hashed.")

    def __str__(self) -> str:
        return f"pins of run {self.pk}"


class Signed(AppendOnly):
    """A file of signed receipts. It points to no run or source, so that it outlives them."""

    format = models.CharField(max_length=30)
    receipt_id = models.CharField(max_length=64, db_index=True, help_text="Of the first receipt in the file.")
    title = models.TextField()
    data = models.BinaryField(help_text="Compressed with gzip.")
    key = models.ForeignKey(Key, models.PROTECT, related_name="+")
    signed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title

    @property
    def kind(self) -> str:
        return self.format.removeprefix("arche-").partition("/")[0]


class Signing(Work):
    """Of a whole crosswalk."""

    reconciliation = models.ForeignKey(Reconciliation, models.CASCADE, related_name="signings")
    signed = models.ForeignKey(Signed, models.PROTECT, null=True, related_name="+")
    links = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"signing {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("signing", args=[self.pk])


class Replay(Work):
    round = models.ForeignKey(Round, models.CASCADE, related_name="replays")
    result = models.JSONField(null=True)
    since = models.JSONField(default=list, help_text="What a new run would pin otherwise.")

    def __str__(self) -> str:
        return f"replay {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.pk])
