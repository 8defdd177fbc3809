from django.apps import AppConfig
from django.db.backends.signals import connection_created

from arche_site.sqlite_turns import take_turns


class SiteConfig(AppConfig):
    name = "arche_site"

    def ready(self) -> None:
        connection_created.connect(take_turns)
