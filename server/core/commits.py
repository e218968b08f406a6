"""Lets small writes that arrive together share one commit, on SQLite.

A write on its own spends most of its CPU time on waking a thread and on syncing the disk. In a
crowd, the writer therefore pauses between commits, and does in one go all that has come meanwhile.
Nobody is answered before the commit that holds their write.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Final, TypeVar

from django import db
from django.db import transaction

from server.core.database import SQLITE, in_thread, writing

Result = TypeVar("Result")
Write = tuple[Callable[[], Any], asyncio.Future[Any]]

#: With this many writers in a second, commits begin this far apart. Fewer never wait, so a
#: program that plays as fast as it can is not slowed.
CROWD: Final = 50
PAUSE_SECONDS: Final = 0.03
#: Other writers wait for a shared commit, so it takes on nothing more after this long.
LONGEST_SECONDS: Final = 0.02


class SharedCommits:
    """It is used from the event loop only."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commits")
        self._waiting: deque[Write] = deque()
        self._writing: asyncio.Task[None] | None = None
        self._second, self._writers, self._writers_before = 0, set[str](), 0

    async def write(self, writer: str, work: Callable[[], Result]) -> Result:
        """`in_thread`, for work that makes all its changes in `writing` blocks."""
        if not SQLITE:  # where one locked row would hold up all the others
            return await in_thread(work)
        self._count(writer)
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return await done

    def _count(self, writer: str) -> None:
        if (second := int(time.monotonic())) != self._second:
            self._writers_before = len(self._writers) if second == self._second + 1 else 0
            self._second, self._writers = second, set()
        self._writers.add(writer)

    async def _write_all(self) -> None:
        while self._waiting:
            began, taken = time.monotonic(), [self._waiting.popleft()]
            try:
                outcomes = await in_thread(partial(self._commit, taken), self._thread)
            except Exception as error:
                outcomes = [error] * len(taken)
            for (_, done), outcome in zip(taken, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)
            if max(len(self._writers), self._writers_before) >= CROWD:
                await asyncio.sleep(began + PAUSE_SECONDS - time.monotonic())

    def _commit(self, taken: list[Write]) -> list[object]:
        """It adds to `taken` from the queue. If it raises, none of those has been stored."""
        with writing():
            stop_at = time.monotonic() + LONGEST_SECONDS
            outcomes = [_outcome_of(taken[0][0])]
            while self._waiting and time.monotonic() < stop_at:
                taken.append(self._waiting.popleft())
                outcomes.append(_outcome_of(taken[-1][0]))
        return outcomes


def _outcome_of(work: Callable[[], object]) -> object:
    """A refusal takes back its own block alone. A fault of the database may have ended them all."""
    try:
        return work()
    except Exception as error:
        if isinstance(error, db.Error) or transaction.get_rollback():
            raise
        return error
