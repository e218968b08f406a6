"""A lesson is kept as its kind, its cards and its gain. This puts those into words."""

from collections.abc import Sequence
from typing import Final, Literal

from spider.cards import Card, pretty
from spider.words import Sentence, joined, say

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
MISTAKES: Final[dict[Kind, Sentence]] = {
    "early_deal": say(
        "The deal came while useful moves were left, starting with %(card)s onto %(other)s."
    ),
    "filled_column": say(
        "Putting %(card)s into the empty column gave up space that had a better use."
    ),
    # Translators: every place is a card. "low" could have gone onto "high", which is of its suit.
    "off_suit": say(
        "%(card)s went onto %(other)s, off suit, when %(low)s could join %(high)s in suit."
    ),
    "buried_card": say("Moving %(card)s onto %(other)s buried a card that was needed."),
    "wrong_card": say(
        "The card under %(card)s was turned first, but that under %(other)s mattered more."
    ),
    "hasty_turn": say("The card under %(card)s was turned too soon, before the table was tidied."),
    "misplaced_card": say("%(card)s had a better use than going onto %(other)s."),
    "wasted_moves": say("Moving %(card)s began a detour."),
}
_WRONG_TWIN: Final = say(
    "The card under one %(card)s was turned first, but the other mattered more."
)
_PLACES: Final = ("card", "other", "low", "high")

GAINS: Final[dict[Gain, Sentence]] = {
    # Translators: a line is a sequence of moves.
    "win": say("The better line wins the game."),
    "run": say("The better line finishes a run."),
    "card": say("The better line turns up a card."),
    "column": say("The better line leaves a column empty."),
    "suit": say("The better line joins more cards in suit."),
    "room": say("The better line leaves more room for the cards that could come next."),
    "moves": say("The better line reaches the same table in fewer moves."),
}


def reason(kind: Kind, cards: Sequence[Card], gain: Gain) -> Sentence:
    """What was wrong, and what the better line does."""
    mistake = _WRONG_TWIN if kind == "wrong_card" and cards[0] == cards[1] else MISTAKES[kind]
    named: dict[str, object] = dict(zip(_PLACES, map(pretty, cards), strict=False))
    return joined(Sentence(mistake.template, None, named), GAINS[gain])
