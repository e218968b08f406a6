"""Keeps the sockets that show the same thing up to date, at the cost of one of them.

A feed hears announcements, reads the state once and hands the same text to all the watchers in
this process who read one language. However many changes come, it reads at most once in
`MERGE_SECONDS`. While none comes, it does nothing.
"""

import asyncio
import json
import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django import db
from django.utils import timezone, translation

from server.core import lanes
from server.core.callers import Caller
from server.core.commits import SharedCommits
from server.core.database import in_thread
from server.core.errors import ApiError
from server.realtime.announcing import known_to
from server.realtime.watchdog import keep_watch

logger = logging.getLogger(__name__)

MERGE_SECONDS = 0.08
#: How soon a feed tries again to listen, or reads a subject that is changing with the clock.
AGAIN_SECONDS = 3.0

#: A `paced` feed sends no more than this, counting each read as `SOCKETS_A_READ` more sockets.
BYTES_A_SECOND = 40_000_000
SOCKETS_A_READ = 40
#: Its shortest and its longest rest.
PACED_SECONDS = 0.45
LONGEST_REST_SECONDS = 4.0
#: It hands a message to a few sockets at a time.
SOCKETS_A_TURN = 8
MOST_TURNS = 40
TURN_SECONDS = 0.004

State = Mapping[str, Any]

_commits = SharedCommits()
_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False)


@dataclass(frozen=True)
class Subject:
    """What a socket shows. Sockets with the same `key` must be allowed to see the same state."""

    key: str
    topics: tuple[str, ...]
    #: Reads the whole message, in a database thread. An `ApiError` closes the sockets.
    load: Callable[[], State]
    #: The part of a message that counts as news, if some of it changes with the clock alone.
    news: Callable[[State], object] = lambda state: state
    #: Whether this state can become wrong with nothing announced, so that it must be read again.
    fades: Callable[[State], bool] = lambda state: False
    #: When to read it again in any case, where waiting for a sweep would take too long.
    due_at: Callable[[State], datetime | None] = lambda state: None
    #: Where each player gets a message of their own: makes those from the state, by players' ids.
    #: Such a subject is only read.
    each: Callable[[State, set[str]], Mapping[str, State]] | None = None
    #: Its message can be large, so the feed rests between reads for as long as that calls for.
    #: Such a subject is only read, and never given to `change`.
    paced: bool = False
    #: Of these players' ids, those who may still see it. The others' sockets are closed.
    audience: Callable[[set[str]], Collection[str]] | None = None


class Watcher(Protocol):
    @property
    def holder(self) -> str:
        """A player's id, on a socket that needs a login."""

    def show(self, text: str) -> None:
        """Send this state in place of any that has not been sent yet. Must not block."""

    def dismiss(self) -> None:
        """The subject is gone: close the socket."""


class Feed:
    #: By their subject's key and their language.
    _open: dict[tuple[str, str], "Feed"] = {}
    _watchdog: asyncio.Task[None] | None = None

    @classmethod
    def join(cls, subject: Subject, watcher: Watcher, caller: Caller, language: str) -> "Feed":
        """The watcher is shown a freshly read state, then every change.

        The feed reads in the turns of the caller who opened it.
        """
        if not cls._open:
            cls._watchdog = asyncio.create_task(keep_watch(cls._read_all))
        if (subject.key, language) not in cls._open:
            cls._open[subject.key, language] = cls(subject, caller, language)
        feed = cls._open[subject.key, language]
        feed._newcomers.add(watcher)
        feed._changed.set()
        return feed

    @classmethod
    def _read_all(cls) -> None:
        for feed in cls._open.values():
            feed._changed.set()

    def __init__(self, subject: Subject, opener: Caller, language: str) -> None:
        self._subject, self._opener, self._language = subject, opener, language
        self._watchers: set[Watcher] = set()
        self._newcomers: set[Watcher] = set()
        self._news: object = None
        self._again_in: float | None = None
        self._channel: str | None = None
        self._changed = asyncio.Event()
        # One read or change at a time, so that an older state never follows a newer one.
        self._turn = asyncio.Lock()
        self._tasks = [asyncio.create_task(work) for work in (self._listen(), self._follow())]

    def leave(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)
        self._newcomers.discard(watcher)
        if not self._watchers and not self._newcomers:
            del self._open[self._subject.key, self._language]
            for task in self._tasks:
                task.cancel()
            if self._watchdog and not self._open:
                self._watchdog.cancel()

    async def change(
        self, actor: Watcher, work: Callable[[], State], *, short: bool = False
    ) -> State:
        """Run `work`, which returns the new state, and show that to the watchers but `actor`.

        Call it in a lane's turn. `short` work may share a commit with that of other feeds.
        """

        def run() -> State:
            with known_to(self._channel), translation.override(self._language):
                return work()

        async with self._turn:
            doing = _commits.write(self._subject.key, run) if short else in_thread(run)
            try:
                state = await doing
            except Exception:
                self._changed.set()  # it may have changed something first, such as an expiry
                raise
            if self._is_news(state):
                _show(state, self._watchers - {actor})
            return state

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._again_in):
                    await self._changed.wait()
            self._changed.clear()
            cost = 0
            try:
                cost = await self._read()
            except (db.OperationalError, db.InterfaceError):
                await asyncio.sleep(1)
                self._changed.set()
            except Exception as error:
                if not isinstance(error, ApiError):
                    logger.exception("A socket's state could not be read")
                for watcher in self._watchers | self._newcomers:
                    watcher.dismiss()
            await asyncio.sleep(self._rest_after(cost))

    def _rest_after(self, cost: int) -> float:
        if not self._subject.paced:
            return MERGE_SECONDS
        return min(max(PACED_SECONDS, cost / BYTES_A_SECOND), LONGEST_REST_SECONDS)

    async def _read(self) -> int:
        """Returns what a paced feed's message cost."""
        # The lane comes first, so that a move never waits for a read that is still in its queue.
        async with lanes.FEEDS.turn(self._opener, patient=True), self._turn:
            # One who joins during the read waits for the next, which has all that came before them.
            joined = set(self._newcomers)
            state = await in_thread(translation.override(self._language)(self._subject.load))
            self._again_in = AGAIN_SECONDS if self._subject.fades(state) else None
            if due_at := self._subject.due_at(state):
                self._again_in = (due_at - timezone.now()).total_seconds()
            outsiders = await self._dismiss_outsiders(self._watchers | joined)
            joined &= self._newcomers
            self._newcomers -= joined
            self._watchers |= joined
            hearers = (self._watchers if self._is_news(state) else joined) - outsiders
            if self._subject.each:
                await self._show_each(partial(self._subject.each, state), hearers)
                return 0
            if not self._subject.paced:
                _show(state, hearers)
                return 0
        return await _show_in_turns(state, list(hearers))

    async def _show_each(
        self, make: Callable[[set[str]], Mapping[str, State]], watchers: set[Watcher]
    ) -> None:
        if holders := {watcher.holder for watcher in watchers}:
            states = await in_thread(translation.override(self._language)(lambda: make(holders)))
            for watcher in watchers:
                watcher.show(encode(states[watcher.holder]))

    async def _dismiss_outsiders(self, watchers: set[Watcher]) -> set[Watcher]:
        """Asked after the state was read, so that nobody hears of what followed their removal."""
        if self._subject.audience is None:
            return set()
        holders = {watcher.holder for watcher in watchers}
        allowed = await in_thread(partial(self._subject.audience, holders))
        outsiders = {watcher for watcher in watchers if watcher.holder not in allowed}
        for watcher in outsiders:
            watcher.dismiss()
        return outsiders

    def _is_news(self, state: State) -> bool:
        before, self._news = self._news, self._subject.news(state)
        return before != self._news

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                await self._hear(layer)
            except Exception as error:
                logger.debug("Cannot listen for announcements (%s)", type(error).__name__)
                await asyncio.sleep(AGAIN_SECONDS)

    async def _hear(self, layer: Any) -> None:
        self._channel = channel = await layer.new_channel()
        try:
            for topic in self._subject.topics:
                await layer.group_add(topic, channel)
            self._changed.set()  # for whatever changed before we were listening
            while True:
                if (await layer.receive(channel)).get("origin") != channel:
                    self._changed.set()
        finally:
            for topic in self._subject.topics:
                with suppress(Exception):
                    await layer.group_discard(topic, channel)


def _show(state: State, watchers: set[Watcher]) -> None:
    if watchers:
        text = encode(state)
        for watcher in watchers:
            watcher.show(text)


async def _show_in_turns(state: State, watchers: list[Watcher]) -> int:
    """Moves are answered in between. Returns what it cost, in bytes."""
    text = encode(state) if watchers else ""
    at_once = max(SOCKETS_A_TURN, len(watchers) // MOST_TURNS)
    for start in range(0, len(watchers), at_once):
        await asyncio.sleep(TURN_SECONDS if start else 0)
        for watcher in watchers[start : start + at_once]:
            watcher.show(text)
    return len(text) * (len(watchers) + SOCKETS_A_READ)


def encode(state: State) -> str:
    return _encoder.encode(state)
