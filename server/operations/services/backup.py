"""Writes every table to a backup file, as of one moment."""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import islice
from typing import IO

from django import db
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from server.core.database import writing
from server.core.keyed_ids import own_id_key
from server.operations.models import BackupMark
from server.operations.selectors.snapshot import snapshot
from server.operations.services import backup_file, past_tables, sessions
from server.operations.services.backup_file import BackupError, Header, LiveSessions, Table

SESSIONS_A_LINE = 2_000


def back_up(file: IO[bytes]) -> None:
    mark = _leave_mark()
    with snapshot():
        applied = sorted(MigrationRecorder(connection).applied_migrations())
        if not applied:
            raise BackupError("The database is empty. Check SPIDER_DATA_DIR and DATABASE_URL.")
        if not past_tables.are_known(applied):
            raise BackupError("A newer release has migrated the database: back up with that one.")
        backup_file.write(file, _lines(applied, mark))


def _leave_mark() -> str | None:
    """A database that is full, read-only or not migrated yet is backed up without one."""
    try:
        with writing():
            return BackupMark.objects.create().id
    except db.Error:
        return None


def _lines(applied: list[past_tables.Migration], mark: str | None) -> Iterator[object]:
    yield Header(
        format=backup_file.FORMAT,
        version=backup_file.VERSION,
        release=version("spider-arena"),
        created_at=timezone.now().isoformat(timespec="seconds"),
        migrations=[list(migration) for migration in applied],
        mark=mark,
        id_key=own_id_key(),
    )
    models = past_tables.models_after(applied)
    for label, model in sorted(models.items()):
        fields = [field.attname for field in model._meta.local_concrete_fields]
        yield Table(model=label, fields=fields)
        yield from model._base_manager.order_by("pk").values_list(*fields).iterator()
    if {"sessions.session", "accounts.player"} <= models.keys():
        live = sessions.live_keys()
        while keys := list(islice(live, SESSIONS_A_LINE)):
            yield LiveSessions(live_sessions=keys)
