"""The positions that a search has seen, and those still waiting to be expanded.

Waiting positions queue by their count of empty columns, and the queues take turns. In one queue,
a line that spends an empty column for a later gain would wait behind every idle shuffle.
"""

from typing import Final

import numpy as np

from spider.cards import COLUMNS
from spider.compiling import routine
from spider.player.memory import Search

_FEWEST_SLOTS: Final = 256
_SLOTS_A_POSITION: Final = 2


@routine
def clear_frontier(search: Search, positions: int) -> None:
    """Start afresh, with room to remember this many positions."""
    slots = _FEWEST_SLOTS
    while slots < _SLOTS_A_POSITION * positions:
        slots *= 2
    search.seen_mask = slots - 1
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
def enqueue(search: Search, empty: int, node: int, priority: float) -> None:
    slot = search.queue_sizes[empty]
    search.queue_sizes[empty] += 1
    while slot and search.queues[empty, (slot - 1) >> 1].priority < priority:
        search.queues[empty, slot] = search.queues[empty, (slot - 1) >> 1]
        slot = (slot - 1) >> 1
    search.queues[empty, slot].priority = priority
    search.queues[empty, slot].node = node


@routine
def dequeue(search: Search, empty: int) -> int:
    """Take the node of highest priority from a queue that has one."""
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
    return np.int64(first)
