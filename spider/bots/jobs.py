"""Plays the games of an arena several at a time, and gives their results in order.

The jobs are threads. An engine is a process of its own and the built-in player's search releases
the GIL, so the threads do little but wait and check moves.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Final, NamedTuple, Self

from spider.bots.arena import Result, timed_game
from spider.bots.program import EngineProgram
from spider.bots.turns import Bot, BotError
from spider.errors import BadInput
from spider.notation import Move
from spider.position import Position

#: Games handed out ahead for each job, so that one long game does not idle the others.
_AHEAD: Final = 64


class Entry(NamedTuple):
    """How to make a bot. Each job makes its own: once, or for every game if `fresh`."""

    make: Callable[[], Bot]
    fresh: bool = False


class Jobs:
    """Leaving the `with` block gives up the games under way, and ends every engine."""

    def __init__(self, entries: Sequence[Entry], jobs: int = 1) -> None:
        if jobs < 1:
            raise BadInput("jobs must be at least 1")
        self._entries = entries
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._lock = threading.Lock()
        self._bots: dict[tuple[int, int], Bot] = {}
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._closed = True
            bots = list(self._bots.values())
        self._threads.shutdown(wait=False, cancel_futures=True)
        # An engine in mid-search is given a moment to end, so they all get it at once.
        with ThreadPoolExecutor(max(len(bots), 1)) as closers:
            list(closers.map(_close, bots))
        self._threads.shutdown()

    def results(self, positions: Iterable[Position]) -> Iterator[Result]:
        """Each entry's result on the first position, then on the second, and so on.

        A game's error is raised in its turn, so it too is the same for any number of jobs.
        """
        games = ((n, start) for start in positions for n in range(len(self._entries)))
        pending: deque[Future[Result]] = deque()
        while True:
            for entry, start in islice(games, _AHEAD * self._jobs - len(pending)):
                pending.append(self._threads.submit(self._play, entry, start))
            if not pending:
                return
            yield pending.popleft().result()

    def _play(self, entry: int, start: Position) -> Result:
        key = threading.get_ident(), entry
        with self._lock:
            self._check_open()
            if key not in self._bots:
                self._bots[key] = self._entries[entry].make()
            bot = self._bots[key]

        def while_open(view: Position) -> Move | str | Iterable[Move | str] | None:
            self._check_open()
            return bot(view)

        try:
            return timed_game(while_open, start)
        finally:
            if self._entries[entry].fresh:
                _close(bot)
                with self._lock:
                    del self._bots[key]

    def _check_open(self) -> None:
        if self._closed:
            raise BotError("the arena has closed")


def _close(bot: Bot) -> None:
    if isinstance(bot, EngineProgram):
        bot.close()
