"""Solves many positions, on several cores if asked."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from multiprocessing.pool import AsyncResult
from typing import Final, TypeAlias

from spider.errors import BadInput
from spider.position import Position
from spider.solver.encoding import decode_moves, encode_moves
from spider.solver.solution import Solution, Status
from spider.solver.solving import DEFAULT_SECONDS, solve

#: Positions handed out ahead for each job, so that one hard deal does not idle the other cores.
_AHEAD: Final = 256

_Packed: TypeAlias = tuple[Status, list[int], float]


def solve_many(
    positions: Iterable[Position],
    *,
    seconds: float = DEFAULT_SECONDS,
    short: bool = False,
    jobs: int = 1,
) -> Iterator[Solution]:
    if jobs < 1:
        raise BadInput("jobs must be at least 1")
    if jobs == 1:
        return (solve(position, seconds=seconds, short=short) for position in positions)
    return _solve_in_processes(iter(positions), seconds, short, jobs)


def _solve_in_processes(
    positions: Iterator[Position], seconds: float, short: bool, jobs: int
) -> Iterator[Solution]:
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        pending: deque[AsyncResult[_Packed]] = deque()
        while True:
            for position in islice(positions, _AHEAD * jobs - len(pending)):
                pending.append(pool.apply_async(_solve_packed, (position, seconds, short)))
            if not pending:
                return
            status, codes, spent = pending.popleft().get()
            yield Solution(status, decode_moves(codes), spent)


def _solve_packed(position: Position, seconds: float, short: bool) -> _Packed:
    solution = solve(position, seconds=seconds, short=short)
    return solution.status, encode_moves(solution.moves), solution.seconds
