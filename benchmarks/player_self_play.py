"""Games for the value network to learn from, each kept as the features of the lines it chose.

A card is drawn at the moment it comes into sight, so these games are on no numbered deal.
"""

from typing import Final, NamedTuple, cast

import numba
import numpy as np
from numpy.typing import NDArray

from spider.cards import COLUMNS, DECK_SIZE
from spider.compiling import Function, routine
from spider.player.chance import deal_any, turn_up_any
from spider.player.choosing import lay_out
from spider.player.features import describe_table, list_column, list_context
from spider.player.layout import CONTEXT_SLOT, NOTHING
from spider.player.memory import FACE_DOWN, NO_NODE, Node, Numbers, Search
from spider.player.network import head_for
from spider.player.search import DEAL, WIN, explore

START_HEIGHTS: Final = np.array([6] * 4 + [5] * 6)
START_FACE_DOWN: Final = 44
START_DEALS: Final = 5
MOST_LINES: Final = START_FACE_DOWN + START_DEALS
#: Room for a whole game's features; a real game needs about half of it.
MOST_FEATURES: Final = MOST_LINES * 400


class Games(NamedTuple):
    """A row for each game."""

    lines: NDArray[np.int64]
    won: NDArray[np.bool_]
    #: The share of the face-down cards that were turned up.
    progress: NDArray[np.float64]
    #: The head that judged each line.
    heads: NDArray[np.int16]
    #: Line `n` has the features from `bounds[n]` up to `bounds[n + 1]`.
    bounds: NDArray[np.int32]
    features: NDArray[np.uint16]


def uncached_kernel(function: Function) -> Function:
    """Like `spider.compiling.kernel`, whose cache would miss a change in the player's code."""
    return cast(Function, numba.njit(function))


def room_for(games: int) -> Games:
    return Games(
        lines=np.zeros(games, np.int64),
        won=np.zeros(games, np.bool_),
        progress=np.zeros(games),
        heads=np.zeros((games, MOST_LINES), np.int16),
        bounds=np.zeros((games, MOST_LINES + 1), np.int32),
        features=np.zeros((games, MOST_FEATURES), np.uint16),
    )


@uncached_kernel
def play_game(search: Search, deck: Numbers, games: Games, game: int) -> None:
    """Play with a deck, given as the copies of each card, and write the game into its row."""
    for card, copies in enumerate(deck):
        search.unseen[card] = copies
    search.deals = START_DEALS
    cards, heights = np.full(DECK_SIZE, FACE_DOWN, np.uint8), START_HEIGHTS.copy()
    avoided = np.zeros(0, np.uint64)
    games.lines[game] = 0
    while True:
        lay_out(search, cards, heights)
        turn_up_any(search, search.nodes[search.root])
        explore(search, search.style.nodes, search.style.patience, avoided)
        if search.best == NO_NODE or search.nodes[search.best].ending == WIN:
            break
        ending = search.nodes[search.best]
        _record(search, ending, games, game)
        if ending.ending == DEAL:
            deal_any(search, ending)
        _pick_up(search, ending, cards, heights)
    games.won[game] = search.best != NO_NODE
    games.progress[game] = 1 - (search.unseen_count - search.deals * COLUMNS) / START_FACE_DOWN


@routine
def _record(search: Search, node: Node, games: Games, game: int) -> None:
    line, head = games.lines[game], head_for(search, node.ending == DEAL)
    search.listed_count = 0
    list_context(search)
    for place in range(COLUMNS):
        list_column(search, search.columns[node.columns[place]])
    describe_table(search, node, head)
    end = games.bounds[game, line]
    for rows in (search.listed[: search.listed_count], search.table_rows[:CONTEXT_SLOT]):
        for row in rows:
            if row != NOTHING:
                games.features[game, end] = row
                end += 1
    games.heads[game, line] = head
    games.bounds[game, line + 1] = end
    games.lines[game] += 1


@routine
def _pick_up(search: Search, node: Node, cards: Numbers, heights: Numbers) -> None:
    """Write a node's table the way that `lay_out` reads it."""
    start = 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        heights[place] = column.height
        while column.height:
            cards[start + column.height - 1] = column.card
            column = search.columns[column.beneath]
        start += heights[place]
