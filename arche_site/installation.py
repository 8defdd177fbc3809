"""What a process makes sure of before it uses the database: that its tables and its secret key are the right ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils.crypto import salted_hmac

from arche_site.backups import schema
from arche_site.models import Installation
from matching.work import DATABASE_TROUBLE
from packs.errors import InputError

OTHER_SECRET = (
    "This database is used with another secret key than this process has, so sign-ins would fail and signing keys "
    "could not be read. Give every process the same ARCHE_SECRET_KEY. If the first had none, its key is the file "
    "secret_key in its data folder. To change the key on purpose, start once with `arche-site serve --new-secret`."
)


@contextmanager
def in_words() -> Iterator[None]:
    try:
        yield
    except DATABASE_TROUBLE as error:
        raise CommandError(f"The database cannot be used: {error}") from None
    except InputError as error:
        raise CommandError(error) from None
    except OSError as error:
        raise CommandError(f"{error.filename}: {error.strerror}" if error.filename else error) from None


def is_behind() -> bool:
    """Whether the database lacks a migration of this release."""
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer_database() -> None:
    if schema.unknown(MigrationRecorder(connection).applied_migrations()):
        raise CommandError("A newer release of arche-site has upgraded this database. Use that release here too.")


def _digest() -> str:
    return salted_hmac("arche_site.installation", "", algorithm="sha256").hexdigest()


def has_our_secret() -> bool:
    """The first process to ask sets it."""
    return Installation.objects.get_or_create(pk=1, defaults={"secret_digest": _digest()})[0].secret_digest == _digest()


def adopt_secret() -> None:
    Installation.objects.update_or_create(pk=1, defaults={"secret_digest": _digest()})


def require_ready() -> None:
    """For a command that uses the database."""
    with in_words():
        refuse_newer_database()
        if is_behind():
            raise CommandError("The database is not up to date. Start `arche-site serve` once, which sees to that.")
        if not has_our_secret():
            raise CommandError(OTHER_SECRET)
