from typing import Any

from django.apps import AppConfig
from django.core.signals import request_finished
from django.db.models.signals import pre_delete


class FindConfig(AppConfig):
    name = "review.find"

    def ready(self) -> None:
        from matching.models import RecordList
        from matching.restricting import restricted, retired
        from review.find.memory import forget_removed

        pre_delete.connect(_list_deleted, RecordList)
        retired.connect(_remove)
        restricted.connect(_columns_restricted)
        request_finished.connect(forget_removed)


def _remove(lists: list[int], **signal: Any) -> None:
    from review.find.indexes import remove_of

    remove_of(lists)


def _list_deleted(instance: Any, **signal: Any) -> None:
    _remove([instance.pk])


def _columns_restricted(restriction: Any, **signal: Any) -> None:
    _remove(list(restriction.source.lists.values_list("pk", flat=True)))
