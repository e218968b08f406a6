"""The complete search, which alone may call a position lost.

It plays every legal move of every position that can be reached, breadth first. Positions are
compared in full, never by hash. The only shortcut is exact: once the stock is empty, positions that
differ only in the order of their columns are the same.
"""

from enum import IntEnum
from typing import Final, NamedTuple

import numpy as np

from spider.cards import COLUMNS
from spider.compiling import inlined, kernel
from spider.solver.candidates import MOST_MOVES
from spider.solver.deadline import Deadline
from spider.solver.encoding import (
    DEAL_CODE,
    NO_MOVE,
    NO_PARENT,
    TRAIL,
    Layout,
    line_to,
    shift_code,
    shift_parts,
)
from spider.solver.memory import zeroed
from spider.solver.piles import (
    EMPTY,
    Integers,
    deal_onto,
    empty_columns,
    has_room,
    lay_out,
    lift_all,
    rank_of,
    run_length,
    scrambled,
    slot_for,
    top_card,
    with_cards,
    without_cards,
)
from spider.solver.solution import Line

# A row of `tables` holds the ten piles, then the number of deals made.
_DEALS: Final = COLUMNS
_ROW: Final = COLUMNS + 1
_INDEX_SLOTS: Final = 2
_BYTES_PER_POSITION: Final = _ROW * 8 + TRAIL.itemsize + _INDEX_SLOTS * 4 + 8
_WORK_PER_MOVE: Final = 3

# The entries of `counts`.
_EXPANDED: Final = 0
_STORED: Final = 1


class Outcome(IntEnum):
    OPEN = 0
    WON = 1
    LOST = 2
    FULL = 3


class Proof(NamedTuple):
    outcome: Outcome
    line: Line | None
    #: How many distinct positions were met.
    positions: int


class _Buffers(NamedTuple):
    counts: Integers
    stock: Integers
    shelf: Integers
    tables: Integers
    trail: np.ndarray
    rows: np.ndarray  # a hash set of row numbers, each plus one
    moves: Integers


def most_positions(memory: int) -> int:
    """How many positions fit in so many bytes."""
    return min(memory // _BYTES_PER_POSITION, 1 << 29)


def exhaust(layout: Layout, positions: int, deadline: Deadline) -> Proof:
    """Search until a win is found, or nothing is left, or about `positions` are stored."""
    size = positions + MOST_MOVES
    buffers = _Buffers(
        counts=zeroed(2, np.int64),
        stock=layout.stock,
        shelf=zeroed(size + MOST_MOVES, np.int64),
        tables=zeroed(size * _ROW, np.int64).reshape(size, _ROW),
        trail=zeroed(size, TRAIL),
        rows=zeroed(_INDEX_SLOTS * size, np.int32),
        moves=zeroed(MOST_MOVES, np.int64),
    )
    lay_out(buffers.shelf, layout.cards, layout.down, buffers.tables[0])
    buffers.tables[0, _DEALS] = 0
    buffers.trail[0] = NO_PARENT, NO_MOVE
    buffers.counts[_STORED] = 1
    outcome = Outcome.OPEN

    def spell(work: int) -> bool:
        nonlocal outcome
        outcome = Outcome(_search_on(buffers, work))
        return outcome != Outcome.OPEN

    deadline.run(spell)
    stored = int(buffers.counts[_STORED])
    line = line_to(buffers.trail, stored - 1) if outcome == Outcome.WON else None
    return Proof(outcome, line, stored)


@inlined
def _list_legal(table: Integers, deals: int, moves: Integers) -> int:
    count = 0
    for source in range(COLUMNS):
        length = run_length(table[source])
        for target in range(COLUMNS):
            gap = rank_of(table[target]) - rank_of(table[source])
            if table[target] == EMPTY:
                for part in range(1, length + 1):
                    moves[count] = shift_code(source, target, part)
                    count += 1
            elif 1 <= gap <= length:
                moves[count] = shift_code(source, target, gap)
                count += 1
    if table[_DEALS] < deals and not empty_columns(table):
        moves[count] = DEAL_CODE
        count += 1
    return count


@inlined
def _play(shelf: Integers, stock: Integers, table: Integers, move: int) -> None:
    if move == DEAL_CODE:
        deal_onto(shelf, table, stock[table[_DEALS]])
        table[_DEALS] += 1
    else:
        source, target, count = shift_parts(move)
        table[target] = with_cards(shelf, table[target], top_card(table[source]), count)
        table[source] = without_cards(shelf, table[source], count)
        lift_all(shelf, table)


@inlined
def _same(one: Integers, other: Integers, any_order: bool) -> bool:
    differences = 0
    for entry in range(_ROW):
        differences |= one[entry] ^ other[entry]
    if not differences or not any_order or one[_DEALS] != other[_DEALS]:
        return not differences
    for column in range(COLUMNS):
        surplus = 0
        for place in range(COLUMNS):
            surplus += (one[place] == one[column]) - (other[place] == one[column])
        if surplus:
            return False
    return True


@inlined
def _store(buffers: _Buffers, row: int) -> bool:
    """Enter a row in the set, unless its position is there already."""
    table, rows = buffers.tables[row], buffers.rows
    any_order = table[_DEALS] == len(buffers.stock)
    key = table[_DEALS]
    for column in range(COLUMNS):
        key += scrambled(table[column]) * (1 if any_order else 2 * column + 1)
    slot = slot_for(key, len(rows))
    while rows[slot]:
        if _same(table, buffers.tables[rows[slot] - 1], any_order):
            return False
        slot = slot + 1 if slot + 1 < len(rows) else 0
    rows[slot] = row + 1
    return True


@inlined
def _expand(buffers: _Buffers, parent: int, count: int) -> int:
    """Store the new positions that the first `count` listed moves lead to."""
    for index in range(count):
        row = buffers.counts[_STORED]
        if row == len(buffers.tables) or not has_room(buffers.shelf):
            return Outcome.FULL.value
        table = buffers.tables[row]
        for entry in range(_ROW):
            table[entry] = buffers.tables[parent, entry]
        _play(buffers.shelf, buffers.stock, table, buffers.moves[index])
        if _store(buffers, row):
            buffers.trail[row].parent = parent
            buffers.trail[row].move = buffers.moves[index]
            buffers.counts[_STORED] += 1
            if empty_columns(table) == COLUMNS and table[_DEALS] == len(buffers.stock):
                return Outcome.WON.value
    return Outcome.OPEN.value


@kernel
def _search_on(buffers: _Buffers, work: int) -> int:
    if buffers.counts[_EXPANDED] == 0:
        _store(buffers, buffers.counts[_EXPANDED])
    outcome = Outcome.OPEN.value
    while work > 0 and outcome == Outcome.OPEN.value:
        parent = buffers.counts[_EXPANDED]
        if parent == buffers.counts[_STORED]:
            return Outcome.LOST.value
        count = _list_legal(buffers.tables[parent], len(buffers.stock), buffers.moves)
        outcome = _expand(buffers, parent, count)
        buffers.counts[_EXPANDED] += 1
        work -= _WORK_PER_MOVE * (count + 1)
    return outcome
