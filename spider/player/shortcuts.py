"""Finding a shorter way to the end of a chosen line.

The search for the best ending wanders, and keeps the first way that it finds to each position. So
a second search heads for that ending alone, its *goal*, by counting the moves that remain.
"""

from typing import Final

from spider.cards import COLUMNS
from spider.compiling import routine
from spider.player.columns import EMPTY
from spider.player.memory import CARD_CODES, MAX_NODES, NO_NODE, Node, Search, whole
from spider.player.passes import SPARE_NODES

#: In each search, a move that remains counts for this many moves already made. The first finds a
#: way soon, and the later ones find shorter ways or none.
URGENCIES: Final = (3.0, 1.7, 1.1)
#: No line of fewer moves can be shortened by enough to look for it.
SHORTEST_DETOUR: Final = 3


@routine
def shortcut_effort(search: Search, ending: int) -> int:
    """How many positions to look at for a shorter way to the node `ending`; 0 means none."""
    moves = search.nodes[ending].depth
    if moves < SHORTEST_DETOUR:
        return 0
    return whole(max(0, min(search.style.shortcut_nodes * moves, MAX_NODES - ending - SPARE_NODES)))


@routine
def set_goal(search: Search, ending: int, urgency: float) -> None:
    """Make the next search start from the table again, and head for the node `ending`."""
    search.goal, search.urgency = ending, urgency
    search.root = ending + 1
    search.nodes[search.root] = search.nodes[0]
    for card in range(CARD_CODES):
        search.goal_supports[card] = 0
    _mark_goal(search, True)


@routine
def drop_goal(search: Search) -> int:
    """After a search for the goal, the node where the shortest known line to it ends."""
    _mark_goal(search, False)
    ending = search.goal if search.best == NO_NODE else search.best
    search.goal = 0
    return whole(ending)


@routine
def moves_to_goal(search: Search, node: Node) -> int:
    """An estimate: one for each run that is out of place, and two if it must come back."""
    moves = 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        while not column.in_goal:
            beneath = search.columns[column.beneath]
            if beneath.in_goal:
                moves += 1
            elif column.run == 1:
                moves += 1 + (search.goal_supports[column.card] >> beneath.card & 1)
            column = beneath
    return moves


@routine
def _mark_goal(search: Search, marked: bool) -> None:
    search.columns[EMPTY].in_goal = marked
    for place in range(COLUMNS):
        column = search.columns[search.nodes[search.goal].columns[place]]
        while column.height:
            beneath = search.columns[column.beneath]
            column.in_goal = marked
            search.goal_supports[column.card] |= 1 << beneath.card
            column = beneath
