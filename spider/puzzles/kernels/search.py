"""Breadth-first search over every legal move. A branch stops at a turned card.

Two tables are the same if they have the same piles in any order. They are compared in full, and
never by their hashes alone, so the first depth at which a goal is reached is proven the least.
"""

from typing import Final

import numpy as np

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import inlined, kernel, routine
from spider.puzzles.kernels.piles import EMPTY, FLOORS, Array, is_turned, rank, with_card, without

#: The goals as bits, in the order of `GOALS`.
TURN: Final = 1
MORE_EMPTY: Final = 2
LIFT: Final = 4

#: A table, and the move by which it was first reached. Each of `columns` is a pile's number with
#: its column's number in the low bits, and they are sorted. `openings` has a bit for each first
#: move that begins a shortest line to here. `goals` has a bit for each goal that the table meets.
TABLE: Final = np.dtype(
    [
        ("openings", np.int64),
        ("columns", np.int32, COLUMNS),
        ("parent", np.int32),
        ("disorder", np.int32),
        ("depth", np.int32),
        *((name, np.int8) for name in ("source", "target", "count", "goals", "empty", "lifted")),
    ],
    align=True,
)

#: No table has more moves: a run has one for each other column, and one a card for the empty ones.
MOST_MOVES: Final = COLUMNS * (COLUMNS + RUN_LENGTH)
#: Any further first moves share the last bit of `openings`.
MOST_OPENINGS: Final = 62

_COLUMN_BITS: Final = 4
_COLUMN_MASK: Final = 2**_COLUMN_BITS - 1
_HASH_FACTOR: Final = 1_000_003
_HASH_MASK: Final = 2**40 - 1
_HASH_FOLD: Final = 19


@kernel
def explore(
    rows: Array, piles: Array, tables: Array, slots: Array, wanted: int, least: int
) -> tuple[int, int]:
    """Fill `tables`, and return their number and the depth up to which none is missing.

    Each of `rows` is a floor, then its face-up cards, then zeros. `piles[:FLOORS]` and `slots` must
    be all zeros, and the size of `slots` a power of two above that of `tables`. The search stops
    when it has no more room, or once it has `least` tables and has met every goal in `wanted`.
    """
    _lay_out(rows, piles, tables)
    _is_new(tables, slots, 0)
    size, depth, met = 1, 0, 0
    index = 0
    while index < size:
        if tables[index].depth > depth:
            depth += 1
            for each in range(index, size):
                met |= tables[each].goals
            if size >= least and met & wanted == wanted:
                return size, depth
        pile_room = len(piles) - piles[EMPTY].next
        if len(tables) - size <= MOST_MOVES or pile_room < MOST_MOVES * RUN_LENGTH:
            return size, depth
        if not tables[index].goals & TURN:
            size = _expand(piles, tables, slots, index, size)
        index += 1
    return size, depth


@routine
def _lay_out(rows: Array, piles: Array, tables: Array) -> None:
    piles[EMPTY].next = FLOORS
    start = tables[0]
    for column in range(COLUMNS):
        pile, place = rows[column, 0], 1
        while rows[column, place]:
            pile = with_card(piles, pile, rows[column, place])
            place += 1
        start.columns[column] = pile << _COLUMN_BITS | column
    start.depth = start.openings = start.lifted = 0
    _describe(piles, tables, 0)


@inlined
def _expand(piles: Array, tables: Array, slots: Array, index: int, size: int) -> int:
    """Add the tables that are one move on from that at `index`. Returns the new size."""
    for source in range(COLUMNS):
        giving = _pile(tables, index, source)
        run = piles[giving].run
        for target in range(COLUMNS):
            taking = _pile(tables, index, target)
            fewest = most = rank(piles, taking) - rank(piles, giving)
            if taking == EMPTY:
                # Empty columns are alike, and they are sorted to the front.
                fewest, most = 1, run if target == 0 else 0
            if target != source and fewest >= 1 and most <= run:
                for count in range(fewest, most + 1):
                    _move(piles, tables, index, size, source, target, count)
                    size += _is_new(tables, slots, size)
    return size


@inlined
def _pile(tables: Array, index: int, place: int) -> int:
    return int(tables[index].columns[place] >> _COLUMN_BITS)


@inlined
def _move(
    piles: Array, tables: Array, index: int, new: int, source: int, target: int, count: int
) -> None:
    """Write at `new` what a move makes of the table at `index`."""
    before, after = tables[index], tables[new]
    giving, taking = _pile(tables, index, source), _pile(tables, index, target)
    for above in range(count):
        taking = with_card(piles, taking, piles[giving].card + count - 1 - above)
    after.lifted = before.lifted
    if piles[taking].run == RUN_LENGTH:
        taking = without(piles, taking, piles[taking].run)
        after.lifted += 1
    after.source = before.columns[source] & _COLUMN_MASK
    after.target = before.columns[target] & _COLUMN_MASK
    after.count, after.parent, after.depth = count, index, before.depth + 1
    after.openings = before.openings if index else 1 << min(new - 1, MOST_OPENINGS)
    for place in range(COLUMNS):
        after.columns[place] = before.columns[place]
    after.columns[source] = without(piles, giving, count) << _COLUMN_BITS | after.source
    after.columns[target] = taking << _COLUMN_BITS | after.target
    _describe(piles, tables, new)


@inlined
def _describe(piles: Array, tables: Array, index: int) -> None:
    """Sort a table's columns, and work out all that follows from them."""
    table = tables[index]
    empty = disorder = goals = 0
    for place in range(COLUMNS):
        column = table.columns[place]
        pile = column >> _COLUMN_BITS
        empty += pile == EMPTY
        disorder += piles[pile].disorder
        goals |= TURN if is_turned(pile) else 0
        while place and table.columns[place - 1] > column:
            table.columns[place] = table.columns[place - 1]
            place -= 1
        table.columns[place] = column
    table.empty, table.disorder = empty, disorder
    goals |= MORE_EMPTY if empty > tables[0].empty else 0
    table.goals = goals | (LIFT if table.lifted else 0)


@inlined
def _is_new(tables: Array, slots: Array, index: int) -> bool:
    """Note a table in `slots`, where 0 is free. If it is known, its twin gains its openings."""
    mixed = 0
    for place in range(COLUMNS):
        mixed = (mixed + _pile(tables, index, place)) * _HASH_FACTOR & _HASH_MASK
        mixed ^= mixed >> _HASH_FOLD
    slot = mixed & (len(slots) - 1)
    while slots[slot]:
        known = slots[slot] - 1
        place = 0
        while place < COLUMNS and _pile(tables, known, place) == _pile(tables, index, place):
            place += 1
        if place == COLUMNS:
            if tables[index].parent and tables[known].depth == tables[index].depth:
                tables[known].openings |= tables[index].openings
            return False
        slot = (slot + 1) & (len(slots) - 1)
    slots[slot] = index + 1
    return True
