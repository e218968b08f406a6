"""Lines: moves that are played one after another, with no undo."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, TypeAlias

from spider.cards import NEXT_IN_RUN, Card
from spider.notation import Move, Shift
from spider.position import Position
from spider.rules import play

Table: TypeAlias = tuple[int, tuple[tuple[Card, ...], ...]]

#: How many earlier positions a server keeps a hint from returning to.
REMEMBERED: Final = 200


def positions_along(start: Position, line: Sequence[Move]) -> list[Position]:
    """`start`, and the position after each move."""
    positions = [start]
    for move in line:
        positions.append(play(positions[-1], move)[0])
    return positions


def last_step(start: Position, line: Sequence[Move]) -> tuple[Position, Move]:
    """The position from which a line's last move is made, and that move."""
    return positions_along(start, line[:-1])[-1], line[-1]


def ends_line(position: Position, move: Move) -> bool:
    """Whether a move turns a card up, deals or wins."""
    after, step = play(position, move)
    return step.reveals or after.won


def table_of(position: Position) -> Table:
    """What a player sees, whatever the order of the columns. Stored hashes depend on its form."""
    return len(position.stock), tuple(sorted(position.view().columns))


def joins(position: Position) -> int:
    """How many cards are seen to lie on the next higher card of their suit."""
    columns = position.view().columns
    return sum(NEXT_IN_RUN.get(high) == low for cards in columns for high, low in pairwise(cards))


def carried(position: Position, shift: Shift) -> tuple[Card, ...]:
    """The cards that a move takes along, the highest first. It must have its count."""
    assert shift.count is not None
    return position.columns[shift.source][-shift.count :]
