"""Gathers the signs that a game's moves give by themselves."""

from collections.abc import Iterator
from typing import Final

from spider.screen.engines import engine_signs
from spider.screen.foresight import SUSPECT_FORESIGHT, foresight
from spider.screen.guidance import guidance
from spider.screen.history import History
from spider.screen.signs import Screening, Sign, one_in

#: By suit count, a length that the solver's short lines keep within, and only the best players.
SOLVED_MOVES: Final = {1: 95, 2: 120, 4: 160}
#: This much guidance is suspect: in such a win, and in any game.
SUSPECT_IN_A_SHORT_WIN: Final = 3.5
SUSPECT_IN_ANY_GAME: Final = 4.5


def screen_history(history: History) -> Screening:
    """Guidance is asked last, and only if nothing else holds the game, to bound the work."""
    odds = foresight(history)
    signs = (*_foresight_signs(odds), *engine_signs(history))
    return Screening(odds, signs or tuple(_guidance_signs(history, odds)))


def _foresight_signs(odds: float) -> Iterator[Sign]:
    if odds >= SUSPECT_FORESIGHT:
        yield Sign("foresight", {"odds": one_in(odds)})


def _guidance_signs(history: History, odds: float) -> Iterator[Sign]:
    # Luck raises both measures at once, so foresight may only count in the player's favour.
    evidence = guidance(history) + min(odds, 0)
    is_short = history.won and history.length <= SOLVED_MOVES[history.start.suits]
    if is_short and evidence >= SUSPECT_IN_A_SHORT_WIN:
        yield Sign("short", {"moves": history.length})
    elif evidence >= SUSPECT_IN_ANY_GAME:
        yield Sign("guided")
