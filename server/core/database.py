"""Transactions, and reaching the database from the event loop."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

from django.conf import settings
from django.db import close_old_connections, transaction

from server.core import lanes, stalls

Result = TypeVar("Result")

SQLITE = settings.DATABASES["default"]["ENGINE"].endswith("sqlite3")

# SQLite has one writer, and makes the others poll with sleeps of up to 100 ms. A lock queues them.
_turn_to_write = threading.RLock() if SQLITE else nullcontext()
# Channels' `database_sync_to_async` shares one thread among all sockets.
_threads = ThreadPoolExecutor(lanes.THREADS, thread_name_prefix="database")
#: What is to be done once the `writing` block under way has committed.
_afterwards: ContextVar[list[Callable[[], None]] | None] = ContextVar("afterwards", default=None)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that writes. Use it, as `with` or as a decorator, in place of `atomic`."""
    outer, own = _afterwards.get(), list[Callable[[], None]]()
    token = _afterwards.set(own)
    try:
        with _turn_to_write, transaction.atomic():
            yield
    finally:
        _afterwards.reset(token)
    if outer is not None:
        outer += own
    else:
        for work in own:
            work()


def never_refused() -> AbstractContextManager[None]:
    """`writing`, for a block that only the database can fail. Inside another, it costs nothing."""
    return writing() if _afterwards.get() is None else nullcontext()


def afterwards(work: Callable[[], None]) -> None:
    """Like `on_commit` for a `writing` block, but other writers get their turn before `work`."""
    waiting = _afterwards.get()
    assert waiting is not None, "afterwards() needs a writing() block"
    waiting.append(work)


async def in_thread(work: Callable[[], Result], threads: Executor = _threads) -> Result:
    """Run code that uses the database, without blocking the event loop.

    Call it in a lane's turn.
    """

    def run() -> Result:
        try:
            with stalls.watched():
                return work()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(threads, run)
