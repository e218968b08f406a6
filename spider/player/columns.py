"""Columns, stored once each and known by number, so that a position is ten numbers.

Each column is a card on top of a shorter one, and carries totals for all its cards. A column whose
top card is `FACE_DOWN` is one where a card is being turned up.
"""

from typing import Final

import numpy as np

from spider.cards import RUN_LENGTH
from spider.compiling import inlined, kernel, routine
from spider.player.layout import IN_ORDER, ON_FACE_DOWN, ON_HIGHER, ON_LOWER, ON_TABLE
from spider.player.memory import CARD_CODES, FACE_DOWN, SUIT_STEP, Column, Numbers, Search, whole

EMPTY: Final = 0

# A column's mess is a rough measure of the work left in it, needing no network.
RUN_MESS: Final = 6
BREAK_MESS: Final = 1
FACE_DOWN_MESS: Final = 9
OCCUPIED_MESS: Final = 6


@routine
def rank(card: int) -> int:
    return card & (SUIT_STEP - 1)


@routine
def scramble(key: np.uint64, number: int) -> np.uint64:
    """A well-mixed key that depends on both arguments (SplitMix64)."""
    mixed = key + np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


@kernel
def column_key(cards: Numbers) -> np.uint64:
    """The key that a column of these cards has, without storing it."""
    key = np.uint64(0)
    for card in cards:
        key = scramble(key, whole(card))
    return key


@routine
def is_turning(column: Column) -> bool:
    return bool(column.down > 0 and column.card == FACE_DOWN)


@inlined
def with_card(search: Search, number: int, card: int) -> int:
    """The column with one more card on top."""
    beneath = search.columns[number]
    if beneath.above[card] == 0:
        beneath.above[card] = search.column_count
        _store(search.columns[search.column_count], beneath, number, card)
        search.column_count += 1
    return whole(beneath.above[card])


@inlined
def with_run(search: Search, number: int, foot: int, count: int) -> int:
    """The column with a run of `count` cards, ending in `foot`, put on top."""
    for card in range(foot + count - 1, foot - 1, -1):
        number = with_card(search, number, card)
    return number


@routine
def without_full_run(search: Search, number: int) -> int:
    column = search.columns[number]
    return whole(column.rest) if column.run == RUN_LENGTH else number


@routine
def without_cards(search: Search, number: int, count: int) -> int:
    if count == search.columns[number].run > 0:
        return whole(search.columns[number].rest)
    for _ in range(count):
        number = whole(search.columns[number].beneath)
    return number


@routine
def forget_columns(search: Search, kept: int) -> None:
    """Drop all but the first `kept` columns that were stored."""
    for number in range(kept, search.column_count):
        column = search.columns[number]
        search.columns[column.beneath].above[column.card] = 0
    search.column_count = kept


@routine
def _store(column: Column, beneath: Column, number: int, card: int) -> None:
    for above in range(CARD_CODES):
        column.above[above] = 0
    column.embedded = column.in_goal = False
    column.stamp = 0
    column.key = scramble(beneath.key, card)
    column.ranks = whole(scramble(np.uint64(beneath.ranks), rank(card)))
    in_order = card != FACE_DOWN and rank(beneath.card) == rank(card) + 1
    column.shape = beneath.shape if in_order else column.ranks
    column.beneath = number
    column.card = card
    column.height = beneath.height + 1
    column.down = beneath.down + (card == FACE_DOWN)
    column.faces = beneath.faces | (card != FACE_DOWN) << card
    column.links = beneath.links
    column.needs = beneath.needs
    column.runs = beneath.runs
    column.breaks = beneath.breaks
    if card == FACE_DOWN:
        column.run = 0
    elif beneath.card == card + 1:
        column.run = beneath.run + 1
        column.rest = beneath.rest
        column.support = beneath.support
        column.links |= 1 << card
    else:
        _begin_run(column, beneath)
    column.mess = (
        OCCUPIED_MESS
        + RUN_MESS * column.runs
        + BREAK_MESS * column.breaks
        + FACE_DOWN_MESS * column.down
    )


@routine
def _begin_run(column: Column, beneath: Column) -> None:
    home = rank(column.card) + 1
    if beneath.card == FACE_DOWN:
        column.support = ON_FACE_DOWN if beneath.down else ON_TABLE
    elif rank(beneath.card) == home:
        column.support = IN_ORDER
    else:
        column.support = ON_HIGHER if rank(beneath.card) > home else ON_LOWER
        column.breaks += 1
    if column.support != IN_ORDER:
        column.needs |= 1 << home
    column.run = 1
    column.runs += 1
    column.rest = column.beneath
