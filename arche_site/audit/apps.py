from importlib import import_module

from django.apps import AppConfig


class AuditConfig(AppConfig):
    name = "arche_site.audit"

    def ready(self) -> None:
        import_module("arche_site.audit.signals")
