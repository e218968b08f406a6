"""Best-first search through the moves that can be made without seeing a new card.

A line *ends* where a card is turned up, where the game is won, or where the stock can be dealt.
The search starts from the node `search.root` and leaves the best ending in `search.best`.
"""

from typing import Final

import numpy as np

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import routine
from spider.player.columns import (
    EMPTY,
    is_turning,
    rank,
    scramble,
    with_run,
    without_cards,
    without_full_run,
)
from spider.player.frontier import clear_frontier, enqueue, first_sight, next_waiting, novelty
from spider.player.memory import MAX_COLUMNS, NO_NODE, Node, Numbers, Search, whole
from spider.player.network import embed_context, evaluate, head_for

#: How a line ends at a node. `STRANDED` leaves too few cards ever to deal again.
OPEN, TURN, DEAL, WIN, STRANDED = range(5)

# All in log-odds of winning.
WIN_VALUE: Final = 1000.0
GUIDE_MOVE_COST: Final = 0.01
GUIDE_TIDINESS: Final = 0.02

#: No position has more moves than this, and no move stores more than `RUN_LENGTH` columns.
MOST_MOVES: Final = COLUMNS * (COLUMNS + RUN_LENGTH)
COLUMN_LIMIT: Final = MAX_COLUMNS - MOST_MOVES * RUN_LENGTH
#: With fewer runs than this, filling the empty columns may well mean splitting one.
_FEW_RUNS: Final = COLUMNS + 2


@routine
def explore(search: Search, nodes: int, patience: int, avoided: Numbers) -> None:
    """Search until `nodes` positions in a row bring no better line, or `patience` in all.

    No line passes through a position whose key is in `avoided`. Moves that split a run to no
    evident purpose are tried only when all the others lead nowhere.
    """
    for attempt in range(2):
        search.every_split = attempt > 0
        _begin(search, patience, avoided)
        while _may_go_on(search, nodes, patience):
            parent = next_waiting(search)
            if parent == NO_NODE:
                break
            _expand(search, parent)
        if search.best != NO_NODE or search.node_count - search.root >= patience:
            break


@routine
def _may_go_on(search: Search, nodes: int, patience: int) -> bool:
    if search.node_count - search.root >= patience or search.column_count >= COLUMN_LIMIT:
        return False
    if search.best == NO_NODE:
        return True
    return bool(search.node_count < search.best + nodes and search.nodes[search.best].ending != WIN)


@routine
def _begin(search: Search, patience: int, avoided: Numbers) -> None:
    clear_frontier(search, patience + MOST_MOVES + len(avoided))
    for key in avoided:
        first_sight(search, key)
    embed_context(search)
    search.best = NO_NODE
    search.node_count = search.root
    root = search.nodes[search.root]
    root.parent, root.depth = NO_NODE, 0
    _is_new(search, root)
    _admit(search, root)


@routine
def _expand(search: Search, parent: int) -> None:
    node = search.nodes[parent]
    vacancy, runs = whole(-1), 0
    for place in range(COLUMNS - 1, -1, -1):
        runs += search.columns[node.columns[place]].runs
        if node.columns[place] == EMPTY:
            vacancy = whole(place)
    split_to_fill = search.every_split or (search.deals > 0 and runs < _FEW_RUNS)
    for source in range(COLUMNS):
        column = search.columns[node.columns[source]]
        if not column.run:
            continue
        for target in range(COLUMNS):
            top = search.columns[node.columns[target]].card
            count = rank(top) - rank(column.card)
            splits_usefully = top == column.card + count or search.every_split
            if count == column.run or (0 < count < column.run and splits_usefully):
                _try_move(search, parent, source, target, count)
        if vacancy >= 0:
            most = min(column.run, column.height - 1)
            for count in range(1 if split_to_fill else whole(column.run), most + 1):
                _try_move(search, parent, source, vacancy, count)


@routine
def _try_move(search: Search, parent: int, source: int, target: int, count: int) -> None:
    search.nodes[search.node_count] = search.nodes[parent]
    node = search.nodes[search.node_count]
    giver, taker = whole(node.columns[source]), whole(node.columns[target])
    node.columns[source] = without_cards(search, giver, count)
    node.columns[target] = with_run(search, taker, whole(search.columns[giver].card), count)
    # A position from elsewhere may hold a full run in any column, and any move lifts it off.
    for place in range(COLUMNS):
        node.columns[place] = without_full_run(search, whole(node.columns[place]))
    if _is_new(search, node):
        node.parent, node.depth = parent, node.depth + 1
        node.source, node.target, node.count = source, target, count
        _admit(search, node)


@routine
def _is_new(search: Search, node: Node) -> bool:
    """Set a node's key, which ignores the order of its columns, and remember it as seen."""
    key = np.uint64(0)
    for place in range(COLUMNS):
        key += search.columns[node.columns[place]].key
    node.key = key
    return first_sight(search, key)


@routine
def _admit(search: Search, node: Node) -> None:
    """Judge the node in the next free place, and keep it."""
    number = search.node_count
    search.node_count += 1
    mess = _classify(search, node)
    if node.ending == STRANDED:
        return
    if node.ending == WIN:
        node.value = WIN_VALUE
    elif search.unseen_count:
        node.value = evaluate(search, node, head_for(search, node.ending == DEAL))
    else:
        node.value = 0  # nothing is left to chance, so the mess alone guides the search
    if node.ending == OPEN or node.ending == DEAL:
        priority = node.value - GUIDE_TIDINESS * mess - GUIDE_MOVE_COST * node.depth
        if number != search.root:
            priority += novelty(search, node, priority)
        enqueue(search, whole(node.empty), number, priority)
    if node.ending != OPEN:
        node.worth = _worth(search, node, mess)
        if search.best == NO_NODE or node.worth > search.nodes[search.best].worth:
            search.best = number


@routine
def _classify(search: Search, node: Node) -> int:
    """Set a node's ending and its count of empty columns, and return its mess."""
    empty = cards = mess = turning = 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        empty += column.height == 0
        cards += column.height
        mess += column.mess
        turning += is_turning(column)
    node.empty = empty
    if search.deals and cards < COLUMNS:
        node.ending = STRANDED
    elif cards == 0:
        node.ending = WIN
    elif turning:
        node.ending = TURN
    else:
        node.ending = DEAL if search.deals and not empty else OPEN
    return mess


@routine
def _worth(search: Search, node: Node, mess: int) -> float:
    style = search.style
    worth: float = node.value - style.tidiness * mess - style.haste * node.depth
    if node.ending == TURN:
        worth += style.curiosity
    if style.whim:
        worth += style.whim * (scramble(node.key ^ search.seed, whole(0)) / 2.0**63 - 1)
    return worth
