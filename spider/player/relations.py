"""What only the large network is told: how each run and rank stands to the rest of the table."""

from typing import Final

from spider.cards import COLUMNS, RUN_LENGTH, SUIT_COUNTS
from spider.compiling import routine
from spider.player import layout
from spider.player.columns import rank
from spider.player.features import ABOVE_KING, EVERY_RANK, burial_of, list_row, set_size
from spider.player.layout import (
    BURIALS,
    DEAL_COUNTS,
    DEPTHS,
    DOWNS,
    FEW,
    IN_ORDER,
    ON_HIGHER,
    OPINIONS,
    RUN_COUNTS,
)
from spider.player.memory import SUIT_STEP, Column, Node, Search, whole

OUT_OF_SIGHT: Final = DEPTHS - 1
#: A count for each rank fits in one number, with this many bits each.
_COUNT_BITS: Final = 4
#: The first opinion is told in steps of this much, in log-odds.
_OPINION_STEP: Final = 0.75


@routine
def list_relations(search: Search, node: Node, dealing: bool) -> None:
    """Add the features to `search.listed`. `node.value` is the small network's opinion."""
    _survey(search, node)
    deals, down, clear = min(search.deals, DEAL_COUNTS - 1), 0, 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        hardest = _list_runs(search, column, place)
        down += column.down
        clear += column.down == 0
        row = (deals * DOWNS + min(column.down, DOWNS - 1)) * FEW + min(column.breaks, FEW - 1)
        list_row(search, layout.COLUMN_STAGE + row * 2 + (column.needs >> ABOVE_KING & 1))
        row = (dealing * (FEW - 1) + min(column.down, FEW - 2)) * BURIALS
        row += min(column.runs, BURIALS - 1)
        list_row(search, layout.COLUMN_DIG + row * DEPTHS + hardest)
    _list_balances(search)
    _list_suits(search)
    list_row(search, layout.FACE_DOWN_LEFT + deals * OPINIONS + min((down + 3) // 4, OPINIONS - 1))
    list_row(search, layout.CLEAR_COLUMNS + deals * RUN_COUNTS + min(clear, RUN_COUNTS - 1))
    opinion = max(0, min(whole(node.value / _OPINION_STEP + OPINIONS / 2), OPINIONS - 1))
    list_row(search, layout.FIRST_OPINION + (search.variant * 2 + dealing) * OPINIONS + opinion)


@routine
def _survey(search: Search, node: Node) -> None:
    """Fill `search.reach`, by the count of breaks that lie above each card."""
    reach = search.reach
    reach.demand = reach.supply = 0
    for depth in range(OUT_OF_SIGHT):
        reach.faces[depth] = reach.ends[depth] = 0
        for place in range(COLUMNS):
            reach.homes[depth, place] = 0
    for place in range(COLUMNS):
        part, breaks, is_free = search.columns[node.columns[place]], 0, True
        while part.run:
            depth = min(breaks, OUT_OF_SIGHT - 1)
            reach.faces[depth] |= (1 << part.run) - 1 << part.card
            reach.ends[depth] |= 1 << part.card
            if is_free:
                reach.homes[depth, place] |= 1 << rank(part.card)
                reach.supply += 1 << _COUNT_BITS * rank(part.card)
            is_free = part.support != IN_ORDER
            reach.demand += is_free << _COUNT_BITS * (rank(part.card) + part.run)
            breaks += part.support >= ON_HIGHER
            part = search.columns[part.rest]


@routine
def _list_runs(search: Search, column: Column, place: int) -> int:
    """Where each run could go. Returns the depth of the home that is hardest to reach."""
    near = middle = deep = hardest = 0
    for other in range(COLUMNS):
        if other != place:
            near |= search.reach.homes[0, other]
            middle |= search.reach.homes[1, other]
            deep |= search.reach.homes[2, other]
    part, ends = column, search.reach.ends
    while part.run:
        burial = burial_of(column.runs - part.runs, column.breaks - part.breaks)
        parent = whole(part.card) + part.run
        if part.support != IN_ORDER:
            depth = _depth(near, middle, deep, rank(parent))
            hardest = max(hardest, depth)
            copies = min((search.unseen_ranks[rank(parent)] + 1) // 2, FEW - 1)
            row = ((part.support * BURIALS + burial) * DEPTHS + depth) * FEW + copies
            list_row(search, layout.RUN_HOME + row)
        if rank(parent) < ABOVE_KING:
            depth = _depth(ends[0], ends[1], ends[2], parent)
            depth += depth == OUT_OF_SIGHT and search.unseen[parent] == 0
            row = (search.variant * 2 + (part.support == IN_ORDER)) * BURIALS + burial
            list_row(search, layout.RUN_JOIN + row * (DEPTHS + 1) + depth)
        part = search.columns[part.rest]
    return hardest


@routine
def _depth(near: int, middle: int, deep: int, member: int) -> int:
    """The first of three sets that has `member`."""
    if near >> member & 1:
        return 0
    return 1 if middle >> member & 1 else OUT_OF_SIGHT - (deep >> member & 1)


@routine
def _list_balances(search: Search) -> None:
    """For each rank: the runs that need one, those with nothing built on them, and the unseen."""
    few, mask = FEW - 1, (1 << _COUNT_BITS) - 1
    for home in range(2, RUN_LENGTH + 1):
        demand = min(search.reach.demand >> _COUNT_BITS * home & mask, few)
        supply = min(search.reach.supply >> _COUNT_BITS * home & mask, few)
        copies = min((search.unseen_ranks[home] + 1) // 2, few)
        row = (((home - 2) // few * FEW + demand) * FEW + supply) * FEW + copies
        list_row(search, layout.RANK_BALANCE + row)


@routine
def _list_suits(search: Search) -> None:
    """For each suit: the ranks that a full run lacks under no break, and under at most one."""
    faces, stage = search.reach.faces, min((search.deals + 1) // 2, FEW - 2)
    for suit in range(SUIT_COUNTS[search.variant]):
        near = set_size(~faces[0] >> suit * SUIT_STEP & EVERY_RANK)
        deeper = set_size(~(faces[0] | faces[1]) >> suit * SUIT_STEP & EVERY_RANK)
        row = (search.variant * (FEW - 1) + stage) * DOWNS + min(near, DOWNS - 1)
        list_row(search, layout.SUIT_REACH + row * FEW + min(deeper, FEW - 1))
