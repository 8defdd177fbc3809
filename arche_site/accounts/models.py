"""People and their roles."""

import hashlib
import secrets
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.dispatch import Signal

password_link_given = Signal()


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1
    ANALYST = 2
    ADMIN = 3


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(username__iexact=username)

    def named(self, username: str) -> User | None:
        return self.filter(username__iexact=username).first()

    def create_superuser(self, username: str, password: str | None = None) -> User:
        user = User(username=username, role=Role.ADMIN)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    """People are deactivated and never deleted, because verdicts name them."""

    username = models.CharField(max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.VIEWER)
    is_active = models.BooleanField("may sign in", default=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_username", violation_error_message="Someone has this username already."
            )
        ]

    @property
    def is_analyst(self) -> bool:
        return self.role >= Role.ANALYST

    @property
    def is_admin(self) -> bool:
        return self.role >= Role.ADMIN


class SetupLink(models.Model):
    """The one-time link that creates the first admin. Only a hash of its token is kept."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return "setup link"

    @classmethod
    def issue(cls) -> str | None:
        """A token that replaces any earlier one, or None once there is an admin."""
        cls.objects.all().delete()
        if User.objects.filter(role=Role.ADMIN).exists():
            return None
        token = secrets.token_urlsafe(24)
        cls.objects.create(digest=token_digest(token))
        return token

    @classmethod
    def matching(cls, token: str) -> models.QuerySet[SetupLink]:
        admins = User.objects.filter(role=Role.ADMIN)
        return cls.objects.filter(~models.Exists(admins), digest=token_digest(token))


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
