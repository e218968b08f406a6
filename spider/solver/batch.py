"""Solves many positions, on several cores if asked.

The jobs are processes, because on an easy deal most of the time goes to the engine's replay, which
holds the GIL.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Final, TypeAlias

from spider.errors import BadInput
from spider.position import Position
from spider.solver.encoding import decode_moves, encode_moves
from spider.solver.solution import Solution, Status
from spider.solver.solving import DEFAULT_SECONDS, check_limits, check_position, solve, warm_up

#: Easy deals are handed out several at a time, so that a parcel takes about this long.
_PARCEL_SECONDS: Final = 0.03
_LARGEST_PARCEL: Final = 16
#: Parcels handed out ahead for each job, so that one hard deal does not idle the other cores.
_AHEAD: Final = 64

#: A solution with its moves as codes, which cross between processes far faster.
_Packed: TypeAlias = tuple[Status, list[int], float]


def solve_many(
    positions: Iterable[Position],
    *,
    seconds: float = DEFAULT_SECONDS,
    short: bool = False,
    jobs: int = 1,
) -> Iterator[Solution]:
    """`solve` each position, lazily and in order. Each gets `seconds` of its own.

    More than one job starts that many processes, which read ahead in `positions` and end when the
    iterator is closed. A script then needs the usual `if __name__ == "__main__"` guard.
    """
    check_limits(seconds)
    if jobs < 1:
        raise BadInput("jobs must be at least 1")
    if jobs == 1:
        return (solve(position, seconds=seconds, short=short) for position in positions)
    return _solve_in_processes(_Parcels(positions), seconds, short, jobs)


class _Parcels:
    """Hands out positions. An error in them is kept until those before it have been answered."""

    def __init__(self, positions: Iterable[Position]) -> None:
        self._positions = iter(positions)
        self._size = 1
        self.error: Exception | None = None

    def take(self) -> list[Position]:
        parcel = []
        try:
            for position in islice(self._positions, 0 if self.error else self._size):
                check_position(position)
                parcel.append(position)
        except Exception as error:
            self.error = error
        return parcel

    def resize(self, seconds_each: float) -> None:
        fitting = int(_PARCEL_SECONDS / max(seconds_each, _PARCEL_SECONDS / _LARGEST_PARCEL))
        self._size = max(1, min(fitting, 2 * self._size))


def _solve_in_processes(
    parcels: _Parcels, seconds: float, short: bool, jobs: int
) -> Iterator[Solution]:
    warm_up()
    pending: deque[Future[list[_Packed]]] = deque()
    with _workers(jobs) as workers:
        while True:
            while len(pending) < _AHEAD * jobs and (parcel := parcels.take()):
                with _interrupt_held():
                    pending.append(workers.submit(_solve_parcel, parcel, seconds, short))
            if not pending:
                break
            answers = pending.popleft().result()
            parcels.resize(sum(spent for _, _, spent in answers) / len(answers))
            for status, codes, spent in answers:
                yield Solution(status, decode_moves(codes), spent)
    if parcels.error:
        raise parcels.error


@contextmanager
def _workers(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Processes that end at once, even in mid-search, when the block or this process does."""
    # A fork starts with the kernels loaded, but is safe only on Linux and with a single thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    workers = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, held_end))
    with lifeline, workers, held_end:
        try:
            yield workers
        finally:
            # One that is still starting does not watch the lifeline yet. The executor has a
            # public way to do this only from Python 3.14.
            for process in list(workers._processes.values()):
                process.terminate()


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Put off Ctrl+C, which a process started meanwhile then never hears."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection, held_end: Connection) -> None:
    def end_with_lifeline() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    held_end.close()
    threading.Thread(target=end_with_lifeline, daemon=True).start()


def _solve_parcel(parcel: list[Position], seconds: float, short: bool) -> list[_Packed]:
    solutions = (solve(position, seconds=seconds, short=short) for position in parcel)
    return [(found.status, encode_moves(found.moves), found.seconds) for found in solutions]
