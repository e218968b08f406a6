"""Solves one position: chooses the searches to run, and checks what they find."""

import math
import threading
import time
from functools import cache
from typing import Final

from spider.errors import BadInput
from spider.notation import Move
from spider.position import Position
from spider.rules import play
from spider.shuffle import deal
from spider.solver.attempt import attempt, widest
from spider.solver.deadline import Deadline
from spider.solver.encoding import Layout, encode_position
from spider.solver.exhaustive import Outcome, exhaust, most_positions
from spider.solver.plans import plan
from spider.solver.solution import Solution, Status

DEFAULT_SECONDS: Final = 10.0
DEFAULT_MEMORY_MB: Final = 300
_compiling = threading.Lock()


def solve(
    position: Position,
    *,
    seconds: float = DEFAULT_SECONDS,
    short: bool = False,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Solution:
    if not position.fully_known:
        raise BadInput("the solver needs every card, but this position has hidden ones (??)")
    if math.isnan(seconds) or seconds < 0:
        raise BadInput("seconds must be a number, and not negative")
    warm_up()
    started = time.thread_time()
    status, line = _search(position, Deadline(seconds), short, memory_mb << 20)
    return Solution(status, line, time.thread_time() - started)


def warm_up() -> None:
    with _compiling:
        _run_every_kernel()


@cache
def _run_every_kernel() -> None:
    layout = encode_position(deal(1, 1))
    attempt(layout, plan("quick-1", len(layout.stock)), 1, Deadline(math.inf))
    exhaust(layout, 1, Deadline(math.inf))


def _search(
    position: Position, deadline: Deadline, short: bool, memory: int
) -> tuple[Status, tuple[Move, ...]]:
    if position.won:
        return "solved", ()
    layout: Layout = encode_position(position)
    width, line = 16, None
    while line is None and not deadline.passed:
        quick = plan(f"quick-{position.suits}", len(layout.stock))
        line = attempt(layout, quick, min(width, widest(memory)), deadline).line
        if line is None and len(layout.stock) < 3:
            outcome, line = exhaust(layout, min(30 * width, most_positions(memory)), deadline)
            if outcome == Outcome.LOST:
                return "unsolvable", ()
        width *= 2
    if line is None:
        return "unknown", ()
    while short and not deadline.passed and width < widest(memory):
        brief = plan(f"short-{position.suits}", len(layout.stock))
        line = min(
            line, attempt(layout, brief, width, deadline, shortest=True).line or line, key=len
        )
        width *= 3
    for move in line:
        position, _ = play(position, move)
    if not position.won:
        raise AssertionError("the solver's line does not win")
    return "solved", line
