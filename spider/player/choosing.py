"""The kernel that chooses a line."""

from spider.cards import COLUMNS
from spider.compiling import kernel, routine
from spider.player.columns import EMPTY, forget_columns, rank, with_card
from spider.player.lookahead import (
    SAMPLE_PATIENCE,
    begin_trial,
    end_round,
    end_trial,
    plan_trials,
    trials_a_round,
)
from spider.player.memory import CARD_CODES, NO_NODE, SUIT_STEP, Numbers, Search, whole
from spider.player.search import explore
from spider.player.shortcuts import URGENCIES, drop_goal, set_goal, shortcut_effort


@kernel
def choose_ending(search: Search, cards: Numbers, heights: Numbers, avoided: Numbers) -> int:
    """The node where the best line from a table ends, or `NO_NODE`."""
    lay_out(search, cards, heights)
    explore(search, search.style.nodes, search.style.patience, avoided)
    if search.best == NO_NODE:
        return NO_NODE
    # The loops are here because the search is compiled again into every function that leads to it.
    nodes = search.style.sample_nodes
    for round_ in range(plan_trials(search)):
        for trial in range(trials_a_round(search)):
            for index in range(search.candidate_count):
                weight = begin_trial(search, search.candidates[index], round_, trial)
                if weight:
                    explore(search, nodes, SAMPLE_PATIENCE * nodes, avoided)
                    end_trial(search, search.candidates[index], weight)
        end_round(search, round_)
    ending = whole(search.candidates[0].node)
    for urgency in URGENCIES:
        nodes = shortcut_effort(search, ending)
        if nodes:
            set_goal(search, ending, urgency)
            explore(search, nodes, nodes, avoided)
            ending = drop_goal(search)
    return ending


@routine
def lay_out(search: Search, cards: Numbers, heights: Numbers) -> None:
    """Make a table the root. `cards` lists one column after another."""
    forget_columns(search, whole(EMPTY + 1))
    search.root = start = 0
    for place in range(COLUMNS):
        number = whole(EMPTY)
        for index in range(start, start + heights[place]):
            number = with_card(search, number, whole(cards[index]))
        search.nodes[search.root].columns[place] = number
        start += heights[place]
    for index in range(SUIT_STEP):
        search.unseen_ranks[index] = 0
    search.unseen_count = 0
    for card in range(CARD_CODES):
        search.unseen_ranks[rank(card)] += search.unseen[card]
        search.unseen_count += search.unseen[card]
