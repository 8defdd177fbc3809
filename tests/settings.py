"""The real settings with a throwaway data folder, for pytest and for mypy's Django plugin."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="arche-tests-")
os.environ["ARCHE_HOME"] = _home.name

from arche_site.settings import *  # noqa: E402, F403
from arche_site.settings import ARCHE_HOME, DATABASES  # noqa: E402

ARCHE_ENCODER = ARCHE_CLUSTER = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads lock each other out of a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": ARCHE_HOME / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
