"""The coach: judges each choice in a game from the cards that its player had seen by then."""

from collections.abc import Callable, Iterable, Sequence

from spider.coach.knowledge import read_spells
from spider.coach.report import Attempt, Choice, CoachReport, Lesson, LessonJson
from spider.errors import IllegalMove
from spider.game import Game
from spider.notation import UNDO, Move, parse_move
from spider.position import Position
from spider.rules import play
from spider.verdict import Refusal
from spider.words import say

__all__ = ["Attempt", "Choice", "CoachReport", "Lesson", "attempt", "coach", "warm_up"]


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


def attempt(
    start: Position, moves: Sequence[Move | str], lesson: LessonJson, tried: Iterable[Move | str]
) -> Attempt | Refusal:
    """Judge the moves that are `tried` in place of the one that a game's lesson blames.

    They are refused if they break a rule, have an undo, or go on past a turned card or a deal.
    """
    *before, blamed = (parse_move(move) for move in moves[: lesson["move"]])
    *_, last = read_spells(start, before)
    game = Game(last.table)
    try:
        for move in tried:
            if game.steps and game.steps[-1].reveals:
                raise IllegalMove("past_reveal", say("End the list at a deal or a turned card."))
            if parse_move(move) is UNDO:
                raise IllegalMove("undo_disabled", say("Leave out the moves that were taken back."))
            game.play(move)
    except IllegalMove as error:
        return Refusal(error.code, error.message, game.move_count)
    from spider.coach.exercises import judge_attempt

    return judge_attempt(last.table, lesson, play(last.table, blamed)[1].move, game.moves)


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that no report waits for that."""
    from spider import player

    player.warm_up()
