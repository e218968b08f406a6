"""The positions that a search has seen, and those still waiting to be expanded.

Waiting positions queue by their count of empty columns, and the queues take turns. In one queue,
a line that spends an empty column for a later gain would wait behind every idle shuffle.
"""

from typing import Final

import numpy as np

from spider.cards import COLUMNS
from spider.compiling import routine
from spider.player.layout import FEW
from spider.player.memory import BUILT, LEFT, NO_NODE, ROLES, Node, Search, whole

_FEWEST_SLOTS: Final = 256
_SLOTS_A_POSITION: Final = 2
#: For the queue with no empty column, in a plain search and in a guided one.
_EXTRA_TURNS: Final = (1, 3)

# In log-odds of winning, for the column that a move leaves behind and the one that it builds.
_RECORD_BONUS: Final = (1.1, 0.4)
_REPEAT_COST: Final = (0.08, 0.2)


@routine
def clear_frontier(search: Search, positions: int) -> None:
    """Start afresh, with room to remember this many positions."""
    slots = _FEWEST_SLOTS
    while slots < _SLOTS_A_POSITION * positions:
        slots *= 2
    search.seen_mask = slots - 1
    search.stamp += 1
    search.turn = COLUMNS - 1
    for slot in range(slots):
        search.seen[slot] = 0
    for empty in range(COLUMNS):
        search.queue_sizes[empty] = 0


@routine
def first_sight(search: Search, key: np.uint64) -> bool:
    """Remember a position, and say whether it is new."""
    key |= np.uint64(1)  # 0 marks a free slot
    slot = key >> np.uint64(1) & search.seen_mask
    while search.seen[slot]:
        if search.seen[slot] == key:
            return False
        slot = slot + np.uint64(1) & search.seen_mask
    search.seen[slot] = key
    return True


@routine
def novelty(search: Search, node: Node, priority: float) -> float:
    """What to add to a node's priority for the two columns that its move made.

    Independent moves can be combined in very many ways. Favouring a column that is new, or that
    has never come with so good a position, spends the search on new ideas instead.
    """
    bonus, empty = 0.0, min(node.empty, FEW - 1)
    for role in range(ROLES):
        column = search.columns[node.columns[node.source if role == LEFT else node.target]]
        if column.stamp != search.stamp:
            column.stamp = search.stamp
            for count in range(FEW):
                column.made[LEFT, count] = column.made[BUILT, count] = 0
        if not column.made[role, empty] or priority > column.record[role, empty]:
            column.record[role, empty] = priority
            bonus += _RECORD_BONUS[role]
        column.made[role, empty] += 1
        bonus -= _REPEAT_COST[role] * np.log(np.float32(column.made[role, empty]))
    return bonus


@routine
def enqueue(search: Search, empty: int, node: int, priority: float) -> None:
    slot = search.queue_sizes[empty]
    search.queue_sizes[empty] += 1
    while slot and search.queues[empty, (slot - 1) >> 1].priority < priority:
        search.queues[empty, slot] = search.queues[empty, (slot - 1) >> 1]
        slot = (slot - 1) >> 1
    search.queues[empty, slot].priority = priority
    search.queues[empty, slot].node = node


@routine
def next_waiting(search: Search) -> int:
    """Take the best node of the next queue that has one, or `NO_NODE`.

    The turn passes from the most empty columns down to none. That last queue has more turns than
    the others, since most lines end there.
    """
    last = -_EXTRA_TURNS[search.style.guided]
    for _ in range(COLUMNS - last):
        empty = max(search.turn, 0)
        search.turn = search.turn - 1 if search.turn > last else COLUMNS - 1
        if search.queue_sizes[empty]:
            return _dequeue(search, empty)
    return NO_NODE


@routine
def _dequeue(search: Search, empty: int) -> int:
    first = search.queues[empty, 0].node
    search.queue_sizes[empty] -= 1
    size = search.queue_sizes[empty]
    last = search.queues[empty, size]
    slot, child = 0, 1
    while child < size:
        child += search.queues[empty, child + 1].priority > search.queues[empty, child].priority
        if search.queues[empty, child].priority <= last.priority:
            break
        search.queues[empty, slot] = search.queues[empty, child]
        slot, child = child, 2 * child + 1
    search.queues[empty, slot] = last
    return whole(first)
