"""Looks for a shorter win, with many narrow beams that each have weights of their own.

A wide beam finds hardly shorter lines than a narrow one, since it is misled by the same weights.
"""

import math
from typing import Final

import numpy as np

from spider.position import Position
from spider.rules import play
from spider.solver.attempt import Attempt, attempt
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.plans import plan_from, random_change, style_values
from spider.solver.solution import Line
from spider.solver.workspace import widest

#: The beams' width for one second of search. It grows with the square root of the time.
_WIDTH: Final = 200
_LEAST_WIDTH: Final = 16
_MOST_WIDTH: Final = 4_000
#: How far the weights are varied, as a multiple of the tuner's changes.
_BOLDNESS: Final = 1.0
#: For this share of the time every beam begins at the start. The rest begin along the best line,
#: somewhere in this share of it, and keep the moves up to there.
_FRESH_SHARE: Final = 0.3
_CUT_SHARE: Final = 0.8


def shorten(position: Position, line: Line, deadline: Deadline, memory: int) -> Line:
    """The shortest win found in the time left, or else `line`. The engine has replayed it."""
    seconds = max(deadline.remaining, 0)
    width = int(min(max(_WIDTH * math.sqrt(seconds), _LEAST_WIDTH), _MOST_WIDTH, widest(memory)))
    style, random = style_values(f"short-{position.suits}"), np.random.default_rng(0)
    best = _Best(position, line, deadline)
    narrow, wide = (best.search_from(0, style, each) for each in (max(1, width // 4), width))
    if wide.line and wide.work == narrow.work:
        return best.line  # the narrower beam already held every node
    while not deadline.passed:
        fresh = deadline.remaining > (1 - _FRESH_SHARE) * seconds
        played = 0 if fresh else int(random.random() * _CUT_SHARE * len(best.line))
        best.search_from(played, style + _BOLDNESS * random_change(random), width)
    return best.line


class _Best:
    """The shortest win so far."""

    def __init__(self, start: Position, line: Line, deadline: Deadline) -> None:
        self._deadline, self._positions, self.line = deadline, [start], line
        self._adopt(0, line)

    def search_from(self, played: int, style: np.ndarray, width: int) -> Attempt:
        """A line that is only as short is taken too, since it offers new places to begin."""
        played = min(played, len(self._positions) - 1)
        layout = encode_position(self._positions[played])
        weights = plan_from(style, len(layout.stock))
        found = attempt(layout, weights, width, self._deadline, shortest=True)
        if found.line and played + len(found.line) <= len(self.line):
            self._adopt(played, found.line)
        return found

    def _adopt(self, played: int, rest: Line) -> None:
        """Nothing changes if time runs out before the engine has played it all."""
        positions = self._positions[: played + 1]
        for move in rest:
            if self._deadline.passed:
                return
            positions.append(play(positions[-1], move)[0])
        if not positions[-1].won:
            raise AssertionError("the solver's line does not win")
        self._positions, self.line = positions, self.line[:played] + rest
