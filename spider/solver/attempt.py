"""One beam search of one width: its memory, its start and its result."""

from functools import partial
from typing import Final, NamedTuple

import numpy as np

from spider.notation import Move
from spider.solver.beam import NO_WIN, NODE, SEARCH, Buffers, advance
from spider.solver.candidates import MOST_MOVES
from spider.solver.deadline import Deadline
from spider.solver.encoding import NO_MOVE, NO_PARENT, TRAIL, Layout, line_to
from spider.solver.piles import lay_out, new_shelf

# How many entries each buffer has for one unit of width.
_RING: Final = 12  # rounded up to a power of two
_TRAIL: Final = 320
_CANDIDATES: Final = 24
_SHELF: Final = 64
_SEEN: Final = 64
_FAMILIES: Final = 4

_BYTES_PER_WIDTH: Final = (
    2 * _RING * NODE.itemsize
    + _TRAIL * TRAIL.itemsize
    + (2 * _CANDIDATES + _SHELF) * 8
    + (_SEEN + _FAMILIES) * 4
)
_SPARE: Final = 2 * MOST_MOVES
_MOST_LINE: Final = 1000


class Attempt(NamedTuple):
    line: tuple[Move, ...] | None
    work: int


def widest(memory: int) -> int:
    """The greatest width whose buffers fit in so many bytes."""
    return max(1, min(memory // _BYTES_PER_WIDTH, 500_000))


def attempt(
    layout: Layout, plan: np.ndarray, width: int, deadline: Deadline, *, shortest: bool = False
) -> Attempt:
    """Look for a win. With `shortest`, the search runs to its end and gives its shortest."""
    buffers = _new_buffers(layout, plan, width)
    search = buffers.search[0]
    search["full_width"], search["shortest"] = width, shortest
    search["finished_runs"] = layout.finished_runs
    search["phase"], search["built"] = -1, 1
    search["win"], search["win_moves"] = NO_WIN, _MOST_LINE
    buffers.trail[0] = NO_PARENT, NO_MOVE
    buffers.nodes[:1] = 0
    lay_out(buffers.shelf, layout.cards, layout.down, buffers.nodes["piles"][0])
    deadline.run(partial(advance, buffers))
    win = int(search["win"])
    return Attempt(None if win == NO_WIN else line_to(buffers.trail, win), int(search["work"]))


def _new_buffers(layout: Layout, plan: np.ndarray, width: int) -> Buffers:
    return Buffers(
        search=np.zeros(1, SEARCH),
        plan=plan,
        stock=layout.stock,
        shelf=new_shelf(_SHELF * width + _SPARE),
        nodes=np.empty(1 << (_RING * width).bit_length(), NODE),
        trail=np.empty(_TRAIL * width + _SPARE, TRAIL),
        found=np.empty(_CANDIDATES * width + _SPARE, np.int64),
        ranked=np.empty(_CANDIDATES * width + _SPARE, np.int64),
        seen=np.zeros(_SEEN * width + _SPARE, np.int32),
        families=np.empty(_FAMILIES * width + 64, np.int32),
    )
