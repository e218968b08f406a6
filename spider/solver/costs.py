"""How far from a win a position looks. A move changes the cost by a few table look-ups."""

from typing import Any, Final, TypeAlias

import numpy as np

from spider.cards import COLUMNS, DECK_SIZE, RUN_LENGTH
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

KING: Final = RUN_LENGTH
_MIDDLE_RANK: Final = 7
_BREAK_LOAD: Final = 2
_LOADS: Final = (_BREAK_LOAD + 1) * DECK_SIZE + 8

#: One phase's weights, spelled out as tables.
COSTS: Final = np.dtype(
    [
        ("link", np.int32, (2, SUIT_STEP, SUIT_STEP)),  # [face down?, rank below, rank on it]
        ("run", np.int32, (SUIT_STEP,)),  # [length]
        ("load", np.int32, (_LOADS,)),  # [a column's load]
        ("top", np.int32, (COLUMNS, CARD_CODES)),  # [column, its top card]
        ("empty", np.int32, (COLUMNS + 2,)),  # [empty columns]
        ("lift", np.int32),
        ("move", np.int32),
    ],
    align=True,
)


@inlined
def _link_weight(weights: Record, below: int, above: int) -> float:
    """The cost of a card that does not continue a run, by its rank and the rank that it is on."""
    height = (above - _MIDDLE_RANK) / _MIDDLE_RANK
    cost: float
    if below == EMPTY:
        cost = weights.king_base if above == KING else weights.base + weights.base_rank * height
    elif below == above + 1:
        cost = weights.off_suit + weights.off_suit_rank * height
    else:
        cost = weights.disorder + weights.disorder_rank * height
        cost += weights.buried_rank * (below - _MIDDLE_RANK) / _MIDDLE_RANK
        cost += weights.uphill * (above >= below) + weights.king_on_card * (above == KING)
        cost += weights.buried_ace * (below == 1)
    return cost


@inlined
def _top_weight(weights: Record, top: int, dealt: int) -> float:
    """The cost of a column's top card, given the card that the next deal puts on it."""
    cost: float = 0.0
    if top == dealt + 1:
        cost = weights.meets_suit
    elif rank_of(top) == rank_of(dealt) + 1:
        cost = weights.meets_rank
    elif rank_of(top) <= rank_of(dealt):
        cost = weights.meets_higher
    return cost


@inlined
def fill_costs(costs: Record, weights: Record, stock: Integers, deals: int) -> None:
    """Work out the tables for a phase that comes after `deals` deals."""
    for below in range(KING + 1):
        for above in range(1, KING + 1):
            link = _link_weight(weights, below, above)
            costs.link[0, below, above] = link
            costs.link[1, below, above] = weights.face_down + weights.face_down_link * link / 100
    for length in range(RUN_LENGTH + 1):
        costs.run[length] = weights.long_run * length * (length - 1) / RUN_LENGTH
    for load in range(_LOADS):
        costs.load[load] = weights.load * load / (load + abs(weights.half_load) + 1)
    for count in range(COLUMNS + 2):
        costs.empty[count] = weights.first_empty * min(count, 1) + weights.empty * count
    for column in range(COLUMNS):
        for card in range(CARD_CODES):
            costs.top[column, card] = weights.top_rank * rank_of(card) / KING
            if card != EMPTY and deals < len(stock):
                costs.top[column, card] += _top_weight(weights, card, stock[deals, column])
    costs.lift = weights.lift + costs.run[RUN_LENGTH]
    costs.move = weights.move


@inlined
def _load(pile: int) -> int:
    return pieces(pile) + _BREAK_LOAD * breaks(pile)


@inlined
def _piece_cost(costs: Record, pile: int, below: int) -> int:
    length = run_length(pile)
    link = costs.link[covers_face_down(pile), rank_of(below), rank_of(pile + length - 1)]
    cost: int = link + costs.run[length]
    return cost


@inlined
def _column_cost(costs: Record, column: int, pile: int) -> int:
    """What a column costs beyond its pieces."""
    cost: int = costs.load[_load(pile)] + costs.top[column, top_card(pile)]
    return cost


@inlined
def table_cost(costs: Record, shelf: Integers, piles: Integers) -> int:
    """The cost of the ten columns, from scratch."""
    cost: int = costs.empty[empty_columns(piles)]
    cards = 0
    for column in range(COLUMNS):
        pile = piles[column]
        cost += _column_cost(costs, column, pile)
        while pile != EMPTY:
            below = beneath(shelf, pile)
            cost += _piece_cost(costs, pile, below)
            cards += run_length(pile)
            pile = below
    cost -= costs.lift * (cards // RUN_LENGTH)
    return cost


@inlined
def taking_cost(costs: Record, shelf: Integers, column: int, pile: int, empties: int) -> int:
    """The change in cost when a column's whole top run leaves it."""
    below = beneath(shelf, pile)
    change: int = costs.empty[empties + (below == EMPTY)] - costs.empty[empties]
    change += _column_cost(costs, column, below) - _column_cost(costs, column, pile)
    return change - _piece_cost(costs, pile, below)


@inlined
def splitting_cost(costs: Record, column: int, pile: int, count: int) -> int:
    """The change in cost when only `count` cards of a column's top run leave it."""
    length, top = run_length(pile), top_card(pile)
    change: int = costs.run[(length - count) & 15] - costs.run[length]
    change += costs.top[column, top_card(top + count)] - costs.top[column, top]
    return change


@inlined
def putting_cost(
    costs: Record, shelf: Integers, column: int, pile: int, top: int, count: int, empties: int
) -> int:
    """The change in cost when `count` cards that end in `top` are legally put on a column."""
    change: int = costs.top[column, top] - costs.top[column, top_card(pile)]
    if top_card(pile) != top + count:
        change += costs.link[0, rank_of(pile), rank_of(top + count - 1)] + costs.run[count]
        change += costs.empty[empties - (pile == EMPTY)] - costs.empty[empties]
        change += costs.load[_load(pile) + 1] - costs.load[_load(pile)]
    elif run_length(pile) + count < RUN_LENGTH:
        change += costs.run[run_length(pile) + count] - costs.run[run_length(pile)]
    else:
        change = costs.lift + taking_cost(costs, shelf, column, pile, empties)
    return change
