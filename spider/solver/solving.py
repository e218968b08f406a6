"""The solver's front door."""

import math
import threading
import time
from functools import cache
from typing import Final

from spider.errors import BadInput
from spider.position import Position
from spider.shuffle import deal
from spider.solver.attempt import attempt
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.exhaustive import exhaust
from spider.solver.memory import MEGABYTE
from spider.solver.plans import plan
from spider.solver.shortening import shorten
from spider.solver.solution import Solution
from spider.solver.strategy import decide

DEFAULT_SECONDS: Final = 10.0
#: Python and numba take up to 250 MB more, which leaves the process under 512 MB.
DEFAULT_MEMORY_MB: Final = 256
#: The search ends this many seconds early, to leave time for freeing its memory and answering.
_WINDING_UP: Final = 0.005
#: A tiny budget still spends this share on the search.
_LEAST_SHARE: Final = 0.92

_compiling = threading.Lock()


def solve(
    position: Position,
    *,
    seconds: float = DEFAULT_SECONDS,
    short: bool = False,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Solution:
    """Win a position, or prove that it cannot be won, within `seconds` on the wall clock.

    With `short`, the time left after the first win is spent on a shorter one. `memory_mb` caps the
    search's buffers, which are freed on return. Raises `BadInput` if any card is hidden. Any number
    of threads may call this at once; the search releases the GIL.
    """
    check_position(position)
    check_limits(seconds, memory_mb)
    warm_up()
    deadline = Deadline(max(seconds - _WINDING_UP, seconds * _LEAST_SHARE))
    return solve_by(deadline, position, short=short, memory_mb=memory_mb)


def solve_by(
    deadline: Deadline,
    position: Position,
    *,
    short: bool = False,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Solution:
    """`solve`, for a caller that has checked its input, warmed up and chosen a clock."""
    started = time.thread_time()
    status, line = decide(position, deadline, memory_mb * MEGABYTE)
    if short and line:
        line = shorten(position, line, deadline, memory_mb * MEGABYTE)
    return Solution(status, line, time.thread_time() - started)


def check_position(position: Position) -> None:
    if not position.fully_known:
        raise BadInput("the solver needs every card, but this position has hidden ones (??)")


def check_limits(seconds: float, memory_mb: int = DEFAULT_MEMORY_MB) -> None:
    if math.isnan(seconds) or seconds < 0:
        raise BadInput("seconds must be a number, and not negative")
    if memory_mb < 1:
        raise BadInput("the solver needs at least 1 MB of memory")


def warm_up() -> None:
    """Compile every kernel, or load it from the cache. Only the first call takes any time."""
    with _compiling:
        _run_every_kernel()


@cache
def _run_every_kernel() -> None:
    layout = encode_position(deal(1, 1))
    attempt(layout, plan("quick-1", len(layout.stock)), 1, Deadline(math.inf))
    exhaust(layout, 1, Deadline(math.inf))
