"""Runs one beam search, of one width and with one plan."""

from functools import partial
from typing import NamedTuple

import numpy as np

from spider.solver.beam import LONGEST_LINE
from spider.solver.deadline import Deadline
from spider.solver.encoding import NO_MOVE, NO_PARENT, Layout, line_to
from spider.solver.phases import BEFORE_FIRST_PHASE, NO_WIN, advance
from spider.solver.piles import lay_out
from spider.solver.solution import Line
from spider.solver.workspace import new_workspace


class Attempt(NamedTuple):
    """`line` is None if no win was found, and has not been replayed."""

    line: Line | None
    work: int


def attempt(
    layout: Layout, plan: np.ndarray, width: int, deadline: Deadline, *, shortest: bool = False
) -> Attempt:
    """Look for a win. With `shortest`, the search runs to its end and gives its shortest."""
    space = new_workspace(layout.stock, plan, width)
    lay_out(space.shelf, layout.cards, layout.down, space.nodes["piles"][0])
    space.trail[0] = NO_PARENT, NO_MOVE
    search = space.search[0]
    search["full_width"], search["shortest"] = width, shortest
    search["finished_runs"] = layout.finished_runs
    search["phase"], search["built"] = BEFORE_FIRST_PHASE, 1
    search["win"], search["win_moves"] = NO_WIN, LONGEST_LINE
    deadline.run(partial(advance, space))
    win = int(search["win"])
    return Attempt(None if win == NO_WIN else line_to(space.trail, win), int(search["work"]))
