"""The searches' form of the rules, in which a whole column is one integer: a *pile*.

A pile describes the column's top run, and names the slot of the *shelf* (a hash set of piles) that
holds the column as it will be once that run has left. Equal columns are therefore equal integers,
whatever their height, and a move takes the same time on any of them.
"""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spider.cards import COLUMNS, RUN_LENGTH
from spider.compiling import inlined, kernel

Integers: TypeAlias = NDArray[np.int64]

#: A card is its suit times this, plus its rank (1 to 13). So 0 is no card.
SUIT_STEP: Final = 16
CARD_CODES: Final = 4 * SUIT_STEP
EMPTY: Final = 0
#: Masking an index with this spares numba's test for one that counts from the end.
NOT_NEGATIVE: Final = 0x7FFFFFFF

# A pile's fields, from its lowest bits: the top card, then these.
_LENGTH: Final = 6
_COVERS: Final = 10
_PIECES: Final = 11
_BREAKS: Final = 18
_BELOW: Final = 32
_LENGTH_MASK: Final = 15
_COUNT_MASK: Final = 127

# The shelf's first slot is the empty column, and its second counts the slots in use.
_USED: Final = 1
_FIRST_SLOT: Final = 2
_SCRAMBLER: Final = 0x2545F4914F6CDD1D


@inlined
def rank_of(card: int) -> int:
    return card & (SUIT_STEP - 1)


@inlined
def top_card(pile: int) -> int:
    return pile & (CARD_CODES - 1)


@inlined
def run_length(pile: int) -> int:
    return (pile >> _LENGTH) & _LENGTH_MASK


@inlined
def covers_face_down(pile: int) -> int:
    """1 if the top run lies right on a face-down card, else 0."""
    return (pile >> _COVERS) & 1


@inlined
def pieces(pile: int) -> int:
    """How many runs and face-down cards the column is made of."""
    return (pile >> _PIECES) & _COUNT_MASK


@inlined
def breaks(pile: int) -> int:
    """How many of the column's pieces lie on a face-down card, or on one of the wrong rank."""
    return (pile >> _BREAKS) & _COUNT_MASK


@inlined
def beneath(shelf: Integers, pile: int) -> int:
    """The column without its top run, and with the uncovered card turned up."""
    below: int = shelf[(pile >> _BELOW) & NOT_NEGATIVE]
    return below


@inlined
def scrambled(value: int) -> int:
    product = value * _SCRAMBLER
    return product ^ (product >> 29)


@inlined
def slot_for(key: int, slots: int) -> int:
    """Where a hash table of any size starts to look for a key."""
    return (((key * _SCRAMBLER) >> 33 & NOT_NEGATIVE) * slots) >> 31 & NOT_NEGATIVE


@inlined
def has_room(shelf: Integers) -> bool:
    """Whether a shelf, which has at least 1,024 slots, is sure to take 128 more piles."""
    return bool(4 * shelf[_USED] < 3 * len(shelf))


@inlined
def _shelve(shelf: Integers, pile: int) -> int:
    if pile == EMPTY:
        return 0
    slot = _FIRST_SLOT + slot_for(scrambled(pile), len(shelf) - _FIRST_SLOT)
    while shelf[slot] != pile:
        if shelf[slot] == EMPTY:
            shelf[slot] = pile
            shelf[_USED] += 1
        else:
            slot = slot + 1 if slot + 1 < len(shelf) else _FIRST_SLOT
    return slot


@inlined
def _covered(shelf: Integers, pile: int, top: int, count: int, face_down: int) -> int:
    """A column with a new piece on it."""
    out_of_order = (pile != EMPTY) & (rank_of(pile) != rank_of(top) + count)
    return (
        top
        | count << _LENGTH
        | face_down << _COVERS
        | (pieces(pile) + 1) << _PIECES
        | (breaks(pile) + (face_down | out_of_order)) << _BREAKS
        | _shelve(shelf, pile) << _BELOW
    )


@inlined
def with_cards(shelf: Integers, pile: int, top: int, count: int) -> int:
    """A column after a run of `count` cards that ends in `top` is put on it."""
    if top_card(pile) == top + count:
        return pile - count + (count << _LENGTH)
    return _covered(shelf, pile, top, count, 0)


@inlined
def without_cards(shelf: Integers, pile: int, count: int) -> int:
    """A column after `count` cards of its top run are taken."""
    below = beneath(shelf, pile)
    return below if count == run_length(pile) else pile + count - (count << _LENGTH)


@inlined
def lifted(shelf: Integers, pile: int) -> int:
    """A column after a finished run on top of it, if there is one, is lifted off."""
    return beneath(shelf, pile) if run_length(pile) == RUN_LENGTH else pile


@inlined
def lift_all(shelf: Integers, piles: Integers) -> None:
    for column in range(COLUMNS):
        piles[column] = lifted(shelf, piles[column])


@inlined
def deal_onto(shelf: Integers, piles: Integers, cards: Integers) -> None:
    for column in range(COLUMNS):
        piles[column] = lifted(shelf, with_cards(shelf, piles[column], cards[column], 1))


@inlined
def empty_columns(piles: Integers) -> int:
    count = 0
    for column in range(COLUMNS):
        count += piles[column] == EMPTY
    return count


@inlined
def count_cards(shelf: Integers, piles: Integers) -> int:
    count = 0
    for column in range(COLUMNS):
        pile = piles[column]
        while pile != EMPTY:
            count += run_length(pile)
            pile = beneath(shelf, pile)
    return count


@kernel
def lay_out(shelf: Integers, cards: Integers, down: Integers, piles: Integers) -> None:
    """Fill `piles` from the columns' cards: buried card first, and a 0 after each column."""
    column = height = pile = 0
    for index in range(len(cards)):
        if cards[index] == EMPTY:
            piles[column] = pile
            column += 1
            height = pile = 0
            continue
        if 0 < height <= down[column]:
            pile = _covered(shelf, pile, cards[index], 1, 1)
        else:
            pile = with_cards(shelf, pile, cards[index], 1)
        height += 1
