from django.apps import AppConfig
from django.db.models.signals import post_delete


class ScorersConfig(AppConfig):
    name = "review.scorers"

    def ready(self) -> None:
        from review import cases
        from review.models import Reconciliation
        from review.scorers import tasks, versions

        cases.refreshed.connect(tasks.verdicts_applied)
        post_delete.connect(versions.delete_unused_scorers, Reconciliation)
