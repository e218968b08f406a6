"""Candidates: positions that are scored but not yet built, each packed into one integer."""

from typing import Final

from numba.cpython.unsafe.numbers import trailing_zeros

from spider.cards import COLUMNS
from spider.compiling import inlined
from spider.solver.costs import Record, putting_cost, splitting_cost, taking_cost
from spider.solver.encoding import MOVE_BITS, shift_code
from spider.solver.piles import (
    EMPTY,
    SUIT_STEP,
    Integers,
    pieces,
    rank_of,
    run_length,
    top_card,
)

#: No position has more moves than this: nine targets for each card that can be picked up.
MOST_MOVES: Final = 1024
BUCKETS: Final = 512

_PARENT_BITS: Final = 28
_COST_SHIFT: Final = MOVE_BITS + _PARENT_BITS


@inlined
def candidate(cost: int, parent: int, move: int) -> int:
    return cost << _COST_SHIFT | parent << MOVE_BITS | move


@inlined
def cost_of(packed: int) -> int:
    return packed >> _COST_SHIFT


@inlined
def parent_of(packed: int) -> int:
    return packed >> MOVE_BITS & ((1 << _PARENT_BITS) - 1)


@inlined
def move_of(packed: int) -> int:
    return packed & ((1 << MOVE_BITS) - 1)


@inlined
def list_moves(
    search: Record, shelf: Integers, node: Record, number: int, found: Integers, count: int
) -> int:
    """Add the moves of a node to the `count` candidates in `found`, and return the new count."""
    costs, piles, columns_of = search.costs, node.piles, search.columns_of_rank
    for rank in range(SUIT_STEP):
        columns_of[rank] = 0
    ranks = empties = 0
    for column in range(COLUMNS):
        columns_of[rank_of(piles[column])] |= 1 << column
        ranks |= 1 << rank_of(piles[column])
        empties += piles[column] == EMPTY
    spaces = columns_of[EMPTY] & -columns_of[EMPTY] if search.symmetric else columns_of[EMPTY]

    sources = 0
    for column in range(COLUMNS):
        fitting = ((2 << run_length(piles[column])) - 2) << rank_of(piles[column])
        sources |= ((fitting & ranks | spaces) != 0) << column
    sources &= ~columns_of[EMPTY]

    while sources:
        source = trailing_zeros(sources)
        sources &= sources - 1
        pile = piles[source]
        top, length = top_card(pile), run_length(pile)
        taken = node.cost + costs.move + taking_cost(costs, shelf, source, pile, empties)
        left = empties + (pieces(pile) == 1)
        targets = columns_of[rank_of(top + length)]
        if pieces(pile) > 1 or not search.symmetric:
            targets |= spaces
        while targets:
            target = trailing_zeros(targets)
            targets &= targets - 1
            cost = taken + putting_cost(costs, shelf, target, piles[target], top, length, left)
            found[count] = candidate(cost, number, shift_code(source, target, length))
            count += cost <= search.ceiling
        parts = (1 << length) - 2
        if not (spaces and search.splits):
            parts &= ranks >> rank_of(top)
        while parts:
            part = trailing_zeros(parts)
            parts &= parts - 1
            taken = node.cost + costs.move + splitting_cost(costs, source, pile, part)
            targets = columns_of[rank_of(top + part)] | (spaces if search.splits else 0)
            while targets:
                target = trailing_zeros(targets)
                targets &= targets - 1
                if search.splits or top_card(piles[target]) == top + part:
                    cost = taken + putting_cost(
                        costs, shelf, target, piles[target], top, part, empties
                    )
                    found[count] = candidate(cost, number, shift_code(source, target, part))
                    count += cost <= search.ceiling
    return count


@inlined
def sort_by_cost(found: Integers, count: int, ranked: Integers, starts: Integers) -> None:
    """Counting sort into `ranked`. Costs that fall in one of the `BUCKETS` keep their order."""
    least = most = cost_of(found[0])
    for index in range(count):
        least = min(least, cost_of(found[index]))
        most = max(most, cost_of(found[index]))
    shift = 0
    while (most - least) >> shift >= min(BUCKETS, 2 * count + 2):
        shift += 1
    used = ((most - least) >> shift) + 1
    for bucket in range(used):
        starts[bucket] = 0
    for index in range(count):
        starts[(cost_of(found[index]) - least) >> shift & (BUCKETS - 1)] += 1
    total = 0
    for bucket in range(used):
        starts[bucket], total = total, total + starts[bucket]
    for index in range(count):
        bucket = (cost_of(found[index]) - least) >> shift & (BUCKETS - 1)
        ranked[starts[bucket]] = found[index]
        starts[bucket] += 1
