"""Asks a bot for its moves, and checks them on the engine before they go anywhere."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Final, TypeAlias

from spider.errors import IllegalMove, SpiderError
from spider.files.lines import quoted
from spider.notation import UNDO, Move, parse_move
from spider.position import Position
from spider.rules import play

log = logging.getLogger(__name__)

#: From a view to one move or several. None, or no moves, resigns.
Bot: TypeAlias = Callable[[Position], Move | str | Iterable[Move | str] | None]

MOST_MOVES: Final = 2000
MOST_VISITS: Final = 10
_LONGEST_LINE = 1000


class BotError(SpiderError):
    """A bot that answered nonsense, or a program that crashed or hung."""


def checked_line(bot: Bot, view: Position) -> list[Move]:
    """The bot's moves, up to the first that shows a new card or wins. Raises `BotError`."""
    answer = bot(view)
    if isinstance(answer, str):
        answer = answer.split()
    elif not isinstance(answer, Iterable):
        answer = [] if answer is None else [answer]
    line: list[Move] = []
    for move in answer:
        try:
            if parse_move(move) is UNDO:
                raise BotError("the bot answered 'U', but a bot sees only views and cannot undo")
            view, step = play(view, move)
        except IllegalMove as error:
            raise BotError(
                f"move {len(line) + 1} of the bot's answer, {quoted(str(move))}, is refused "
                f"({error.code}): {error.message}"
            ) from error
        line.append(step.move)
        if step.reveals or view.won or len(line) == _LONGEST_LINE:
            break
    return line


class Turns:
    """A bot's turns in one game. It resigns for a bot that would go on for ever."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._visits: Counter[Position] = Counter()

    def next_line(self, view: Position, move_count: int) -> list[Move]:
        """No moves means resign."""
        self._visits[view] += 1
        if self._visits[view] > MOST_VISITS or move_count >= MOST_MOVES:
            log.info("The bot is going in circles after %d moves, so it resigns.", move_count)
            return []
        return checked_line(self._bot, view)
