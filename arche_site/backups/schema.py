"""The tables as a set of migrations leaves them, which need not be this release's."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Model

Migration = tuple[str, str]

# Of the moment, and sessions would let whoever reads a backup sign in.
LEFT_OUT = {"sessions", "axes", "arche_site.pulse", "accounts.setuplink"}
# A server that has only been started fills these.
NOT_DATA = LEFT_OUT | {"contenttypes", "auth", "django_tasks_db", "arche_site.installation"}


def applied() -> list[Migration]:
    loader = MigrationLoader(connection)
    return sorted(key for key in loader.graph.nodes if key in loader.applied_migrations)


def unknown(migrations: Collection[Migration]) -> set[Migration]:
    """Those that only another release has."""
    loader = MigrationLoader(None)
    replaced = {key for squashed in loader.replacements.values() for key in squashed.replaces}
    return set(migrations) - set(loader.graph.nodes) - replaced


def last_of(migrations: Collection[Migration]) -> list[Migration]:
    """Those that none of the others depends on."""
    nodes = MigrationLoader(None).graph.node_map
    return [key for key in migrations if not any(child.key in migrations for child in nodes[key].children)]


def tables(migrations: Collection[Migration], but: Collection[str] = ()) -> list[type[Model]]:
    models = MigrationLoader(None).project_state(last_of(migrations)).apps.get_models(include_auto_created=True)
    return [
        model
        for model in sorted(models, key=lambda model: model._meta.db_table)
        if model._meta.managed and not model._meta.proxy
        if model._meta.app_label not in but and model._meta.label_lower not in but
    ]


def last_id(model: type[Model]) -> int:
    """The highest that was ever given, also to a row that is deleted now. None of them may be given again."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    table, column = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column])
        given = cursor.fetchone()[0]
    return max(given or 0, model._base_manager.order_by("pk").values_list("pk", flat=True).last() or 0)


def continue_after(model: type[Model], pk: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, pk])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, pk])
