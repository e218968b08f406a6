"""What each weight means: turns one phase's weights into its cost tables.

The weights that speak of *coming* cards look at the next deal, and those of *later* ones at the
rest of the stock.
"""

from typing import Final

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import inlined
from spider.solver.costs import LOADS, Record
from spider.solver.piles import CARD_CODES, EMPTY, SUIT_STEP, Integers, rank_of

PERCENT: Final = 100
_ACE: Final = 1
_KING: Final = RUN_LENGTH
_MIDDLE_RANK: Final = 7


@inlined
def _height(rank: int) -> float:
    """A rank on a scale from about -1 to 1."""
    return (rank - _MIDDLE_RANK) / _MIDDLE_RANK


@inlined
def _link_weight(weights: Record, below: int, above: int) -> float:
    """The cost of a card that does not continue a run, by its rank and the rank that it lies on."""
    if below == EMPTY:
        cost = weights.base + weights.base_rank * _height(above)
        return float(weights.king_base if above == _KING else cost)
    if below == above + 1:
        cost = weights.off_suit + weights.off_suit_rank * _height(above)
    else:
        cost = weights.disorder + weights.disorder_rank * _height(above)
        cost += weights.uphill * (above >= below) + weights.king_on_card * (above == _KING)
        cost += weights.buried_rank * _height(below) + weights.buried_ace * (below == _ACE)
    return float(cost)


@inlined
def _supply_weight(costs: Record, weights: Record, below: int, above: int) -> float:
    """What the stock adds to a link: it brings parents, rivals for them, and cards wanting one."""
    coming, later = costs.coming, costs.later
    cost = weights.parent_coming * coming[above + 1] + weights.twin_coming * coming[above]
    cost += weights.parent_later * later[above + 1] + weights.twin_later * later[above]
    if below != EMPTY and below != above + 1:
        cost += weights.buried_wanted * (coming[below - 1] - coming[below])
        cost += weights.buried_later * (later[below - 1] - later[below])
    return float(cost)


@inlined
def _can_move_on(costs: Record, dealt: int) -> bool:
    """Whether the deal that brings a card also brings a place for it."""
    return bool(costs.coming[rank_of(dealt) + 1] > 0)


@inlined
def _meeting_weight(costs: Record, weights: Record, top: int, dealt: int) -> float:
    """The cost of a column's top card, given the card that the next deal puts on it."""
    rank = rank_of(top)
    cost = 0.0
    if costs.coming[rank - 1] > costs.coming[rank]:
        cost += weights.top_wanted + weights.top_reached * _can_move_on(costs, dealt)
    if rank == rank_of(dealt) + 1:
        cost += weights.meets_suit if top == dealt + 1 else weights.meets_rank
        cost += weights.meets_stuck * (not _can_move_on(costs, dealt))
    elif rank <= rank_of(dealt):
        cost += weights.meets_higher
    return float(cost)


@inlined
def _count_stock(costs: Record, stock: Integers, deals: int) -> None:
    for rank in range(SUIT_STEP):
        costs.coming[rank] = costs.later[rank] = 0
    for deal in range(deals, len(stock)):
        for column in range(COLUMNS):
            costs.coming[rank_of(stock[deal, column])] += deal == deals
            costs.later[rank_of(stock[deal, column])] += deal != deals


@inlined
def _fill_links(costs: Record, weights: Record) -> None:
    for below in range(_KING + 1):
        for above in range(_ACE, _KING + 1):
            link = _link_weight(weights, below, above)
            link += _supply_weight(costs, weights, below, above)
            on_face_down = weights.face_down + link * weights.face_down_link / PERCENT
            costs.link[0, below, above], costs.link[1, below, above] = link, on_face_down


@inlined
def _fill_column(costs: Record, weights: Record, column: int, dealt: int) -> None:
    """`dealt` is the card that the next deal puts on the column, if there is one."""
    for card in range(CARD_CODES):
        costs.top[column, card] = weights.top_rank * rank_of(card) / _KING
        if rank_of(card) != EMPTY and dealt != EMPTY:
            costs.top[column, card] += _meeting_weight(costs, weights, card, dealt)
    full_load = weights.load + weights.load_king * (rank_of(dealt) == _KING)
    if dealt != EMPTY and _can_move_on(costs, dealt):
        full_load += weights.load_free
    half_load = abs(weights.half_load) + 1
    for load in range(LOADS):
        costs.load[column, load] = full_load * load / (load + half_load)


@inlined
def fill_costs(costs: Record, weights: Record, stock: Integers, deals: int) -> None:
    """Work out the tables for a phase that comes after `deals` deals."""
    _count_stock(costs, stock, deals)
    _fill_links(costs, weights)
    for column in range(COLUMNS):
        _fill_column(costs, weights, column, stock[deals, column] if deals < len(stock) else EMPTY)
    for length in range(RUN_LENGTH + 1):
        costs.run[length] = weights.long_run * length * (length - 1) / RUN_LENGTH
    for count in range(len(costs.empty)):
        costs.empty[count] = weights.first_empty * min(count, 1) + weights.empty * count
    costs.lift = weights.lift + costs.run[RUN_LENGTH]
    costs.move = weights.move
