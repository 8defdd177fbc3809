import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

from arche_site.accounts.models import Role, User, token_digest
from arche_site.audit.log import record

PREFIX = "arche_"
USE_NOTED_EVERY = timedelta(minutes=1)  # so that reading does not queue up for the database's write lock


class Token(models.Model):
    """What a program signs in with. Only a hash of it is kept."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tokens")
    name = models.CharField(max_length=100)
    role = models.PositiveSmallIntegerField(choices=Role)
    for_openrefine = models.BooleanField(help_text="It may stand in an address, and opens only the services there.")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.name} ({self.reach}), of {self.owner}"

    @classmethod
    @transaction.atomic
    def issue(cls, owner: User, name: str, role: int, *, for_openrefine: bool = False) -> str:
        secret = PREFIX + secrets.token_hex(24)
        token = owner.tokens.create(name=name, role=role, for_openrefine=for_openrefine, digest=token_digest(secret))
        record("Token created", token)
        return secret

    @classmethod
    def presented(cls, secret: str) -> Token | None:
        token = cls.objects.select_related("owner").filter(digest=token_digest(secret), owner__is_active=True).first()
        now = timezone.now()
        if token and (token.used_at is None or now - token.used_at > USE_NOTED_EVERY):
            cls.objects.filter(pk=token.pk).update(used_at=now)
        return token

    @property
    def reach(self) -> str:
        return "OpenRefine only" if self.for_openrefine else self.acting.get_role_display().lower()

    @property
    def acting(self) -> User:
        """Its owner, with no higher role than the token's. This copy is never saved."""
        return User(pk=self.owner_id, username=self.owner.username, role=min(self.role, self.owner.role))

    @transaction.atomic
    def revoke(self) -> None:
        record("Token revoked", self)
        self.delete()
