"""One step of the beam search: from the beam's nodes to the best ones a move further on."""

from typing import Final

import numpy as np

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import inlined
from spider.solver.candidates import (
    MOST_MOVES,
    cost_of,
    list_moves,
    move_of,
    parent_of,
    sort_by_cost,
)
from spider.solver.costs import Record
from spider.solver.encoding import NO_MOVE, shift_parts
from spider.solver.piles import (
    EMPTY,
    NOT_NEGATIVE,
    breaks,
    count_cards,
    empty_columns,
    has_room,
    lift_all,
    lifted,
    run_length,
    scrambled,
    slot_for,
    top_card,
    with_cards,
    without_cards,
)
from spider.solver.workspace import Workspace

NO_LIMIT: Final = 1 << 22
#: An entry of `seen` has room for this move count, so no line is longer.
LONGEST_LINE: Final = 1023

_WORK_PER_STEP: Final = 20
_WORK_PER_NODE: Final = 4


@inlined
def node_at(nodes: np.ndarray, number: int) -> Record:
    return nodes[number & (len(nodes) - 1) & NOT_NEGATIVE]


@inlined
def column_hashes(search: Record, column: int, pile: int) -> tuple[int, int]:
    """A column's share of its node's key and family."""
    key = scrambled(~pile) * search.column_keys[column]
    return key, breaks(pile) * (scrambled(column + 1) >> 40)


@inlined
def _seen_entry(key: int, moves: int) -> int:
    return key & NOT_NEGATIVE & ~LONGEST_LINE | moves


@inlined
def _is_repeat(seen: np.ndarray, key: int, moves: int) -> bool:
    """Whether this key was met before in no more moves. Rarely wrong, and then either way."""
    extra_moves: int = _seen_entry(key, moves) - seen[slot_for(key, len(seen))]
    return 0 <= extra_moves <= moves


@inlined
def remember(seen: np.ndarray, key: int, moves: int) -> None:
    seen[slot_for(key, len(seen))] = _seen_entry(key, moves)


@inlined
def join_family(search: Record, families: np.ndarray, family: int) -> bool:
    """Take one of a family's places in the beam, if any is left.

    Without this limit, the beam fills up with one position whose runs are shuffled to and fro.
    """
    slot = slot_for(family, len(families))
    if families[slot] >= search.family_size:
        return False
    families[slot] += 1
    return True


@inlined
def add_node(search: Record, nodes: np.ndarray, trail: np.ndarray, candidate: int) -> Record:
    """A new node for a candidate. Its piles and hashes are still those of its parent."""
    number, parent = search.built, parent_of(candidate)
    search.built += 1
    trail[number].parent, trail[number].move = parent, move_of(candidate)
    nodes[number & (len(nodes) - 1)] = node_at(nodes, parent)
    node = node_at(nodes, number)
    node.number, node.cost = number, cost_of(candidate)
    node.moves += move_of(candidate) != NO_MOVE
    return node


@inlined
def note_if_won(search: Record, node: Record, stock_left: bool) -> None:
    if not stock_left and empty_columns(node.piles) == COLUMNS and node.moves < search.win_moves:
        search.win, search.win_moves = node.number, node.moves


@inlined
def _try_move(search: Record, space: Workspace, candidate: int) -> None:
    """Build a candidate, unless it is a dead end, a repeat, or like too many in the beam."""
    shelf, parent = space.shelf, node_at(space.nodes, parent_of(candidate))
    source, target, count = shift_parts(move_of(candidate))
    giver, taker = parent.piles[source], parent.piles[target]
    gave = lifted(shelf, without_cards(shelf, giver, count))
    joined = with_cards(shelf, taker, top_card(giver), count)
    took = lifted(shelf, joined)
    stock_left = search.phase < len(space.plan) - 1
    lifts_early = run_length(joined) == RUN_LENGTH and stock_left
    if lifts_early and count_cards(shelf, parent.piles) - RUN_LENGTH < COLUMNS:
        return  # too few cards would be left ever to deal again

    key, family = parent.key, parent.family
    for column, before, after in ((source, giver, gave), (target, taker, took)):
        old, new = column_hashes(search, column, before), column_hashes(search, column, after)
        key, family = key + new[0] - old[0], family + new[1] - old[1]
    if _is_repeat(space.seen, key, parent.moves + 1):
        return
    if not join_family(search, space.families, family):
        return

    node = add_node(search, space.nodes, space.trail, candidate)
    if search.finished_runs:
        lift_all(shelf, node.piles)
    node.piles[source], node.piles[target] = gave, took
    node.key, node.family = key, family
    remember(space.seen, key, node.moves)
    if took == EMPTY:
        note_if_won(search, node, stock_left)


@inlined
def start_beam(search: Record, space: Workspace) -> None:
    """Rank the listed candidates, and begin an empty beam for them."""
    sort_by_cost(space.found, search.listed, space.ranked, search.bucket_starts)
    for slot in range(len(space.families)):
        space.families[slot] = 0
    search.beam_start = search.built


@inlined
def beam_has_room(search: Record, shelf: np.ndarray) -> bool:
    return search.built - search.beam_start < search.width and has_room(shelf)


@inlined
def step(search: Record, space: Workspace) -> None:
    search.listed = 0
    for number in range(search.beam_start, search.built):
        node = node_at(space.nodes, number)
        if search.listed + MOST_MOVES <= len(space.found) and node.moves + 1 < search.win_moves:
            list_moves(search, space.shelf, node, space.found)

    start_beam(search, space)
    tried = 0
    while tried < search.listed and beam_has_room(search, space.shelf):
        _try_move(search, space, space.ranked[tried])
        tried += 1

    built = search.built - search.beam_start
    search.work += _WORK_PER_STEP + _WORK_PER_NODE * built + tried + search.listed // 2
    search.stalled += 1
    if built and node_at(space.nodes, search.beam_start).cost < search.best_cost:
        search.best_cost, search.stalled = node_at(space.nodes, search.beam_start).cost, 0
    search.ceiling = NO_LIMIT
    if tried < search.listed:
        search.ceiling = cost_of(space.ranked[tried]) + space.plan[search.phase].slack
