"""Cards and decks. A card is two characters, rank then suit, such as `TH`."""

from typing import Final, TypeAlias

from spider.errors import BadInput

Card: TypeAlias = str

RANKS: Final = "A23456789TJQK"
SUITS: Final = "SHDC"
SUIT_SYMBOLS: Final = dict(zip(SUITS, "♠♥♦♣", strict=True))
SUIT_COUNTS: Final = (1, 2, 4)
HIDDEN: Final[Card] = "??"

COLUMNS: Final = 10
RUN_LENGTH: Final = len(RANKS)
RUNS_TO_WIN: Final = 8
DECK_SIZE: Final = RUN_LENGTH * RUNS_TO_WIN

#: The rank of every card, from 1 (ace) to 13 (king). `HIDDEN` has none.
RANK: Final[dict[Card, int]] = {
    letter + suit: rank for suit in SUITS for rank, letter in enumerate(RANKS, 1)
}

#: The card that continues a run: the same suit, one rank lower. Aces have none.
NEXT_IN_RUN: Final[dict[Card, Card]] = {
    card: RANKS[rank - 2] + card[1] for card, rank in RANK.items() if rank > 1
}


def deck(suits: int) -> list[Card]:
    """The 104 cards of a game, in the order that the shuffle starts from."""
    if type(suits) is not int or suits not in SUIT_COUNTS:
        raise BadInput("suits must be 1, 2 or 4")
    return [rank + suit for suit in SUITS[:suits] for rank in RANKS] * (RUNS_TO_WIN // suits)


def pretty(card: Card) -> str:
    """A card as people write it: `TH` becomes `10♥`."""
    if card == HIDDEN:
        return card
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]
