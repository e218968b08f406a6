"""Replaces the database with a backup, in one transaction: all of it happens, or nothing.

The tables are built as they were when the backup was made, filled, and then migrated forward. So a
release reads the backups of every release before it, on either database.
"""

import dataclasses
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from django import db
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model, Q
from django.utils import timezone
from psycopg.errors import DeadlockDetected

from server.accounts.models import Player
from server.accounts.services import follow_ups
from server.analysis.models import Job
from server.core.database import SQLITE, writing
from server.core.keyed_ids import own_id_key
from server.core.models import IdKey
from server.core.queues import LEASE
from server.deals.models import Deal
from server.games.services import contests
from server.operations.services import backup_file, damaged_sqlite, past_tables, reading, sessions
from server.operations.services.backup_file import BackupError, Header, Table
from server.operations.services.carrying_over import carry_over
from server.operations.services.comparison import Comparison
from server.operations.services.reading import Kind
from server.tournaments.models import Tournament

ROWS_AT_ONCE = 2_000


@dataclasses.dataclass
class Outcome:
    """What the operator is told."""

    header: Header
    #: How many unfinished contests are no longer ranked.
    exposed: int = 0
    #: How many changes of each sort were taken from the replaced database.
    carried: Counter[str] = dataclasses.field(default_factory=Counter)
    #: The kinds of record that may have been changed since the backup without a trace.
    unknown: list[Kind] = dataclasses.field(default_factory=lambda: list(Kind))
    #: Sessions of registered players that only another secret key can vouch for.
    logged_out: int = 0
    #: Where a damaged SQLite file was put.
    damaged: Path | None = None


def restore(file: IO[bytes], *, replace: bool, moving: bool, carrying_over: bool) -> Outcome:
    """Raises `BackupError`. Without `replace`, a database that has players is refused."""
    outcome = Outcome(backup_file.check(file))
    header, made_at = outcome.header, backup_file.made_at(outcome.header)
    migrations = [(app, name) for app, name in header["migrations"]]
    if not past_tables.are_known(migrations):
        raise backup_file.from_newer_release(header)
    with ExitStack() as steps:
        before = None
        if SQLITE and not damaged_sqlite.is_whole():
            if not replace:
                raise BackupError("The database is damaged. Stop the server, and add --replace.")
            before = reading.read(made_at, damaged=True)
            outcome.damaged = steps.enter_context(damaged_sqlite.set_aside())
        if not replace and _has_table(Player) and Player.objects.exists():
            raise BackupError("The database has players, who would be lost. Add --replace.")
        if _has_table(Job) and past_tables.are_current():  # or no worker of ours is using it
            _let_searches_finish()
        # SQLite can change its tables only with foreign keys off, and switch them only between
        # transactions. They are checked before the commit.
        with connection.constraint_checks_disabled(), writing():
            tables = _lock_our_tables()
            before = (before or reading.read(made_at)) if carrying_over else None
            _drop(tables)
            _load(file, migrations)
            _adopt_keys(file, outcome)
            _discard_sealed_pool()
            if not moving:
                outcome.exposed = contests.expose_unfinished()
            if before:
                since = Comparison(header, reading.read(made_at), before)
                outcome.carried, outcome.unknown = carry_over(since), since.unknown()
    if outcome.carried:
        follow_ups.work_on_any()
    return outcome


def _load(file: IO[bytes], migrations: list[past_tables.Migration]) -> None:
    past_tables.build_tables(migrations)
    with _blaming_the_file():
        _fill(past_tables.models_after(migrations), file)
    ContentType.objects.clear_cache()
    past_tables.bring_up_to_date()


def _adopt_keys(file: IO[bytes], outcome: Outcome) -> None:
    """The secret key stays this server's own, so no process that is running needs a restart."""
    outcome.logged_out = sessions.sign_anew(backup_file.live_sessions(file))
    id_key = outcome.header.get("id_key", own_id_key())
    if id_key != own_id_key() and not IdKey.objects.exists():
        IdKey.objects.create(key=id_key)


def _has_table(model: type[Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names()


def _let_searches_finish() -> None:
    """One under way would store its answer on whichever row had its id after the restore.

    Those not begun are leased here, so that no worker takes them meanwhile.
    """
    ours, unfinished = timezone.now() + 2 * LEASE, Job.objects.filter(finished_at=None)
    while True:
        leased = Q(due_at__gt=timezone.now())
        with writing():
            unfinished.exclude(leased).update(due_at=ours)
        if not unfinished.filter(leased, due_at__lt=ours).exists():
            return
        time.sleep(0.1)


def _lock_our_tables() -> list[str]:
    """By prefix, so that a later release's tables go too, and another program's stay."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    tables = [name for name in connection.introspection.table_names() if name.startswith(prefixes)]
    while tables and not SQLITE:
        try:
            with transaction.atomic():
                _run(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, tables))}")
            break
        except db.OperationalError as error:  # a request under way holds one and wants another
            if not isinstance(error.__cause__, DeadlockDetected):
                raise
    return tables


def _drop(tables: list[str]) -> None:
    for table in map(connection.ops.quote_name, tables):
        _run(f"DROP TABLE {table}" if SQLITE else f"DROP TABLE {table} CASCADE")


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    """Only the kind of error is told, since its text may quote a sealed deal's row."""
    misfits = (db.IntegrityError, db.DataError, ValidationError, FieldDoesNotExist)
    try:
        yield
    except (*misfits, LookupError, ValueError, TypeError) as error:
        kind = type(error).__name__
        raise BackupError(f"The file's rows do not fit its tables ({kind}).") from None


def _fill(models: dict[str, type[Model]], file: IO[bytes]) -> None:
    for model in models.values():  # a migration may have added rows, which the backup has too
        _run(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
    for table, rows in _batches(file):
        _insert(models[table["model"]], table["fields"], rows)
    connection.check_constraints()
    for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
        _run(statement)


def _batches(file: IO[bytes]) -> Iterator[tuple[Table, list[list[Any]]]]:
    table, rows = Table(model="", fields=[]), list[list[Any]]()
    for line in backup_file.contents(file):
        if rows and (len(rows) == ROWS_AT_ONCE or not isinstance(line, list)):
            yield table, rows
            rows = []
        if isinstance(line, list):
            rows.append(line)
        else:
            table = line
    if rows:
        yield table, rows


def _insert(model: type[Model], names: list[str], rows: list[list[Any]]) -> None:
    """Plain SQL, since `bulk_create` would let a field such as `auto_now` change its value."""
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    quote, database = connection.ops.quote_name, db.connections["default"]
    columns = ", ".join(quote(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    values = [
        [
            None if value is None else field.get_db_prep_save(field.to_python(value), database)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        table = quote(model._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", values)


def _discard_sealed_pool() -> None:
    """A deal that was waiting at the backup may since have been played, and its secret told."""
    Deal.objects.filter(shelf__isnull=False, number=None).delete()
    Tournament.objects.filter(next_deal__isnull=False).update(next_deal=None)


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
