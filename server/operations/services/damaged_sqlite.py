"""SQLite cannot drop a damaged table, so a restore puts a new file in a damaged one's place."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django import db
from django.db import connection
from django.db.models import Model

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_whole(model: type[Model] | None = None) -> bool:
    """Of one table, or else of the file. Any error that is not damage is raised."""
    table = f"({connection.ops.quote_name(model._meta.db_table)})" if model else ""
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA {'integrity_check' if model else 'quick_check'}{table}")
            return bool(cursor.fetchall() == [("ok",)])
    except db.DatabaseError as error:
        # The low byte is the kind of error, and the rest is its detail.
        if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            return False
        raise


@contextmanager
def set_aside() -> Iterator[Path]:
    """Gives the private folder that the file has gone to. If the block fails, it is put back."""
    file = Path(connection.settings_dict["NAME"])
    parts = [file.with_name(file.name + ending) for ending in ("", "-wal", "-shm")]
    connection.close()
    folder = Path(tempfile.mkdtemp(dir=file.parent, prefix="damaged-"))
    for part in filter(Path.exists, parts):
        part.rename(folder / part.name)
    try:
        file.touch(0o600)
        yield folder
    except BaseException:
        connection.close()
        for part in parts:
            part.unlink(missing_ok=True)
        for kept in list(folder.iterdir()):
            kept.rename(file.with_name(kept.name))
        folder.rmdir()
        raise
