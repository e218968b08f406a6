"""Decides whose work gets a thread next, so that no caller can hold up the others.

A process has one GIL and, on SQLite, one write lock, so every thread that works slows the rest.
Each kind of work therefore has a *lane*: a few places to work in, and a queue in which callers take
turns. Waiting costs no thread. Lanes are used from the event loop only.
"""

import asyncio
import os
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from django.conf import settings

from server.core import limits, stalls
from server.core.callers import Caller
from server.core.errors import ApiError
from spider.words import say

#: How often a waiting request looks whether there is still any point in waiting.
_LOOK_SECONDS = 1


class Lane:
    """`width` calls work at once, and at most `each` of them are one caller's.

    Addresses take turns, and so do the logins at one address. Inventing logins therefore takes
    nothing from other addresses.
    """

    def __init__(self, width: int, *, each: int = 1, limits_addresses: bool = True) -> None:
        self.width, self._each, self._limits_addresses = width, each, limits_addresses
        self._working: Counter[Caller] = Counter()
        self._busy = 0
        #: By address, then by login. Whoever was served last is at the end.
        self._queues: dict[str, dict[bytes, deque[asyncio.Event]]] = {}

    @asynccontextmanager
    async def turn(self, caller: Caller, *, patient: bool = False) -> AsyncIterator[None]:
        """Raises `rate_limited` or `not_ready`, unless the work is `patient` and waits for ever."""
        if self._has_place_for(caller):
            self._enter(caller)
        else:
            await self._wait(caller, patient)
        try:
            yield
        finally:
            self._leave(caller)

    def _has_place_for(self, caller: Caller) -> bool:
        return self._busy < self.width and self._working[caller] < self._each

    async def _wait(self, caller: Caller, patient: bool) -> None:
        if not patient:
            self._require_room(caller)
        called = asyncio.Event()
        self._queues.setdefault(caller.address, {}).setdefault(caller.login, deque()).append(called)
        try:
            await (called.wait() if patient else _wait_a_while(called))
        except BaseException:
            if called.is_set():
                self._leave(caller)
            else:
                self._unqueue(caller, called)
            raise

    def _require_room(self, caller: Caller) -> None:
        if not settings.RATE_LIMITS:
            return
        queues = self._queues.get(caller.address, {})
        if len(queues.get(caller.login, ())) >= limits.MAX_WAITING_REQUESTS or (
            self._limits_addresses
            and sum(map(len, queues.values())) >= limits.MAX_WAITING_REQUESTS_AN_ADDRESS
        ):
            raise ApiError("rate_limited", say("Too many requests at once."), retry_after=1)

    def _enter(self, caller: Caller) -> None:
        self._busy += 1
        self._working[caller] += 1

    def _leave(self, caller: Caller) -> None:
        self._busy -= 1
        self._working[caller] -= 1
        if not self._working[caller]:
            del self._working[caller]
        if not self._queues:
            return
        self._send_to_back(caller)
        waiting = (Caller(at, login) for at, logins in self._queues.items() for login in logins)
        if chosen := next(filter(self._has_place_for, waiting), None):
            called = self._queues[chosen.address][chosen.login][0]
            self._unqueue(chosen, called)
            self._send_to_back(chosen)
            self._enter(chosen)
            called.set()

    def _send_to_back(self, caller: Caller) -> None:
        if logins := self._queues.pop(caller.address, None):
            self._queues[caller.address] = logins
            if queue := logins.pop(caller.login, None):
                logins[caller.login] = queue

    def _unqueue(self, caller: Caller, called: asyncio.Event) -> None:
        logins = self._queues[caller.address]
        logins[caller.login].remove(called)
        if not logins[caller.login]:
            del logins[caller.login]
        if not logins:
            del self._queues[caller.address]


async def _wait_a_while(called: asyncio.Event) -> None:
    give_up_at = time.monotonic() + limits.MAX_WAIT_SECONDS
    while not called.is_set():
        try:
            async with asyncio.timeout(_LOOK_SECONDS):
                await called.wait()
        except TimeoutError:
            if stalls.is_recent():
                raise ApiError(
                    "not_ready", say("The database is not available just now.")
                ) from None
            if time.monotonic() >= give_up_at:
                raise ApiError(
                    "not_ready", say("The server is busy. Try again in a moment.")
                ) from None


# A thread that waits for PostgreSQL leaves the GIL to another, so more of them can work at once.
_ON_SQLITE = settings.DATABASES["default"]["ENGINE"].endswith("sqlite3")
_HASHERS = min(2, os.cpu_count() or 1)

#: Short move lists, and what else ends or stops a game. Nobody is refused for a neighbour's sake.
MOVES: Final = Lane(4 if _ON_SQLITE else 6, limits_addresses=False)
#: Those that come over sockets. On SQLite their places are in a shared commit, and not threads.
SOCKET_MOVES: Final = Lane(64, limits_addresses=False) if _ON_SQLITE else MOVES
ORDINARY: Final = Lane(2 if _ON_SQLITE else 4)
#: Whatever grows with a game, a history or a body.
HEAVY: Final = Lane(1)
#: They wait for the process that searches, which may be compiling.
HINTS: Final = Lane(2)
#: Hashing does not hold the GIL, but it takes a whole core.
PASSWORDS: Final = Lane(_HASHERS, each=_HASHERS)
#: They wait for Discord or another provider, which may be slow.
SIGN_INS: Final = Lane(2)
#: Reading the state that sockets show.
FEEDS: Final = Lane(2 if _ON_SQLITE else 3)
#: `/healthz`, which must answer even while every other lane waits for the database.
HEALTH: Final = Lane(1)

#: How many threads can be at work in all.
THREADS: Final = sum(
    lane.width for lane in (MOVES, ORDINARY, HEAVY, HINTS, PASSWORDS, SIGN_INS, FEEDS, HEALTH)
)


def is_long(body: bytes) -> bool:
    """Whether a body or frame is heavy work wherever it is sent, if only to parse it."""
    return len(body) > limits.SHORT_BODY_BYTES
