"""Candidates: positions that are scored but not yet built, each packed into one integer."""

from typing import Final, NamedTuple

from spider.cards import COLUMNS
from spider.compiling import inlined, lowest_bit
from spider.solver.costs import Record, putting_cost, splitting_cost, taking_cost
from spider.solver.encoding import MOVE_BITS, shift_code
from spider.solver.piles import (
    EMPTY,
    NOT_NEGATIVE,
    SUIT_STEP,
    Integers,
    empty_columns,
    pieces,
    rank_of,
    run_length,
    top_card,
)

#: No position has more moves than this: nine targets for each of 104 cards, or a deal.
MOST_MOVES: Final = 1024
BUCKETS: Final = 512

_PARENT_BITS: Final = 28
_COST_SHIFT: Final = MOVE_BITS + _PARENT_BITS


@inlined
def new_candidate(cost: int, parent: int, move: int) -> int:
    return cost << _COST_SHIFT | parent << MOVE_BITS | move


@inlined
def cost_of(candidate: int) -> int:
    return candidate >> _COST_SHIFT


@inlined
def parent_of(candidate: int) -> int:
    return candidate >> MOVE_BITS & ((1 << _PARENT_BITS) - 1)


@inlined
def move_of(candidate: int) -> int:
    return candidate & ((1 << MOVE_BITS) - 1)


class _Tops(NamedTuple):
    """What lies on top of a node's columns. All but `empties` are sets of bits."""

    cards: int
    ranks: int
    spaces: int  # the empty columns worth trying
    empties: int


@inlined
def _survey(search: Record, piles: Integers) -> _Tops:
    """Look over the top cards, and index the columns by their rank in `search`."""
    columns_of = search.columns_of_rank
    for rank in range(SUIT_STEP):
        columns_of[rank] = 0
    cards = 0
    for column in range(COLUMNS):
        columns_of[rank_of(piles[column])] |= 1 << column
        cards |= 1 << top_card(piles[column])
    ranks = cards | cards >> 2 * SUIT_STEP
    ranks = (ranks | ranks >> SUIT_STEP) & ((1 << SUIT_STEP) - 1)
    spaces = columns_of[EMPTY]
    first_space = spaces & -spaces
    return _Tops(cards, ranks, first_space if search.symmetric else spaces, empty_columns(piles))


@inlined
def _run_targets(search: Record, tops: _Tops, pile: int) -> int:
    """The columns, as bits, that a pile's whole top run may go to."""
    worth_a_space: bool = pieces(pile) > search.symmetric
    targets: int = search.columns_of_rank[rank_of(pile + run_length(pile))] * (pile != EMPTY)
    return targets | tops.spaces * worth_a_space


@inlined
def _split_counts(search: Record, tops: _Tops, pile: int) -> int:
    """The numbers of cards, as bits, that may leave a pile's top run without the rest."""
    counts = ((1 << run_length(pile)) - 1) & ~1
    if search.fills and tops.spaces:
        return counts
    return counts & (tops.ranks >> rank_of(pile) if search.splits else tops.cards >> top_card(pile))


@inlined
def _list_run_moves(
    search: Record, shelf: Integers, node: Record, tops: _Tops, source: int, found: Integers
) -> None:
    pile = node.piles[source]
    top, count = top_card(pile), run_length(pile)
    taken = node.cost + taking_cost(search.costs, shelf, source, pile, tops.empties)
    empties = tops.empties + (pieces(pile) == 1)
    targets = _run_targets(search, tops, pile)
    while targets:
        target = lowest_bit(targets)
        targets &= targets - 1
        put = putting_cost(search.costs, shelf, target, node.piles[target], top, count, empties)
        _offer(search, found, taken + put, node.number, shift_code(source, target, count))


@inlined
def _list_splits(
    search: Record, shelf: Integers, node: Record, tops: _Tops, source: int, found: Integers
) -> None:
    pile = node.piles[source]
    top, counts = top_card(pile), _split_counts(search, tops, pile)
    while counts:
        count = lowest_bit(counts)
        counts &= counts - 1
        taken = node.cost + splitting_cost(search.costs, source, pile, count)
        targets = search.columns_of_rank[rank_of(top + count)] | tops.spaces * search.fills
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            taker = node.piles[target]
            if search.splits or taker == EMPTY or top_card(taker) == top + count:
                put = putting_cost(search.costs, shelf, target, taker, top, count, tops.empties)
                _offer(search, found, taken + put, node.number, shift_code(source, target, count))


@inlined
def _offer(search: Record, found: Integers, cost: int, parent: int, move: int) -> None:
    found[search.listed & NOT_NEGATIVE] = new_candidate(cost + search.costs.move, parent, move)
    search.listed += cost <= search.ceiling


@inlined
def list_moves(search: Record, shelf: Integers, node: Record, found: Integers) -> None:
    """Add a node's moves to the candidates in `found`, which `search.listed` counts."""
    tops = _survey(search, node.piles)
    movable = splittable = 0
    for column in range(COLUMNS):
        movable |= (_run_targets(search, tops, node.piles[column]) != 0) << column
        splittable |= (_split_counts(search, tops, node.piles[column]) != 0) << column
    while movable:
        _list_run_moves(search, shelf, node, tops, lowest_bit(movable), found)
        movable &= movable - 1
    while splittable:
        _list_splits(search, shelf, node, tops, lowest_bit(splittable), found)
        splittable &= splittable - 1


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
