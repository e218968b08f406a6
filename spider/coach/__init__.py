"""The coach: judges each choice in a game from the cards that its player had seen by then."""

from collections.abc import Callable, Iterable

from spider.coach.knowledge import read_spells
from spider.coach.report import Choice, CoachReport, Lesson
from spider.notation import Move, parse_move
from spider.position import Position

__all__ = ["Choice", "CoachReport", "Lesson", "coach", "warm_up"]


def coach(
    start: Position,
    moves: Iterable[Move | str],
    *,
    progress: Callable[[float], object] | None = None,
) -> CoachReport:
    """Judge a game. `progress` is told the share of the work done, from 0 to 1.

    The answer never depends on the clock. Raises `IllegalMove`, or `BadInput` if a card is hidden.
    """
    spells = list(read_spells(start, [parse_move(move) for move in moves]))
    from spider.coach.coaching import report_on  # numba, which a report's types do without

    return report_on(spells, progress)


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that no report waits for that."""
    from spider import player

    player.warm_up()
