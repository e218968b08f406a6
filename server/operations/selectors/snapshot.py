"""Reads the whole database as of one moment, while the service goes on writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from server.core.database import SQLITE


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.in_atomic_block:  # the caller's transaction has settled what is seen
        yield
    elif SQLITE:
        with connection.cursor() as cursor:
            # `atomic` would take the write lock as it began, and so stop every move.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
