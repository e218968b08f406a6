"""The play that puzzles come from. It sees only views, and needs no search but that for par."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from spider.game import Game
from spider.notation import DEAL
from spider.puzzles.kernels.piles import Array
from spider.puzzles.surveying import Survey, survey, survey_for_puzzles

#: How many tables the player looks at, even if every goal is near.
_LEAST_TABLES: Final = 1_000

# In the units of a pile's disorder, to which a move adds 1.
_TURN_WORTH: Final = 40
_RUN_WORTH: Final = 200
_NEVER: Final = 1_000_000


def surveys_of_play(game: Game) -> Iterator[Survey]:
    """Play a game until it is won or stuck, and give the search behind each line."""
    while not game.won:
        view = game.view()
        found = survey_for_puzzles(view, _LEAST_TABLES)
        yield found
        # Each line turns a card or lowers the disorder, so the game comes to an end.
        if line := found.line_to(_choice(found)):
            game.play_all(line)
        elif not (view.stock and _fill_columns(game)):
            return
        else:
            game.play(DEAL)


def _costs(found: Survey) -> Array:
    tables = found.tables
    return tables["disorder"] + tables["depth"] - _RUN_WORTH * tables["lifted"].astype(np.int32)


def _choice(found: Survey) -> int:
    """The best table. Staying put is chosen only if no card can be turned."""
    turns = found.meets("turn")
    costs = _costs(found) - _TURN_WORTH * turns
    best = int(costs.argmin())
    return best or int(np.where(turns, costs, _NEVER).argmin())


def _fill_columns(game: Game) -> bool:
    """Fill the empty columns for a deal. False if there are too few cards for that."""
    while empty := game.position.columns.count(()):
        found = survey(game.view(), _LEAST_TABLES, _LEAST_TABLES)
        fuller = found.tables["empty"] < empty
        if not fuller.any():
            return False
        game.play_all(found.line_to(int(np.where(fuller, _costs(found), _NEVER).argmin())))
    return True
