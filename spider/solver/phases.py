"""The beam search from phase to phase.

Each stretch of play before a deal has two phases: *dig* tidies the table and opens columns, then
*prepare* fills the columns and lines their top cards up with the coming cards. The last stretch
only digs. A phase steps on until its best cost stops falling, and the best of its latest nodes are
the *seeds* of the next.
"""

from typing import Final

from spider.cards import COLUMNS
from spider.compiling import inlined, kernel
from spider.solver.beam import (
    NO_LIMIT,
    add_node,
    beam_has_room,
    column_hashes,
    join_family,
    node_at,
    note_if_won,
    remember,
    start_beam,
    step,
)
from spider.solver.candidates import move_of, new_candidate, parent_of
from spider.solver.costs import Record, table_cost
from spider.solver.encoding import DEAL_CODE, NO_MOVE
from spider.solver.piles import deal_onto, empty_columns, scrambled
from spider.solver.weighing import PERCENT, fill_costs
from spider.solver.workspace import Workspace

NO_WIN: Final = -1
BEFORE_FIRST_PHASE: Final = -1

_WORK_PER_PHASE: Final = 200
_WORK_PER_SEED: Final = 12


@inlined
def _list_seeds(search: Record, space: Workspace) -> None:
    """List the last phase's nodes, but for those that the new beam may overwrite in the ring."""
    dealing = search.phase > 0 and search.phase % 2 == 0
    move = DEAL_CODE if dealing else NO_MOVE
    oldest = max(search.phase_start, search.built - len(space.nodes) + search.full_width)
    search.listed = 0
    for number in range(oldest, search.built):
        node = node_at(space.nodes, number)
        if not (dealing and empty_columns(node.piles)) and node.moves + 1 < search.win_moves:
            space.found[search.listed] = new_candidate(node.cost, number, move)
            search.listed += 1


@inlined
def _adopt(search: Record, space: Workspace, weights: Record) -> None:
    fill_costs(search.costs, weights, space.stock, search.phase // 2)
    search.symmetric = weights.symmetric >= 0
    search.splits = weights.splits >= 0
    search.fills = search.splits or search.phase % 2 == 1
    for column in range(COLUMNS):
        place = 0 if search.symmetric else column
        search.column_keys[column] = scrambled(scrambled(1 + place + COLUMNS * search.phase)) | 1


@inlined
def _size_beam(search: Record, width: float, family: float, family_growth: float) -> None:
    """All three are percentages: a family's places grow as a power of the beam's width."""
    search.width = max(1, int(search.full_width * min(1.0, width / PERCENT)))
    search.family_size = max(1, int(family / PERCENT * search.width ** (family_growth / PERCENT)))


@inlined
def _plant(search: Record, space: Workspace, candidate: int) -> None:
    """Build a seed. Its cost and hashes start afresh, since each phase has its own."""
    node, deals = add_node(search, space.nodes, space.trail, candidate), search.phase // 2
    if move_of(candidate) == DEAL_CODE:
        deal_onto(space.shelf, node.piles, space.stock[deals - 1])
    node.cost = table_cost(search.costs, space.shelf, node.piles) + search.costs.move * node.moves
    node.key = node.family = 0
    for column in range(COLUMNS):
        key, family = column_hashes(search, column, node.piles[column])
        node.key += key
        node.family += family
    remember(space.seen, node.key, node.moves)
    note_if_won(search, node, deals < len(space.stock))
    search.best_cost = min(search.best_cost, node.cost)


@inlined
def _next_phase(search: Record, space: Workspace) -> None:
    search.phase += 1
    weights = space.plan[search.phase]
    _adopt(search, space, weights)
    _list_seeds(search, space)
    start_beam(search, space)
    search.phase_start, search.stalled = search.built, 0
    search.best_cost = search.ceiling = NO_LIMIT

    _size_beam(search, weights.seeds, weights.seed_family, weights.family_growth)
    for index in range(search.listed):
        if not beam_has_room(search, space.shelf):
            break
        seed = space.ranked[index]
        if join_family(search, space.families, node_at(space.nodes, parent_of(seed)).family):
            _plant(search, space, seed)
    search.work += _WORK_PER_PHASE + search.listed
    search.work += _WORK_PER_SEED * (search.built - search.beam_start)
    _size_beam(search, weights.width, weights.family, weights.family_growth)


@kernel
def advance(space: Workspace, work: int) -> bool:
    """Search on for about `work` units of work, and say whether the search is over."""
    search = space.search[0]
    pause = search.work + work
    while search.work < pause:
        satisfied = search.win != NO_WIN and not search.shortest
        if satisfied or search.built + search.full_width > len(space.trail):
            return True
        stepping = search.phase != BEFORE_FIRST_PHASE and search.built > search.beam_start
        if stepping and search.stalled < max(1.0, space.plan[search.phase].patience):
            step(search, space)
        elif search.phase + 1 < len(space.plan) and search.built > search.phase_start:
            _next_phase(search, space)
        else:
            return True
    return False
