"""Which searches to run on a position, and how wide. Every line returned has been replayed."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Final

import numpy as np

from spider.position import Position
from spider.rules import play
from spider.solver.attempt import attempt
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.exhaustive import Outcome, exhaust, most_positions
from spider.solver.plans import patient_plan, plan, varied_plan
from spider.solver.solution import Line, Status
from spider.solver.workspace import widest

#: The width of the first beam, by suit count. Each failure doubles it.
FIRST_WIDTH: Final = {1: 2, 2: 5, 4: 14}
#: From this width on the deal counts as hard, and each beam has weights of its own.
_HARD_WIDTH: Final = 100
#: From this width on, memory leaves little room to widen. So the beams take turns at being patient,
#: patient and thorough, and plain.
_PATIENT_WIDTH: Final = 20_000
_HABITS: Final = 3
#: The complete search's size beside a beam of width 1, by deals to come. With many, it is hopeless
#: unless hardly anything can move.
_PROOF_POSITIONS: Final = (100, 30, 12, 4)
#: A complete search starts afresh, so it waits until it may be this much larger than the last.
_PROOF_GROWTH: Final = 4


def decide(position: Position, deadline: Deadline, memory: int) -> tuple[Status, Line]:
    """Take turns at ever wider beams and ever larger complete searches."""
    if position.won:
        return "solved", ()
    layout = encode_position(position)
    proof_scale = _PROOF_POSITIONS[min(len(layout.stock), len(_PROOF_POSITIONS) - 1)]
    last_size, most = 0, most_positions(memory)
    for width, weights in _beams(position.suits, len(layout.stock)):
        if deadline.passed:
            break
        line = attempt(layout, weights, min(width, widest(memory)), deadline).line
        size = min(proof_scale * width, most)
        grown = size > last_size and size >= min(_PROOF_GROWTH * last_size, most)
        if line is None and grown and not deadline.passed:
            last_size = size
            outcome, line, _ = exhaust(layout, size, deadline)
            if outcome == Outcome.LOST:
                return "unsolvable", ()
        if line is not None and replays(position, line, deadline):
            return "solved", line
    return "unknown", ()


def first_win(position: Position, most_width: int) -> Line:
    """The line that `decide` finds, if a beam up to this wide does. It never looks at the clock."""
    layout = encode_position(position)
    for width, weights in _beams(position.suits, len(layout.stock)):
        if width > most_width:
            break
        if line := attempt(layout, weights, width, Deadline(math.inf)).line:
            return line
    return ()


def exhaust_only(
    position: Position, positions: int, deadline: Deadline, memory: int
) -> tuple[Status, Line]:
    """One complete search of at most so many positions."""
    size = min(positions, most_positions(memory))
    outcome, line, _ = exhaust(encode_position(position), size, deadline)
    if line is not None and replays(position, line, deadline):
        return "solved", line
    return "unsolvable" if outcome == Outcome.LOST else "unknown", ()


def replays(position: Position, line: Line, deadline: Deadline) -> bool:
    """Play a line on the engine. False if time runs out first; a line that loses is a bug."""
    for move in line:
        if deadline.passed:
            return False
        position, _ = play(position, move)
    if not position.won:
        raise AssertionError("the solver's line does not win")
    return True


def _beams(suits: int, deals: int) -> Iterator[tuple[int, np.ndarray]]:
    """The width and plan of each attempt at a first win, without end."""
    width = FIRST_WIDTH[suits]
    while width < _HARD_WIDTH:
        yield width, plan(f"quick-{suits}", deals)
        width *= 2
    for turn in count():
        wider, habit = width << min(turn, 32), turn % _HABITS
        if wider < _PATIENT_WIDTH or not habit:
            yield wider, varied_plan("hard", deals, turn)
        else:
            yield wider, patient_plan(deals, turn, thorough=habit == 1)
