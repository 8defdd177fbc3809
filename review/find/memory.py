"""The indexes that this process has loaded."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db import DatabaseError

from review.find.models import StoredIndex

if TYPE_CHECKING:
    from matching.find.finder import Finder

MOST_RECORDS = 500_000  # beyond them, those that were used least recently make way
CHECK_SECONDS = 1.0

_loaded: dict[tuple[int, datetime], Finder] = {}  # with the time, as an id comes again after a restore
_lock, _loading = threading.Lock(), threading.Lock()
_checked = 0.0


def _used(key: tuple[int, datetime], finder: Finder | None = None) -> Finder | None:
    with _lock:
        if finder := _loaded.pop(key, finder):
            while _loaded and sum(each.index.census.size for each in [finder, *_loaded.values()]) > MOST_RECORDS:
                del _loaded[next(iter(_loaded))]
            _loaded[key] = finder
        return finder


def finder_of(row: StoredIndex, load: Callable[[], Finder]) -> Finder:
    key = row.pk, row.created_at
    if finder := _used(key):
        return finder
    with _loading:  # ten questions at once must not load it ten times
        finder = _used(key) or load()
        _used(key, finder)
    return finder


def loaded() -> list[int]:
    with _lock:
        return [pk for pk, _ in _loaded]


def forget(ids: Collection[int]) -> None:
    with _lock:
        for key in [key for key in _loaded if key[0] in ids]:
            del _loaded[key]


def forget_removed(**signal: Any) -> None:
    """Another process may have removed an index. This one learns so with the next request that it serves."""
    global _checked
    if (ids := loaded()) and time.monotonic() - _checked >= CHECK_SECONDS:
        _checked = time.monotonic()
        with suppress(DatabaseError):  # the request has been answered, and the next one tries again
            forget(set(ids).difference(StoredIndex.objects.filter(pk__in=ids).values_list("pk", flat=True)))
