"""The moves that anyone would try first. A puzzle is worth solving only if they fail."""

import random
from collections.abc import Callable
from typing import Final

from spider.cards import NEXT_IN_RUN, RANK
from spider.lines import carried
from spider.notation import Shift
from spider.position import Position
from spider.puzzles.goals import is_over, reached
from spider.rules import legal_moves, play

#: How many times the casual player tries a puzzle.
TRIES: Final = 16

# What a run lies on, the worst first.
_WRONG_RANK, _NOTHING, _OTHER_SUIT, _OWN_SUIT = range(4)
#: How much the casual player likes to put a run on each.
_APPEAL: Final = {_NOTHING: 1, _OTHER_SUIT: 6, _OWN_SUIT: 24}
_MOST_FOLLOWED: Final = 200


def can_dig(view: Position, goal: str) -> bool:
    """Whether it is enough to take the runs off one column, each to any place that it fits."""
    return _is_enough(view, goal, _whole_runs, lambda shift: shift.source)


def can_stack(view: Position, goal: str) -> bool:
    """Whether it is enough to build down in suit on one column, with runs or parts of them."""
    return _is_enough(view, goal, _joins, lambda shift: shift.target)


def _is_enough(
    view: Position,
    goal: str,
    moves: Callable[[Position], list[Shift]],
    column: Callable[[Shift], int],
) -> bool:
    """Whether the goal is reached by a line of `moves` that all have the same `column`."""
    waiting = [(view, shift) for shift in moves(view)]
    for _ in range(_MOST_FOLLOWED):
        if not waiting:
            return False
        position, shift = waiting.pop()
        after = play(position, shift)[0]
        if reached(goal, view, after):
            return True
        if not is_over(goal, view, after):
            waiting += [(after, each) for each in moves(after) if column(each) == column(shift)]
    # With so many ways to go on, one of them probably works.
    return True


def casual_solves(view: Position, goal: str) -> int:
    """In how many of `TRIES` the goal is reached by putting runs on better places, with no plan."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    luck = random.Random(0)
    known: dict[Position, list[Position]] = {}
    solves = 0
    for _ in range(TRIES):
        position = view
        while not is_over(goal, view, position):
            if position not in known:
                known[position] = _casual_choices(view, goal, position)
            if not (choices := known[position]):
                break
            position = choices[int(luck.random() * len(choices))]
        solves += reached(goal, view, position)
    return solves


def _whole_runs(position: Position) -> list[Shift]:
    """The moves that split no run, with one empty column standing for all."""
    spare = [column for column, cards in enumerate(position.columns) if not cards][1:]
    return [
        move
        for move in legal_moves(position)
        if isinstance(move, Shift)
        and move.count == position.run_length(move.source)
        and move.target not in spare
    ]


def _joins(position: Position) -> list[Shift]:
    return [
        move
        for move in legal_moves(position)
        if isinstance(move, Shift)
        and _footing(position.columns[move.target], carried(position, move)[0]) == _OWN_SUIT
    ]


def _casual_choices(view: Position, goal: str, position: Position) -> list[Position]:
    """Where the casual player may go next, each listed as often as it appeals.

    They see one move ahead, so they take the goal and never turn a card by mistake.
    """
    choices = []
    for shift in _whole_runs(position):
        after = play(position, shift)[0]
        if reached(goal, view, after):
            return [after]
        head = carried(position, shift)[0]
        left = position.columns[shift.source][: -position.run_length(shift.source)]
        old, new = _footing(left, head), _footing(position.columns[shift.target], head)
        if new > old and not is_over(goal, view, after):
            choices += [after] * _APPEAL[new]
    return choices


def _footing(under: tuple[str, ...], card: str) -> int:
    if not under:
        return _NOTHING
    if NEXT_IN_RUN.get(under[-1]) == card:
        return _OWN_SUIT
    return _OTHER_SUIT if RANK.get(under[-1]) == RANK[card] + 1 else _WRONG_RANK
