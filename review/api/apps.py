from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class ApiConfig(AppConfig):
    name = "review.api"

    def ready(self) -> None:
        post_save.connect(_person_saved, settings.AUTH_USER_MODEL)


def _person_saved(instance: Any, **signal: Any) -> None:
    """Tokens do not come back with their owner: whoever is deactivated may have lost one."""
    if not instance.is_active:
        for token in instance.tokens.all():
            token.revoke()
