"""A lesson is kept as its kind, its cards and its gain. This puts those into English."""

from collections.abc import Sequence
from typing import Final, Literal

from spider.cards import Card, pretty

Kind = Literal[
    "early_deal",
    "filled_column",
    "off_suit",
    "buried_card",
    "wrong_card",
    "hasty_turn",
    "misplaced_card",
    "wasted_moves",
]
Gain = Literal["win", "run", "card", "column", "suit", "room", "moves"]

#: The places in each sentence are filled by the lesson's cards, in the order of `_PLACES`.
MISTAKES: Final[dict[Kind, str]] = {
    "early_deal": "The deal came while useful moves were left, starting with {card} onto {other}.",
    "filled_column": "Putting {card} into the empty column gave up space that had a better use.",
    "off_suit": "{card} went onto {other}, off suit, when {low} could join {high} in suit.",
    "buried_card": "Moving {card} onto {other} buried a card that was needed.",
    "wrong_card": "The card under {card} was turned first, but that under {other} mattered more.",
    "hasty_turn": "The card under {card} was turned too soon, before the table was tidied.",
    "misplaced_card": "{card} had a better use than going onto {other}.",
    "wasted_moves": "Moving {card} began a detour.",
}
_WRONG_TWIN: Final = "The card under one {card} was turned first, but the other mattered more."
_PLACES: Final = ("card", "other", "low", "high")

GAINS: Final[dict[Gain, str]] = {
    "win": "The better line wins the game.",
    "run": "The better line finishes a run.",
    "card": "The better line turns up a card.",
    "column": "The better line leaves a column empty.",
    "suit": "The better line joins more cards in suit.",
    "room": "The better line leaves more room for the cards that could come next.",
    "moves": "The better line reaches the same table in fewer moves.",
}


def reason(kind: Kind, cards: Sequence[Card], gain: Gain) -> str:
    """What was wrong, and what the better line does."""
    mistake = _WRONG_TWIN if kind == "wrong_card" and cards[0] == cards[1] else MISTAKES[kind]
    named = dict(zip(_PLACES, map(pretty, cards), strict=False))
    return f"{mistake.format(**named)} {GAINS[gain]}"
