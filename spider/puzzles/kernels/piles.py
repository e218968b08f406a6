"""A pile is a column's face-up cards. Each is stored once, so equal piles have equal numbers.

A pile is its top card and the pile under that. The first numbers are the bare floors: 0 is an empty
column, and n stands for n face-down cards, whose faces the search is never given.
"""

from typing import Any, Final, TypeAlias

import numpy as np

from spider.cards import RUN_LENGTH
from spider.compiling import inlined

#: Type checkers cannot see the fields of a record, so this name only documents.
Array: TypeAlias = Any

EMPTY: Final = 0
#: Deeper floors than a deal has count as the deepest.
FLOORS: Final = 6
#: A card is its rank, plus this much for each suit before its own. The gap keeps suits apart.
SUIT_STEP: Final = 16

#: `run` is how many cards move together. `first` and `next` list the piles with one more card,
#: and are 0 at the list's end. `disorder` guides the play that puzzles come from, and never a par.
PILE: Final = np.dtype(
    [(name, np.int32) for name in ("card", "under", "run", "first", "next", "disorder")]
)

# What a card adds to the disorder, by what it lies on. It adds nothing in suit.
_ON_OTHER_SUIT: Final = 30
_ON_WRONG_RANK: Final = 44
_ON_FACE_DOWN: Final = 44
_ON_NOTHING: Final = 100
_KING_ON_NOTHING: Final = 80


@inlined
def rank(piles: Array, pile: int) -> int:
    """That of the top card, or 0 for a floor."""
    return int(piles[pile].card % SUIT_STEP)


@inlined
def is_turned(pile: int) -> bool:
    """Whether no face-up card is left on a column's face-down ones."""
    return EMPTY < pile < FLOORS


@inlined
def without(piles: Array, pile: int, count: int) -> int:
    for _ in range(count):
        pile = piles[pile].under
    return pile


@inlined
def with_card(piles: Array, pile: int, card: int) -> int:
    """The empty floor's `next` holds the number of piles, since no list has that floor in it."""
    higher: int = piles[pile].first
    while higher and piles[higher].card != card:
        higher = piles[higher].next
    if higher:
        return higher
    higher = piles[EMPTY].next
    piles[EMPTY].next += 1
    new, old = piles[higher], piles[pile]
    new.card, new.under, new.first, new.next = card, pile, 0, old.first
    new.run = old.run + 1 if old.card == card + 1 else 1
    new.disorder = old.disorder + _disorder(pile, old.card, card)
    old.first = higher
    return int(higher)


@inlined
def _disorder(pile: int, top: int, card: int) -> int:
    if pile == EMPTY:
        return _KING_ON_NOTHING if card % SUIT_STEP == RUN_LENGTH else _ON_NOTHING
    if pile < FLOORS:
        return _ON_FACE_DOWN + pile
    if top == card + 1:
        return 0
    return _ON_OTHER_SUIT if top % SUIT_STEP == card % SUIT_STEP + 1 else _ON_WRONG_RANK
