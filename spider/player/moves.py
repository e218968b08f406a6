"""Making the positions that are one move on from another."""

from typing import Final

import numpy as np

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import inlined, lowest_bit, routine
from spider.player.columns import EMPTY, rank, with_run, without_cards, without_full_run
from spider.player.frontier import first_sight
from spider.player.memory import SUIT_STEP, Node, Search, whole

#: With fewer runs than this, filling the empty columns may well mean splitting one.
_FEW_RUNS: Final = COLUMNS + 2


@routine
def expand(search: Search, parent: int) -> None:
    """Add a node for each move that leads to a position not yet seen."""
    node = search.nodes[parent]
    vacancy, runs = _survey(search, node)
    split_to_fill = search.every_split or (search.deals > 0 and runs < _FEW_RUNS)
    for source in range(COLUMNS):
        column = search.columns[node.columns[source]]
        targets = 0
        for count in range(1, column.run + 1):
            targets |= search.places_by_top[rank(column.card) + count]
        while targets:
            target = whole(lowest_bit(targets))
            targets &= targets - 1
            top = search.columns[node.columns[target]].card
            count = rank(top) - rank(column.card)
            if count == column.run or top == column.card + count or search.every_split:
                _try_move(search, parent, source, target, count)
        if vacancy >= 0 and column.run:
            most = min(column.run, column.height - 1)
            for count in range(1 if split_to_fill else whole(column.run), most + 1):
                _try_move(search, parent, source, vacancy, count)


@inlined
def _survey(search: Search, node: Node) -> tuple[int, int]:
    """Note what tops the columns. Returns the first empty one, or -1, and the count of runs."""
    for index in range(SUIT_STEP):
        search.places_by_top[index] = 0
    vacancy, runs, longest = whole(-1), 0, 0
    for place in range(COLUMNS - 1, -1, -1):
        column = search.columns[node.columns[place]]
        search.places_by_top[rank(column.card)] |= 1 << place
        runs += column.runs
        longest = max(longest, column.run)
        if node.columns[place] == EMPTY:
            vacancy = whole(place)
    search.has_full_run = longest == RUN_LENGTH
    return vacancy, runs


@routine
def _try_move(search: Search, parent: int, source: int, target: int, count: int) -> None:
    """Most moves lead to a position that has been seen, so its key is worked out first."""
    before, columns = search.nodes[parent], search.columns
    giver, taker = whole(before.columns[source]), whole(before.columns[target])
    left = without_cards(search, giver, count)
    built = with_run(search, taker, whole(columns[giver].card), count)
    if not search.has_full_run:
        left, built = without_full_run(search, left), without_full_run(search, built)
    change = columns[left].key + columns[built].key - columns[giver].key - columns[taker].key
    if search.has_full_run or first_sight(search, before.key + change):
        search.nodes[search.node_count] = before
        node = search.nodes[search.node_count]
        node.key += change
        node.columns[source], node.columns[target] = left, built
        node.parent, node.depth = parent, node.depth + 1
        node.source, node.target, node.count = source, target, count
        if not search.has_full_run or _is_new_once_lifted(search, node):
            search.node_count += 1


@routine
def _is_new_once_lifted(search: Search, node: Node) -> bool:
    """A position from elsewhere may hold a full run in any column, and any move lifts it off."""
    for place in range(COLUMNS):
        node.columns[place] = without_full_run(search, whole(node.columns[place]))
    return is_new(search, node)


@routine
def is_new(search: Search, node: Node) -> bool:
    """Set a node's key, which ignores the order of its columns, and remember it as seen."""
    key = np.uint64(0)
    for place in range(COLUMNS):
        key += search.columns[node.columns[place]].key
    node.key = key
    return first_sight(search, key)
