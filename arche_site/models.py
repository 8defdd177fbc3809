"""What running an installation needs to remember."""

from django.db import models


class Installation(models.Model):
    """The one row that tells which secret key the database is used with."""

    secret_digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "installation"


class Pulse(models.Model):
    """A worker's latest sign of life."""

    worker = models.CharField(max_length=32, primary_key=True)
    takes_long_work = models.BooleanField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"worker {self.worker}"


class Pruning(models.Model):
    """The run's pairs are deleted."""

    run = models.OneToOneField("matching.Run", models.CASCADE, primary_key=True, related_name="pruning")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"pruning of run {self.pk}"
