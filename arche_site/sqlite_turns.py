"""Letting a verdict in between two of a worker's bulk writes.

A writer that finds SQLite locked sleeps longer and longer, up to 100 ms at a time, and so can miss gap after gap.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

LOOK_SECONDS = 0.002


def _begin_at_first_gap(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    if sql != "BEGIN IMMEDIATE":
        return execute(sql, params, many, context)
    database = context["connection"]
    patience = database.settings_dict["OPTIONS"]["timeout"]
    deadline = time.monotonic() + patience
    database.connection.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                return execute(sql, params, many, context)
            except OperationalError as error:
                code = getattr(error.__cause__, "sqlite_errorcode", 0)
                if code & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(LOOK_SECONDS)
    finally:
        database.connection.execute(f"PRAGMA busy_timeout = {round(1000 * patience)}")


def take_turns(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if connection.vendor == "sqlite" and _begin_at_first_gap not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _begin_at_first_gap)
