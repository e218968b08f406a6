"""Auto-finish: one fixed procedure, so that it saves every player the same work."""

from itertools import permutations

from spider.cards import COLUMNS, NEXT_IN_RUN
from spider.notation import Shift
from spider.position import Position
from spider.rules import play


def finishing_moves(position: Position) -> list[Shift] | None:
    """The moves with which auto-finish wins, or None if it is not certain to.

    It needs an empty stock and no face-down card. It then joins a whole run onto its own suit again
    and again, always taking the leftmost run that can go, to the leftmost column that takes it.
    """
    if position.won or position.stock or position.face_down:
        return None
    moves = []
    while not position.won:
        move = _first_join(position)
        if move is None:
            return None
        moves.append(move)
        position, _ = play(position, move)
    return moves


def can_finish(position: Position) -> bool:
    return finishing_moves(position) is not None


def _first_join(position: Position) -> Shift | None:
    columns = position.columns
    runs = [position.run_length(column) for column in range(COLUMNS)]
    for source, target in permutations((c for c in range(COLUMNS) if runs[c]), 2):
        if NEXT_IN_RUN.get(columns[target][-1]) == columns[source][-runs[source]]:
            return Shift(source, target, runs[source])
    return None
