"""A search is made in one or more passes, each with a fresh frontier and a limit to its effort.

The first pass starts from the root. Later ones *polish* the best line: they start from the position
before its last move, and try every move, including those that split a run.
"""

from typing import Final

import numpy as np

from spider.compiling import routine
from spider.player.frontier import clear_frontier, enqueue, first_sight
from spider.player.memory import MAX_TALLIES, NO_NODE, Numbers, Search, whole

#: The most passes that polish one line.
POLISHES: Final = 4
#: Each may look at this many times its effort in all.
POLISH_PATIENCE: Final = 2
#: A line of more moves is not polished.
LONGEST_POLISHED: Final = 200
#: Room for such a line, and for the positions by which a pass can overshoot its patience.
SPARE_NODES: Final = 500
#: In log-odds of winning: a line this good leaves little to gain.
SURE: Final = 4.0
#: The guide's table is no larger than a pass needs, so that it stays in the processor's cache.
TALLIES_A_NODE: Final = 8


@routine
def begin_pass(search: Search, nodes: int, patience: int, avoided: Numbers) -> None:
    clear_frontier(search, patience + SPARE_NODES + len(avoided))
    for key in avoided:
        first_sight(search, key)
    search.pass_start, search.pass_patience = search.node_count, patience
    search.pass_nodes = np.ceil(nodes * search.style.early_share**search.deals)
    slots = 1
    while slots < min(TALLIES_A_NODE * nodes, MAX_TALLIES):
        slots *= 2
    search.tally_mask = slots - 1


@routine
def has_effort_left(search: Search) -> bool:
    spent = search.node_count - search.pass_start
    if search.finished or spent >= search.pass_patience:
        return False
    if search.best == NO_NODE:
        return True
    share = search.style.sure_share if search.nodes[search.best].value > SURE else 1.0
    return bool(min(spent, search.node_count - search.best) < share * search.pass_nodes)


@routine
def begin_polishing(search: Search, nodes: int, avoided: Numbers) -> bool:
    """Begin a pass from the best line, unless the last pass left that line as it was."""
    best, effort = search.nodes[search.best], whole(search.style.polish * nodes)
    if not effort or search.finished or search.best < search.pass_start:
        return False
    if search.polishes == POLISHES or not 0 < best.depth <= LONGEST_POLISHED:
        return False
    search.polishes += 1
    begin_pass(search, effort, POLISH_PATIENCE * effort, avoided)
    number = whole(search.best)
    while number != NO_NODE:  # so that no line comes back to a position that it has passed
        first_sight(search, search.nodes[number].key)
        number = whole(search.nodes[number].parent)
    enqueue(search, whole(search.nodes[best.parent].empty), whole(best.parent), 0.0)
    return True


def most_nodes(nodes: int, patience: int, polish: float) -> int:
    """The most nodes that all the passes of one search can make."""
    return (
        patience + POLISHES * POLISH_PATIENCE * int(polish * nodes) + (POLISHES + 1) * SPARE_NODES
    )
