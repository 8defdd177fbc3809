"""The data folder, which only its owner can read."""

import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

DATABASE, SECRET = "arche.sqlite3", "secret_key"


def location() -> Path:
    return Path(os.environ.get("ARCHE_HOME") or user_data_path("arche-site", appauthor=False)).expanduser()


def is_installed() -> bool:
    """Whether there is a database to open. Nothing is created."""
    return bool(os.environ.get("DATABASE_URL")) or (location() / DATABASE).is_file()


def data_folder() -> Path:
    location().mkdir(mode=0o700, parents=True, exist_ok=True)
    return location().resolve()


@contextmanager
def written_aside(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, and that is moved in whole, so that a crash cannot leave half of it."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".part")
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def secret_key(folder: Path) -> str:
    if not (folder / SECRET).exists():
        replace_secret_key(folder, secrets.token_urlsafe(50))
    return (folder / SECRET).read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    """The earlier one is kept, since another database may be used with it."""
    with written_aside(folder / SECRET) as draft:
        draft.write_text(key)
        with suppress(FileNotFoundError):
            (folder / SECRET).rename(folder / f"{SECRET}.until-{time.time_ns()}")


def database_file(folder: Path) -> Path:
    """SQLite gives its journals the mode of this file, so the data is private in a shared folder too."""
    path = folder / DATABASE
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path
