"""What the value network is told about a position. No feature names a suit or a column's place."""

from typing import Final

import numpy as np

from spider.cards import COLUMNS, DECK_SIZE, RUN_LENGTH, RUNS_TO_WIN, SUITS
from spider.compiling import inlined, routine
from spider.player import layout
from spider.player.columns import rank
from spider.player.layout import (
    BREAK_COUNTS,
    BURIALS,
    CHANCES,
    COPIES,
    DEAL_COUNTS,
    DOWNS,
    EMPTY_COUNTS,
    FEW,
    IN_ORDER,
    ON_FACE_DOWN,
    ON_HIGHER,
    ON_TABLE,
    RANKS,
    RUN_COUNTS,
    SUPPORTS,
    SURPLUSES,
)
from spider.player.memory import COPY_BITS, SUIT_STEP, Column, Node, Search, whole

EVERY_RANK: Final = (1 << RUN_LENGTH + 1) - 2
#: The home that a king would need. No card has this rank.
ABOVE_KING: Final = RUN_LENGTH + 1


@routine
def list_column(search: Search, column: Column) -> None:
    """Add a column's own features to `search.listed`."""
    down = min(column.down, DOWNS - 1)
    blocked = column.needs >> ABOVE_KING & 1
    _list(search, layout.COLUMN_RUNS + down * RUN_COUNTS + min(column.runs, RUN_COUNTS - 1))
    breaks = min(column.breaks, BREAK_COUNTS - 1)
    _list(search, layout.COLUMN_BREAKS + (blocked * DOWNS + down) * BREAK_COUNTS + breaks)
    part, under_break = column, 0
    while part.run:
        burial = _burial(column.runs - part.runs, column.breaks - part.breaks)
        foot = rank(part.card) - 1
        head = foot + part.run - 1
        _list(search, layout.RUN_SUPPORT + search.variant * SUPPORTS + part.support)
        _list(search, layout.RUN_HEAD + (part.support * BURIALS + burial) * RANKS + head)
        _list(search, layout.RUN_FOOT + (under_break * BURIALS + burial) * RANKS + foot)
        if part.run > 1:
            size = min(part.run, RANKS - 1)
            _list(search, layout.RUN_SIZE + (column.breaks > part.breaks) * RANKS + size)
        under_break = whole(part.support >= ON_HIGHER)
        part = search.columns[part.rest]


@routine
def list_context(search: Search) -> None:
    """Add the features of the cards out of sight to `search.listed`."""
    for index in range(RANKS):
        copies = search.unseen_ranks[index + 1]
        _list(search, layout.UNSEEN_COPIES + index * COPIES + min(copies, COPIES - 1))
        if index + 1 < RUN_LENGTH:
            surplus = search.unseen_ranks[index + 2] - copies + SURPLUSES // 2
            surplus = max(0, min(surplus, SURPLUSES - 1))
            _list(search, layout.RANK_SURPLUS + index * SURPLUSES + surplus)


@routine
def describe_table(search: Search, node: Node, head: int) -> None:
    """Put the features that span columns into their slots of `search.table_rows`."""
    tops = faces = links = cards = 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        tops |= 1 << rank(column.card)
        faces |= column.faces
        links |= column.links
        cards += column.height
    tops &= EVERY_RANK
    rows, empty = search.table_rows, min(node.empty, FEW - 1)
    rows[layout.STAGE_SLOT] = layout.STAGE + head * EMPTY_COUNTS + min(node.empty, EMPTY_COUNTS - 1)
    lifted = min((DECK_SIZE - cards - search.deals * COLUMNS) // RUN_LENGTH, RUNS_TO_WIN - 1)
    rows[layout.LIFTED_SLOT] = layout.LIFTED + lifted * DEAL_COUNTS + head // 2 % DEAL_COUNTS
    rows[layout.HOME_SLOT] = layout.CHANCE_OF_HOME + empty * CHANCES + _chance(search, tops >> 1)
    for suit in range(len(SUITS)):
        shift = suit * SUIT_STEP
        rows[layout.SUIT_SLOTS + suit] = _suit_progress(search, faces >> shift, links >> shift)
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        rows[layout.OUTLOOK_SLOTS + place] = _outlook(column, tops, empty)
    _describe_top_runs(search, node, tops, empty)


@routine
def _describe_top_runs(search: Search, node: Node, tops: int, empty: int) -> None:
    """Which top runs can move to some purpose, and how likely the next card is to let others."""
    freeing = turning = digging = 0
    would_free = would_dig = 0
    for place in range(COLUMNS):
        column = search.columns[node.columns[place]]
        home = (column.run > 0 and column.support != IN_ORDER) << rank(column.card) + column.run
        movable = home & tops != 0
        freeing += movable and column.support == ON_TABLE
        turning += movable and column.support == ON_FACE_DOWN
        digging += movable and column.support >= ON_HIGHER
        would_free |= home * (column.support == ON_TABLE)
        would_dig |= home * (column.support != ON_TABLE)
    rows, few = search.table_rows, FEW - 1
    moves = (min(freeing, few) * FEW + min(turning, few)) * FEW + min(digging, few)
    rows[layout.MOVES_SLOT] = layout.MOVES_AT_HAND + moves
    chance = _chance(search, would_free & ~tops)
    rows[layout.FREEING_SLOT] = layout.CHANCE_OF_FREEING + empty * CHANCES + chance
    chance = _chance(search, would_dig & ~tops)
    rows[layout.DIGGING_SLOT] = layout.CHANCE_OF_DIGGING + empty * CHANCES + chance


@routine
def _outlook(column: Column, tops: int, empty: int) -> int:
    """How hard it looks to clear a column's face-up cards away, and what that would gain."""
    few = FEW - 1
    homeless = min(set_size(column.needs & ~tops), few)
    row = ((min(column.down, few) * FEW + homeless) * FEW + min(column.runs - 1, few)) * FEW + empty
    return layout.OUTLOOK + row if column.runs else layout.NOTHING


@routine
def _suit_progress(search: Search, faces: int, links: int) -> int:
    """How near a suit is to a full run: the ranks out of sight, and the joins made."""
    missing = set_size(~faces & EVERY_RANK)
    row = (search.variant * FEW + min(missing, FEW - 1)) * RANKS + set_size(links & EVERY_RANK)
    return layout.SUIT_PROGRESS + row if missing < RUN_LENGTH else layout.NOTHING


@routine
def _burial(runs_above: int, breaks_above: int) -> int:
    """0 to 2 for a run under that many runs in order, 3 to 5 for one under one to three breaks."""
    half = BURIALS // 2
    return half - 1 + min(breaks_above, half) if breaks_above else min(runs_above, half - 1)


@routine
def index_unseen(search: Search) -> None:
    """Prepare `describe_table` for the cards that are now out of sight."""
    for bit in range(COPY_BITS):
        ranks = 0
        for index in range(SUIT_STEP):
            ranks |= (search.unseen_ranks[index] >> bit & 1) << index
        search.unseen_bits[bit] = ranks


@inlined
def _chance(search: Search, ranks: int) -> int:
    """The chance that the next card has one of these ranks, in steps; 0 only for no chance."""
    copies = 0
    for bit in range(COPY_BITS):
        copies += set_size(ranks & search.unseen_bits[bit]) << bit
    return int(np.ceil(copies * (CHANCES - 1) / max(search.unseen_count, 1)))


@routine
def set_size(members: int) -> int:
    size = 0
    while members:
        members &= members - 1
        size += 1
    return size


@routine
def _list(search: Search, row: int) -> None:
    search.listed[search.listed_count] = row
    search.listed_count += 1
