"""The staged beam search, compiled.

Each stretch of play between deals has two phases: *dig* tidies the table and opens columns, then
*prepare* fills the columns and lines their top cards up with the next deal. The last stretch only
digs. A phase plays one move after another from its best nodes until their cost stops falling, and
the best nodes that it met start the next phase.
"""

from typing import Final, NamedTuple

import numpy as np

from spider.cards import COLUMNS
from spider.compiling import inlined, kernel
from spider.solver.candidates import (
    BUCKETS,
    MOST_MOVES,
    candidate,
    cost_of,
    list_moves,
    move_of,
    parent_of,
    sort_by_cost,
)
from spider.solver.costs import COSTS, Record, fill_costs, table_cost
from spider.solver.encoding import DEAL_CODE, NO_MOVE, shift_parts
from spider.solver.piles import (
    SUIT_STEP,
    Integers,
    breaks,
    deal_onto,
    empty_columns,
    has_room,
    lift_all,
    lifted,
    scrambled,
    slot_for,
    top_card,
    with_cards,
    without_cards,
)

NO_WIN: Final = -1
_NO_LIMIT: Final = 1 << 22
_MOVE_COUNT_MASK: Final = 1023

NODE: Final = np.dtype(
    [
        ("piles", np.int64, (COLUMNS,)),
        ("key", np.int64),  # a hash of the piles
        ("family", np.int32),  # a hash of the columns' breaks, which reversible moves keep
        ("cost", np.int32),
        ("moves", np.int32),
    ],
    align=True,
)

SEARCH: Final = np.dtype(
    [
        ("costs", COSTS),
        ("column_keys", np.int64, (COLUMNS,)),
        ("columns_of_rank", np.int64, (SUIT_STEP,)),  # scratch: a bit for each column
        ("bucket_starts", np.int64, (BUCKETS,)),  # scratch
        ("full_width", np.int64),
        ("shortest", np.bool_),  # go on after a win, for a shorter one
        ("finished_runs", np.bool_),  # the first position holds a run that is yet to be lifted
        ("phase", np.int64),
        ("width", np.int64),
        ("family_size", np.int64),
        ("symmetric", np.bool_),  # the order of the columns is ignored
        ("splits", np.bool_),  # a run may be split onto another suit or an empty column
        ("phase_start", np.int64),  # nodes are numbered as they are built
        ("beam_start", np.int64),
        ("built", np.int64),
        ("ceiling", np.int64),
        ("best_cost", np.int64),
        ("stalled", np.int64),
        ("win", np.int64),
        ("win_moves", np.int64),
        ("work", np.int64),
    ],
    align=True,
)


class Buffers(NamedTuple):
    """All the memory of one search. Compiled code allocates none."""

    search: np.ndarray  # one SEARCH
    plan: np.ndarray  # the weights of each phase
    stock: Integers
    shelf: Integers
    nodes: np.ndarray  # the latest nodes, in a ring whose size is a power of two
    trail: np.ndarray  # how each node was reached
    found: Integers
    ranked: Integers
    seen: np.ndarray  # a lossy set: part of a node's key, over the fewest moves that reached it
    families: np.ndarray  # how many nodes of each family the beam holds


@inlined
def _node(nodes: np.ndarray, number: int) -> Record:
    return nodes[number & (len(nodes) - 1) & 0x7FFFFFFF]


@inlined
def _is_news(seen: np.ndarray, key: int, moves: int) -> bool:
    entry = seen[slot_for(key, len(seen))]
    tag = key & 0x7FFFFFFF & ~_MOVE_COUNT_MASK
    return not 0 <= (tag | moves & _MOVE_COUNT_MASK) - entry <= _MOVE_COUNT_MASK


@inlined
def _remember(seen: np.ndarray, key: int, moves: int) -> None:
    seen[slot_for(key, len(seen))] = key & 0x7FFFFFFF & ~_MOVE_COUNT_MASK | moves & _MOVE_COUNT_MASK


@inlined
def _keys(search: Record, column: int, pile: int) -> tuple[int, int]:
    """A column's share of its node's key and family."""
    factor = search.column_keys[column]
    return scrambled(pile) * factor, breaks(pile) * (scrambled(column + 1) >> 40)


@inlined
def _join_family(search: Record, families: np.ndarray, family: int, size: int) -> bool:
    slot = slot_for(family, len(families))
    if families[slot] >= size:
        return False
    families[slot] += 1
    return True


@inlined
def _add_node(search: Record, nodes: np.ndarray, trail: np.ndarray, packed: int) -> Record:
    """Number a new node, which starts as a copy of its parent."""
    number, parent = search.built, parent_of(packed)
    search.built += 1
    trail[number].parent = parent
    trail[number].move = move_of(packed)
    nodes[number & (len(nodes) - 1)] = _node(nodes, parent)
    node = _node(nodes, number)
    node.cost = cost_of(packed)
    node.moves += move_of(packed) != NO_MOVE
    return node


@inlined
def _try_move(search: Record, buffers: Buffers, packed: int) -> None:
    """Build a candidate, unless it is a repeat or the beam has enough like it."""
    shelf, parent = buffers.shelf, _node(buffers.nodes, parent_of(packed))
    source, target, count = shift_parts(move_of(packed))
    giver, taker = parent.piles[source], parent.piles[target]
    gave = lifted(shelf, without_cards(shelf, giver, count))
    took = lifted(shelf, with_cards(shelf, taker, top_card(giver), count))
    key, family = parent.key, parent.family
    for column, before, after in ((source, giver, gave), (target, taker, took)):
        key += _keys(search, column, after)[0] - _keys(search, column, before)[0]
        family += _keys(search, column, after)[1] - _keys(search, column, before)[1]
    if not _is_news(buffers.seen, key, parent.moves + 1):
        return
    if not _join_family(search, buffers.families, family, search.family_size):
        return
    _remember(buffers.seen, key, parent.moves + 1)
    node = _add_node(search, buffers.nodes, buffers.trail, packed)
    if search.finished_runs:
        lift_all(shelf, node.piles)
    node.piles[source], node.piles[target] = gave, took
    node.key, node.family = key, family
    if gave == took == 0:
        _note_win(search, buffers, node)


@inlined
def _note_win(search: Record, buffers: Buffers, node: Record) -> None:
    cleared = empty_columns(node.piles) == COLUMNS and search.phase == len(buffers.plan) - 1
    if cleared and node.moves < search.win_moves:
        search.win, search.win_moves = search.built - 1, node.moves


@inlined
def _start_beam(search: Record, buffers: Buffers, count: int) -> None:
    sort_by_cost(buffers.found, count, buffers.ranked, search.bucket_starts)
    for slot in range(len(buffers.families)):
        buffers.families[slot] = 0
    search.beam_start = search.built


@inlined
def _beam_is_full(search: Record, shelf: Integers) -> bool:
    return search.built - search.beam_start >= search.width or not has_room(shelf)


@inlined
def _step(search: Record, buffers: Buffers) -> None:
    """Replace the beam by the best nodes one move further on."""
    count = 0
    for number in range(search.beam_start, search.built):
        node = _node(buffers.nodes, number)
        if count + MOST_MOVES <= len(buffers.found) and node.moves + 1 < search.win_moves:
            count = list_moves(search, buffers.shelf, node, number, buffers.found, count)
    _start_beam(search, buffers, count)
    index = 0
    while index < count and not _beam_is_full(search, buffers.shelf):
        _try_move(search, buffers, buffers.ranked[index])
        index += 1
    search.work += 4 * (search.built - search.beam_start) + index + count // 2 + 20
    search.stalled += 1
    search.ceiling = _NO_LIMIT
    if search.built > search.beam_start:
        best = _node(buffers.nodes, search.beam_start).cost
        if best < search.best_cost:
            search.best_cost, search.stalled = best, 0
        if index < count:
            search.ceiling = cost_of(buffers.ranked[index]) + buffers.plan[search.phase].slack


@inlined
def _list_survivors(search: Record, buffers: Buffers, dealing: bool) -> int:
    """List the nodes that may start the next phase, of those that it will not overwrite."""
    oldest = max(search.phase_start, search.built - len(buffers.nodes) + search.full_width)
    count = 0
    for number in range(oldest, search.built):
        node = _node(buffers.nodes, number)
        if not (dealing and empty_columns(node.piles)):
            buffers.found[count] = candidate(node.cost, number, DEAL_CODE if dealing else NO_MOVE)
            count += 1
    return count


@inlined
def _adopt_weights(search: Record, weights: Record, stock: Integers) -> None:
    fill_costs(search.costs, weights, stock, search.phase // 2)
    width = search.full_width * min(1.0, weights.width / 100)
    search.width = max(1, int(width))
    search.family_size = max(1, int(weights.family / 100 * width ** (weights.family_growth / 100)))
    search.symmetric = weights.symmetric > 0
    search.splits = weights.splits > 0
    for column in range(COLUMNS):
        place = 0 if search.symmetric else column
        search.column_keys[column] = scrambled(scrambled(1 + place + COLUMNS * search.phase)) | 1


@inlined
def _appraise(search: Record, shelf: Integers, node: Record) -> None:
    """Work out a node's cost and keys from scratch, as each phase has its own."""
    node.cost = table_cost(search.costs, shelf, node.piles) + search.costs.move * node.moves
    node.key = node.family = 0
    for column in range(COLUMNS):
        key, family = _keys(search, column, node.piles[column])
        node.key += key
        node.family += family


@inlined
def _next_phase(search: Record, buffers: Buffers) -> None:
    search.phase += 1
    dealing = search.phase > 0 and search.phase % 2 == 0
    count = _list_survivors(search, buffers, dealing)
    weights = buffers.plan[search.phase]
    _adopt_weights(search, weights, buffers.stock)
    _start_beam(search, buffers, count)
    search.phase_start = search.built
    search.best_cost = search.ceiling = _NO_LIMIT
    search.stalled = 0
    size = max(1, int(search.family_size * weights.seed_family / 100))
    for index in range(count):
        packed = buffers.ranked[index]
        if _beam_is_full(search, buffers.shelf):
            break
        family = _node(buffers.nodes, parent_of(packed)).family
        if _join_family(search, buffers.families, family, size):
            node = _add_node(search, buffers.nodes, buffers.trail, packed)
            if dealing:
                deal_onto(buffers.shelf, node.piles, buffers.stock[search.phase // 2 - 1])
            _appraise(search, buffers.shelf, node)
            _remember(buffers.seen, node.key, node.moves)
            _note_win(search, buffers, node)
            search.best_cost = min(search.best_cost, node.cost)
    search.work += count + 12 * (search.built - search.beam_start) + 200


@inlined
def _advance(buffers: Buffers, work: int) -> bool:
    search = buffers.search[0]
    pause = search.work + work
    while search.work < pause:
        if search.win != NO_WIN and not search.shortest:
            return True
        if search.built + search.full_width > len(buffers.trail):
            return True
        alive = search.phase >= 0 and search.built > search.beam_start
        if alive and search.stalled < buffers.plan[search.phase].patience:
            _step(search, buffers)
        elif search.phase + 1 < len(buffers.plan) and search.built > search.phase_start:
            _next_phase(search, buffers)
        else:
            return True
    return False


@kernel
def advance(buffers: Buffers, work: int) -> bool:
    """Search on for about `work` units of work, and say whether the search is over."""
    return _advance(buffers, work)
