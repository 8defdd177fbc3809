"""The real settings, for a process that meets its fate at a chosen SQL statement. DOOM describes both."""

import json
import os
import re
import signal
import time

from django.db.backends.signals import connection_created

from arche_site.settings import *  # noqa: F403

_doom = json.loads(os.environ["DOOM"])


def _strike():
    if _doom["fate"] != "stall":
        os.kill(os.getppid() if _doom["fate"] == "kill its server" else os.getpid(), signal.SIGKILL)
    time.sleep(600)


def _watch(execute, sql, values, many, context):
    result = execute(sql, values, many, context)
    if re.match(_doom["sql"], sql) and (_doom["value"] is None or _doom["value"] in values):
        context["connection"].on_commit(_strike) if _doom["committed"] else _strike()
    return result


def _connected(connection, **_):
    connection.execute_wrappers[:] = [_watch]


connection_created.connect(_connected)
