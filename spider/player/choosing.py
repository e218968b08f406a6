"""The kernel that chooses a line."""

import numpy as np

from spider.cards import COLUMNS
from spider.compiling import kernel, routine
from spider.player.columns import EMPTY, forget_columns, rank, with_card
from spider.player.memory import CARD_CODES, SUIT_STEP, Numbers, Search
from spider.player.search import ROOT, explore


@kernel
def choose_ending(search: Search, cards: Numbers, heights: Numbers, avoided: Numbers) -> int:
    """The node where the best line from a table ends, or `NO_NODE`."""
    lay_out(search, cards, heights)
    explore(search, search.style.nodes, search.style.patience, avoided)
    return np.int64(search.best)


@routine
def lay_out(search: Search, cards: Numbers, heights: Numbers) -> None:
    """Make a table the root. `cards` lists one column after another."""
    forget_columns(search, np.int64(EMPTY + 1))
    start = 0
    for place in range(COLUMNS):
        number = np.int64(EMPTY)
        for index in range(start, start + heights[place]):
            number = with_card(search, number, np.int64(cards[index]))
        search.nodes[ROOT].columns[place] = number
        start += heights[place]
    for index in range(SUIT_STEP):
        search.unseen_ranks[index] = 0
    search.unseen_count = 0
    for card in range(CARD_CODES):
        search.unseen_ranks[rank(card)] += search.unseen[card]
        search.unseen_count += search.unseen[card]
