"""Best-first search through the moves that can be made without seeing a new card.

A line *ends* where a card is turned up, where the game is won, or where the stock can be dealt.
The search starts from the node `search.root` and leaves the best ending in `search.best`.
"""

from typing import Final

import numpy as np

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import routine
from spider.player.columns import is_turning, scramble
from spider.player.frontier import enqueue, next_waiting, novelty
from spider.player.guide import promise
from spider.player.memory import MAX_COLUMNS, NO_NODE, Node, Numbers, Search, whole
from spider.player.moves import expand, is_new
from spider.player.network import embed_context, evaluate, head_for
from spider.player.passes import begin_pass, begin_polishing, has_effort_left
from spider.player.shortcuts import moves_to_goal

#: How a line ends at a node. `STRANDED` leaves too few cards ever to deal again.
OPEN, TURN, DEAL, WIN, STRANDED = range(5)

# All in log-odds of winning.
WIN_VALUE: Final = 1000.0
GUIDE_MOVE_COST: Final = 0.01
GUIDE_TIDINESS: Final = 0.02

#: No position has more moves than this, and no move stores more than `RUN_LENGTH` columns.
MOST_MOVES: Final = COLUMNS * (COLUMNS + RUN_LENGTH)
COLUMN_LIMIT: Final = MAX_COLUMNS - MOST_MOVES * RUN_LENGTH

#: The moves that a point of mess is expected to take.
MOVES_A_MESS: Final = 0.15


@routine
def explore(search: Search, nodes: int, patience: int, avoided: Numbers) -> None:
    """Search until `nodes` positions in a row bring no better line, or `patience` in all.

    No line passes through a position whose key is in `avoided`. Moves that split a run to no
    evident purpose are tried only when all the others lead nowhere, or to polish the best line.
    """
    # One loop does it all, because what a function calls is compiled again into its callers.
    search.every_split = search.goal > 0
    number = _begin(search, nodes, patience, avoided)
    while number != NO_NODE:
        while number < search.node_count or _grow(search):
            node = search.nodes[number]
            _classify(search, node)
            if search.goal:
                _approach_goal(search, node, number)
            elif node.ending != STRANDED:
                _admit(search, node, number)
            number += 1
        number = _next_pass(search, nodes, patience, avoided)


@routine
def _begin(search: Search, nodes: int, patience: int, avoided: Numbers) -> int:
    """Begin the first pass. Returns the number of its first node, which is the root."""
    search.node_count = search.root
    begin_pass(search, nodes, patience, avoided)
    embed_context(search)
    search.best, search.finished, search.polishes = NO_NODE, False, 0
    search.node_count += 1
    root = search.nodes[search.root]
    root.parent, root.depth = NO_NODE, 0
    root.source = root.target = root.focus = 0
    is_new(search, root)
    return whole(search.root)


@routine
def _next_pass(search: Search, nodes: int, patience: int, avoided: Numbers) -> int:
    """Begin another pass, if it may help. Returns the number of its first node, or `NO_NODE`."""
    split_before, search.every_split = search.every_split, True
    if search.best != NO_NODE:
        return whole(search.node_count) if begin_polishing(search, nodes, avoided) else NO_NODE
    if split_before or search.node_count - search.root >= patience:
        return NO_NODE
    return _begin(search, nodes, patience, avoided)


@routine
def _grow(search: Search) -> bool:
    """Expand waiting nodes until one adds a position. False means that the pass is over."""
    count = search.node_count
    while has_effort_left(search) and search.column_count < COLUMN_LIMIT:
        parent = next_waiting(search)
        if parent == NO_NODE:
            break
        expand(search, parent)
        if search.node_count > count:
            return True
    return False


@routine
def _admit(search: Search, node: Node, number: int) -> None:
    """Judge a new node, and queue it if a line can go on from there."""
    if node.ending == WIN:
        node.value, search.finished = WIN_VALUE, True
    elif search.unseen_count:
        node.value = evaluate(search, node, head_for(search, node.ending == DEAL))
    else:
        node.value = 0  # nothing is left to chance, so the mess alone guides the search
    if node.ending == OPEN or node.ending == DEAL:
        enqueue(search, whole(node.empty), number, _priority(search, node))
    if node.ending != OPEN:
        node.worth = _worth(search, node)
        if search.best == NO_NODE or node.worth > search.nodes[search.best].worth:
            search.best = number


@routine
def _priority(search: Search, node: Node) -> float:
    if node.parent == NO_NODE:
        return 0.0
    if search.style.guided:
        return promise(search, node, node.ending == DEAL)
    priority: float = node.value - GUIDE_TIDINESS * node.mess - GUIDE_MOVE_COST * node.depth
    return priority + novelty(search, node, priority)


@routine
def _approach_goal(search: Search, node: Node, number: int) -> None:
    """In a search for a shortcut, queue a node if it could still lead to one."""
    goal = search.nodes[search.goal]
    if node.key == goal.key:
        search.best, search.finished, node.value = number, True, goal.value
    elif (node.ending == OPEN or node.ending == DEAL) and node.depth + 1 < goal.depth:
        moves = node.depth + search.urgency * moves_to_goal(search, node)
        enqueue(search, whole(0), number, -moves)


@routine
def _classify(search: Search, node: Node) -> None:
    """Set a node's ending, its mess and its count of empty columns."""
    empty = cards = mess = turning = 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        empty += column.height == 0
        cards += column.height
        mess += column.mess
        turning += is_turning(column)
    node.empty, node.mess = empty, mess
    if search.deals and cards < COLUMNS:
        node.ending = STRANDED
    elif cards == 0:
        node.ending = WIN
    elif turning:
        node.ending = TURN
    else:
        node.ending = DEAL if search.deals and not empty else OPEN


@routine
def _worth(search: Search, node: Node) -> float:
    style = search.style
    value = discounted(search, node, np.float64(node.value))
    worth: float = value - style.tidiness * node.mess - style.haste * node.depth
    if node.ending == TURN:
        worth += style.curiosity
    if style.whim:
        worth += style.whim * (scramble(node.key ^ search.seed, whole(0)) / 2.0**63 - 1)
    return worth


@routine
def discounted(search: Search, node: Node, value: float) -> float:
    """The log-odds of a chance of winning that is divided by 1 + the toll for its moves."""
    if not search.style.thrift:
        return value
    toll = search.style.thrift * (node.depth + MOVES_A_MESS * node.mess)
    return float(-np.log(toll + (1 + toll) * np.exp(-value)))
