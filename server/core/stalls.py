"""Keeps a PostgreSQL that has stopped answering from holding a request for ever.

A stopped server's machine still acknowledges every packet, so no TCP timeout notices, and the
server's own timeouts have stopped with it. So a thread of ours watches each wait, and ends one that
lasts too long. Only requests are watched: a migration or a backup may take as long as it needs.
"""

import math
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections

#: A request may meet this twice, since Django reconnects after a transaction that failed.
PATIENCE_SECONDS = 3
_LOOK_SECONDS = 0.25
_CANCEL_SECONDS = 0.5
_RECENT_SECONDS = 1.5

_watching = ContextVar("watching", default=False)
#: When each wait under way began.
_waits: dict[psycopg.Connection[Any], float] = {}
#: Held while a wait ends or is cut off, so that a connection is never cut in its next use.
_ending = threading.Lock()
_last_outage = -math.inf


class Connection(psycopg.Connection[Any]):
    """The waits that Django makes without a cursor: the pool's check, and a transaction's end."""

    def execute(self, *args: Any, **kwargs: Any) -> Any:
        return _wait(self, super().execute, *args, **kwargs)

    def commit(self) -> None:
        _wait(self, super().commit)

    def rollback(self) -> None:
        _wait(self, super().rollback)


@contextmanager
def watched() -> Iterator[None]:
    """Inside, a wait for PostgreSQL that outlasts `PATIENCE_SECONDS` raises `OperationalError`."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        yield
        return
    _start_watching()
    token = _watching.set(True)
    try:
        with database.execute_wrapper(_statement):
            yield
    finally:
        _watching.reset(token)


def note_outage() -> None:
    global _last_outage
    _last_outage = time.monotonic()


def is_recent() -> bool:
    """Whether the database has just failed a request, so that those in a queue need not try."""
    return time.monotonic() - _last_outage < _RECENT_SECONDS


def _statement(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    return _wait(context["connection"].connection, execute, sql, params, many, context)


def _wait(link: psycopg.Connection[Any], call: Callable[..., Any], *args: Any, **kw: Any) -> Any:
    if not _watching.get():
        return call(*args, **kw)
    _waits[link] = time.monotonic()
    try:
        return call(*args, **kw)
    finally:
        with _ending:
            del _waits[link]


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="stalls", daemon=True).start()


def _watch() -> None:
    overdue: set[tuple[psycopg.Connection[Any], float]] = set()
    while True:
        time.sleep(_LOOK_SECONDS)
        cutoff, known = time.monotonic() - PATIENCE_SECONDS, overdue
        overdue = {(link, began) for link, began in _waits.copy().items() if began < cutoff}
        for wait in overdue - known:
            note_outage()
            threading.Thread(target=_end_wait, args=wait, daemon=True).start()


def _end_wait(link: psycopg.Connection[Any], began: float) -> None:
    """Cancelling comes first, or a server that is only waiting for a lock would go on waiting."""
    with suppress(psycopg.Error):
        link.cancel_safe(timeout=_CANCEL_SECONDS)
    with _ending, suppress(OSError, psycopg.Error):
        if _waits.get(link) == began:
            with socket.socket(fileno=socket.dup(link.fileno())) as wire:
                wire.shutdown(socket.SHUT_RDWR)
