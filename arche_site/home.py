"""The data folder, which only its owner can read."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("ARCHE_HOME") or user_data_path("arche-site", appauthor=False)).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Written aside and moved in whole, so that a crash cannot leave half a key. mkstemp's mode is 0600.
        descriptor, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_urlsafe(50))
        Path(draft).replace(path)
    return path.read_text().strip()


def database_file(folder: Path) -> Path:
    """SQLite gives its journals the mode of this file, so the data is private in a shared folder too."""
    path = folder / "arche.sqlite3"
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path
