"""The tables as a given set of migrations leaves them, which need not be as the code has them."""

from collections.abc import Collection

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

Migration = tuple[str, str]


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)


def bring_up_to_date() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    state = MigrationLoader(None).project_state(list(migrations))
    models: list[type[Model]] = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def rebuild(migrations: Collection[Migration]) -> None:
    """Replace all of Napkin's tables, of whatever version, with new ones."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(prefixes):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    newest = [
        migration
        for migration in migrations
        if not any(
            child.key[0] == migration[0] and child.key in migrations
            for child in executor.loader.graph.node_map[migration].children
        )
    ]
    executor.migrate(newest)
    # On PostgreSQL a migration may leave keys checked row by row. This defers them again.
    connection.check_constraints()


def last_id(model: type[Model]) -> int:
    """The highest ever given out. History and audiences name ids, so none may be used again."""
    if not isinstance(key := model._meta.pk, AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            query = "SELECT seq FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(query, [model._meta.db_table, key.column])
        return (cursor.fetchone() or [0])[0] or 0


def set_last_id(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, model._meta.pk.column, last])
