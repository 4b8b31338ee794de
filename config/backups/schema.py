"""A schema is the set of migrations that made it. Backups use the models as those left them, never today's."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config.commands import CommandError

Step = tuple[str, str]  # An app and one of its migrations.
Models = dict[str, type[Model]]  # By table.

CLUBS = "accounts_club"
# These make what no model describes. Any other migration's code only changes rows, and an empty database has none.
BEYOND_THE_MODELS = [("accounts", "0002_ledger_is_append_only")]


def applied() -> list[Step]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def has_rows(table: str) -> bool:
    with connection.cursor() as cursor:
        if table not in connection.introspection.table_names(cursor):
            return False
        cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
        return cursor.fetchone() is not None


def has_club() -> bool:
    return has_rows(CLUBS)


def is_newer(steps: Iterable[Step]) -> bool:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(step for migration in on_disk.values() for step in migration.replaces)}
    return not known.issuperset(steps)


def refuse_newer_database() -> None:
    if is_newer(applied()):
        raise CommandError(
            "The database is from a newer version of Burncard: upgrade, or restore a backup made by this version."
        )


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def models_after(steps: Iterable[Step]) -> Models:
    loader = MigrationLoader(None)
    state = loader.graph.make_state([step for step in steps if step in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def latest() -> list[Step]:
    return sorted(MigrationLoader(None).graph.nodes)


def build(steps: Iterable[Step]) -> None:
    """Give an empty database the schema of just these migrations.

    Each table is made once, as they leave it. Applying them in turn takes ten times as long, and more with each one.
    """
    graph, recorder = MigrationLoader(None).graph, MigrationRecorder(connection)
    wanted = [step for step in steps if step in graph.nodes]
    state = graph.make_state(wanted)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in state.apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        for step in wanted:
            if step in BEYOND_THE_MODELS:
                graph.nodes[step].apply(state, editor)
            for each in [*graph.nodes[step].replaces, step]:
                recorder.record_applied(*each)
