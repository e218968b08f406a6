"""The three goals, and whether a line reaches one. This needs no search."""

from collections.abc import Sequence
from typing import Final

from spider.errors import BadInput, IllegalMove
from spider.notation import DEAL, UNDO, Shift, parse_move
from spider.position import Position
from spider.rules import play
from spider.words import say

#: Turn up a face-down card; have more empty columns than at the start; lift off a run.
GOALS: Final = ("turn", "empty", "run")


class RefusedLine(IllegalMove):
    """A line with a refused move. `index` is that move's place, from 0."""

    def __init__(self, code: str, message: str, index: int) -> None:
        super().__init__(code, message)
        self.args = (code, message, index)
        self.index = index


def reached(goal: str, start: Position, position: Position) -> bool:
    """Whether moves from `start`, with no deal among them, have led to the goal."""
    if goal == "turn":
        return position.face_down < start.face_down
    if goal == "empty":
        return position.columns.count(()) > start.columns.count(())
    return len(position.runs) > len(start.runs)


def is_over(goal: str, start: Position, position: Position) -> bool:
    """Whether a line has ended: at the goal, or at the first turned card."""
    return reached(goal, start, position) or reached("turn", start, position)


def judge(view: Position, goal: str, moves: Sequence[str]) -> bool:
    """Whether the line reaches the goal, as it may with the move that turns a card.

    Raises `RefusedLine`. Its code is one of the rules', or `no_deal`, `no_undo`, or `line_over` for
    a move after the goal or after a turned card. An unknown goal raises `BadInput`.
    """
    if goal not in GOALS:
        raise BadInput("a goal is turn, empty or run")
    position = start = view.view()
    for index, move in enumerate(moves):
        try:
            if is_over(goal, start, position):
                raise IllegalMove(
                    "line_over", say("A puzzle ends at its goal, or when a card is turned up.")
                )
            position = play(position, _shift(move))[0]
        except IllegalMove as error:
            raise RefusedLine(error.code, error.message, index) from error
    return reached(goal, start, position)


def _shift(text: str) -> Shift:
    move = parse_move(text)
    if move is DEAL:
        raise IllegalMove("no_deal", say("A puzzle is solved without dealing."))
    if move is UNDO:
        raise IllegalMove("no_undo", say("Leave the moves that were undone out of the answer."))
    assert isinstance(move, Shift)
    return move
