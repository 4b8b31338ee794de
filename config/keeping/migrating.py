"""Migrating all the way or not at all, whenever the process is killed."""

from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate as command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from config.backups import schema

LAST_OF_THE_FIRST_RELEASE = ("tournaments", "0001_initial")


class _Migrate(command.Command):
    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()  # It alters no table whose rows are still waiting for their checks.


def migrate() -> None:
    """Django alone records a migration only after committing it, so a kill between the two would repeat it for ever."""
    # SQLite rebuilds tables with its references off, and cannot turn them off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _record_what_was_applied()
        if not schema.applied():
            schema.build(schema.latest())
        elif not schema.is_behind():
            return
        call_command(_Migrate(), verbosity=0)  # It also fills Django's catalogues of models and permissions.


def _record_what_was_applied() -> None:
    """Mends a first start of version 0.1 that was killed in that gap."""
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if LAST_OF_THE_FIRST_RELEASE in applied or not executor.recorder.has_table():
        return
    for step, migration in graph.nodes.items():
        if step not in applied and all(parent.key in applied for parent in graph.node_map[step].parents):
            migration.initial = True  # Or Django would not look for its tables.
            if executor.detect_soft_applied(None, migration)[0]:
                executor.recorder.record_applied(*step)
