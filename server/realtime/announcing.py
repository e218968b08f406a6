"""Announces that a topic has changed.

An announcement holds no data: whoever hears it reads the database again. So no card passes through
Redis, announcements can be merged, and `watchdog` can make up for one that is lost.
"""

import asyncio
import atexit
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, Final

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from server.realtime.layer import InProcessLayer

logger = logging.getLogger(__name__)

SEND_SECONDS = 2
#: The topic of a change that may concern any socket.
EVERYTHING: Final = "everything"
#: A change that shows in any number of old contests is announced to this many of the latest.
LATEST_TOLD: Final = 200
#: With no Redis, a process that has no sockets, such as a command, touches this in the data folder.
_CHANGED: Final = "changed"

#: `server.asgi` sets this.
has_sockets = False

_origin: ContextVar[str | None] = ContextVar("origin", default=None)


def announce(*topics: str) -> None:
    """Tell the topics' sockets once the current transaction commits. Never waits, never raises."""
    origin = _origin.get()
    transaction.on_commit(lambda: _send(topics, origin), robust=True)


@contextmanager
def known_to(channel: str | None) -> Iterator[None]:
    """Marks announcements made inside as old news to `channel`, which made the change itself."""
    token = _origin.set(channel)
    try:
        yield
    finally:
        _origin.reset(token)


def _send(topics: tuple[str, ...], origin: str | None) -> None:
    layer = get_channel_layer()
    if not isinstance(layer, InProcessLayer):
        _courier(os.getpid()).carry(topics, origin)
    elif has_sockets:
        for topic in topics:
            layer.group_send_now(topic, {"type": "changed"}, skip=origin)
    else:
        (settings.DATA_DIR / _CHANGED).touch()


def last_change_elsewhere() -> int:
    """With no Redis, a number that changes when another process announces anything."""
    with suppress(OSError):
        return (settings.DATA_DIR / _CHANGED).stat().st_mtime_ns
    return 0


class _Courier:
    """Sends to Redis from a thread of its own, so that a slow or dead Redis delays no request.

    It announces `EVERYTHING` after a failure, and at first, for a process that was killed before.
    """

    def __init__(self, layer: Any) -> None:
        self._layer = layer
        self._waiting: dict[tuple[str, str | None], None] = {(EVERYTHING, None): None}
        self._wake, self._sending = asyncio.Event(), asyncio.Lock()
        self._loop = asyncio.new_event_loop()
        run = partial(self._loop.run_until_complete, self._run())
        threading.Thread(target=run, name="announcements", daemon=True).start()
        atexit.register(self._finish)

    def carry(self, topics: tuple[str, ...], origin: str | None) -> None:
        self._loop.call_soon_threadsafe(self._add, topics, origin)

    def _add(self, topics: tuple[str, ...], origin: str | None) -> None:
        self._waiting |= {(topic, origin): None for topic in topics}
        self._wake.set()

    def _finish(self) -> None:
        """For a command, which would otherwise exit first."""
        with suppress(Exception):
            asyncio.run_coroutine_threadsafe(self._send_all(), self._loop).result(SEND_SECONDS)

    async def _run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            try:
                await self._send_all()
            except Exception as error:
                logger.warning("Redis is not available (%s)", type(error).__name__)
                await asyncio.sleep(1)
                self._waiting = {}
                self._add((EVERYTHING,), None)

    async def _send_all(self) -> None:
        async with self._sending:
            batch, self._waiting = self._waiting, {}
            for topic, origin in batch:
                async with asyncio.timeout(SEND_SECONDS):
                    await self._layer.group_send(topic, {"type": "changed", "origin": origin})


@cache
def _courier(process_id: int) -> _Courier:
    """One for each process: a thread does not survive the fork of a Celery worker."""
    return _Courier(get_channel_layer())
