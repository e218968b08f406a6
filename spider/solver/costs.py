"""How far from a win a position looks. A move changes the cost by a few table look-ups."""

from typing import Any, Final, TypeAlias

import numpy as np

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import inlined
from spider.solver.piles import (
    CARD_CODES,
    EMPTY,
    SUIT_STEP,
    Integers,
    beneath,
    breaks,
    covers_face_down,
    empty_columns,
    pieces,
    rank_of,
    run_length,
    top_card,
)

#: A numpy record, whose fields compiled code reads as attributes.
Record: TypeAlias = Any

#: A column's *load* is how hard it is to clear: its pieces, with each break counted thrice.
LOADS: Final = 64
_BREAK_LOAD: Final = 2

#: One phase's weights, spelled out as tables.
COSTS: Final = np.dtype(
    [
        ("link", np.int32, (2, SUIT_STEP, SUIT_STEP)),  # [face down?, rank below, rank on it]
        ("run", np.int32, (SUIT_STEP,)),  # [length]
        ("load", np.int32, (COLUMNS, LOADS)),  # [column, its load]
        ("top", np.int32, (COLUMNS, CARD_CODES)),  # [column, its top card]
        ("empty", np.int32, (COLUMNS + 1,)),  # [empty columns]
        ("lift", np.int32),
        ("move", np.int32),
        ("coming", np.int32, (SUIT_STEP,)),  # [rank]: how many the next deal brings
        ("later", np.int32, (SUIT_STEP,)),  # [rank]: how many the other deals bring
    ],
    align=True,
)


@inlined
def _load(pile: int) -> int:
    return min(pieces(pile) + _BREAK_LOAD * breaks(pile), LOADS - 2)


@inlined
def _piece_cost(costs: Record, pile: int, below: int) -> int:
    length = run_length(pile)
    link = costs.link[covers_face_down(pile), rank_of(below), rank_of(pile + length - 1)]
    cost = link + costs.run[length]
    return int(cost)


@inlined
def _column_cost(costs: Record, column: int, pile: int) -> int:
    """What a column costs beyond its pieces."""
    cost = costs.load[column, _load(pile)] + costs.top[column, top_card(pile)]
    return int(cost)


@inlined
def table_cost(costs: Record, shelf: Integers, piles: Integers) -> int:
    """The cost of the ten columns from scratch, give or take an amount that a phase keeps."""
    cost = costs.empty[empty_columns(piles)]
    cards = 0
    for column in range(COLUMNS):
        pile = piles[column]
        cost += _column_cost(costs, column, pile)
        while pile != EMPTY:
            below = beneath(shelf, pile)
            cost += _piece_cost(costs, pile, below)
            cards += run_length(pile)
            pile = below
    return int(cost - costs.lift * (cards // RUN_LENGTH))


@inlined
def taking_cost(costs: Record, shelf: Integers, column: int, pile: int, empties: int) -> int:
    """The change in cost when a column's whole top run leaves it."""
    below = beneath(shelf, pile)
    change = costs.empty[empties + (below == EMPTY)] - costs.empty[empties]
    change += _column_cost(costs, column, below) - _column_cost(costs, column, pile)
    return int(change - _piece_cost(costs, pile, below))


@inlined
def splitting_cost(costs: Record, column: int, pile: int, count: int) -> int:
    """The change in cost when only `count` cards of a column's top run leave it."""
    length, top = run_length(pile), top_card(pile)
    change = costs.run[length - count] - costs.run[length]
    change += costs.top[column, top_card(top + count)] - costs.top[column, top]
    return int(change)


@inlined
def putting_cost(
    costs: Record, shelf: Integers, column: int, pile: int, top: int, count: int, empties: int
) -> int:
    """The change in cost when `count` cards that end in `top` are legally put on a column."""
    change = costs.top[column, top] - costs.top[column, top_card(pile)]
    if top_card(pile) != top + count:
        change += costs.link[0, rank_of(pile), rank_of(top + count - 1)] + costs.run[count]
        change += costs.empty[empties - (pile == EMPTY)] - costs.empty[empties]
        change += costs.load[column, _load(pile) + 1] - costs.load[column, _load(pile)]
    elif run_length(pile) + count < RUN_LENGTH:
        change += costs.run[run_length(pile) + count] - costs.run[run_length(pile)]
    else:
        change = costs.lift + taking_cost(costs, shelf, column, pile, empties)
    return int(change)
