"""Imagining the cards that come next. They are drawn from those out of sight, never looked up."""

import numpy as np

from spider.cards import COLUMNS
from spider.compiling import routine
from spider.player.columns import is_turning, rank, scramble, with_card, without_full_run
from spider.player.memory import Node, Search, whole


@routine
def draw(search: Search) -> int:
    """Any card that is out of sight, every copy as likely as the next."""
    search.luck = scramble(search.luck, whole(0))
    skipped = whole(search.luck >> np.uint64(1)) % search.unseen_count
    card = 0
    while skipped >= search.unseen[card]:
        skipped -= search.unseen[card]
        card += 1
    return card


@routine
def count_unseen(search: Search, card: int, change: int) -> None:
    search.unseen[card] += change
    search.unseen_ranks[rank(card)] += change
    search.unseen_count += change


@routine
def turn_up(search: Search, node: Node, place: int, card: int) -> None:
    """Let `card` be the one that is turning up in a column."""
    beneath = whole(search.columns[node.columns[place]].beneath)
    node.columns[place] = with_card(search, beneath, card)
    count_unseen(search, card, whole(-1))


@routine
def turn_up_any(search: Search, node: Node) -> None:
    for place in range(COLUMNS):
        if is_turning(search.columns[node.columns[place]]):
            turn_up(search, node, place, draw(search))


@routine
def deal_any(search: Search, node: Node) -> None:
    search.deals -= 1
    for place in range(COLUMNS):
        card = draw(search)
        covered = with_card(search, whole(node.columns[place]), card)
        node.columns[place] = without_full_run(search, covered)
        count_unseen(search, card, whole(-1))
