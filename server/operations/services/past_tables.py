"""The tables as they were after a given set of migrations."""

from collections.abc import Collection
from typing import Any, TypeAlias

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from server.core.database import SQLITE

#: An app's label and a migration's name.
Migration: TypeAlias = tuple[str, str]


def are_known(migrations: Collection[Migration]) -> bool:
    """False if some belong to a newer release than this one."""
    return MigrationLoader(None).disk_migrations.keys() >= set(migrations)


def build_tables(migrations: Collection[Migration]) -> None:
    """Apply just these, to a database that has none of our tables."""
    executor: Any = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(targets=None, plan=plan)


def are_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def bring_up_to_date() -> None:
    """Migrate inside a transaction, where PostgreSQL alters no table that has checks pending."""

    def check(action: str, *_: object) -> None:
        if action == "apply_success" and not SQLITE:
            connection.check_constraints()

    executor: Any = MigrationExecutor(connection, check)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", interactive=False, verbosity=0)  # for permissions and content types


def models_after(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """One model for each table, by its label, the tables behind many-to-many fields included."""
    loader: Any = MigrationLoader(None)
    state = loader.project_state(sorted(loader.graph.nodes.keys() & set(migrations)))
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
