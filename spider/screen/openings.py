"""The solver's next moves towards a short win, with its effort counted in positions."""

from functools import cache
from typing import Final

import numpy as np

from spider.solver.beam import LONGEST_LINE
from spider.solver.encoding import NO_MOVE, NO_PARENT, Layout, line_to
from spider.solver.phases import BEFORE_FIRST_PHASE, NO_WIN, advance
from spider.solver.piles import lay_out
from spider.solver.plans import varied_plan
from spider.solver.solution import Line
from spider.solver.workspace import new_workspace

#: An opening comes from a beam this wide, after this much of the solver's work.
OPENING_WIDTH: Final = 24
OPENING_WORK: Final = 8_400


def opening(layout: Layout, suits: int, variation: int) -> Line:
    """The search stops early, so it needs no win. Each variation has weights of its own."""
    space = new_workspace(layout.stock, _plan(suits, len(layout.stock), variation), OPENING_WIDTH)
    lay_out(space.shelf, layout.cards, layout.down, space.nodes["piles"][0])
    space.trail[0] = NO_PARENT, NO_MOVE
    search = space.search[0]
    search["full_width"], search["shortest"] = OPENING_WIDTH, True
    search["finished_runs"] = layout.finished_runs
    search["phase"], search["built"] = BEFORE_FIRST_PHASE, 1
    search["win"], search["win_moves"] = NO_WIN, LONGEST_LINE
    advance(space, OPENING_WORK)
    best = min(search["beam_start"], search["built"] - 1)
    return line_to(space.trail, int(best if search["win"] == NO_WIN else search["win"]))


@cache
def _plan(suits: int, deals: int, variation: int) -> np.ndarray:
    return varied_plan(f"short-{suits}", deals, variation)
