"""Whether a player's choices were guided by face-down cards that had not been shown.

The solver is asked for each choice twice: with the real cards, and with the unseen face-down cards
shuffled. Skill and a known stock help a player to agree with both alike. Only knowledge of the
face-down cards favours the first, so a look through the stock hides nothing.
"""

from collections.abc import Iterable
from itertools import accumulate, islice
from typing import Final

import numpy as np

from spider.lines import table_of
from spider.position import Position
from spider.rules import play
from spider.screen.history import MOST_STRETCHES, History, Stretch
from spider.screen.openings import opening
from spider.solver.encoding import Layout, encode_position

#: How many variations of the solver are asked for each choice, each with a shuffle of its own.
VARIATIONS: Final = 14
#: Added to both counts of agreement, so that a rare choice says little.
_PRIOR_AGREEMENTS: Final = 1.0
#: The share of a cheat's choices that are taken to be their own, which limits what one can undo.
_OWN_SHARE: Final = 0.3


def guidance(history: History) -> float:
    """How much likelier the choices are with the real cards, as a base-10 logarithm."""
    dice = np.random.default_rng(0)
    blind = (stretch for stretch in history.stretches if sum(stretch.unseen) > 1)
    return sum((_evidence(stretch, dice) for stretch in islice(blind, MOST_STRETCHES)), 0.0)


def _evidence(stretch: Stretch, dice: np.random.Generator) -> float:
    real, places = encode_position(stretch.start), _unseen_places(stretch)
    shuffles = (_shuffled(real, places, dice) for _ in range(VARIATIONS))
    knowing, guessing = _agreements(stretch, [real] * VARIATIONS), _agreements(stretch, shuffles)
    ratios = (knowing + _PRIOR_AGREEMENTS) / (guessing + _PRIOR_AGREEMENTS)
    return float(np.log10(_OWN_SHARE + (1 - _OWN_SHARE) * ratios).mean())


def _unseen_places(stretch: Stretch) -> list[int]:
    """In a layout's cards, where each column is followed by a mark."""
    bottoms = accumulate((len(cards) + 1 for cards in stretch.start.columns[:-1]), initial=0)
    return [
        bottom + row
        for bottom, unseen in zip(bottoms, stretch.unseen, strict=True)
        for row in range(unseen)
    ]


def _shuffled(layout: Layout, places: list[int], dice: np.random.Generator) -> Layout:
    """The cards are sorted first, so that the result owes nothing to how they really lie."""
    cards = layout.cards.copy()
    cards[places] = dice.permutation(np.sort(cards[places]))
    return layout._replace(cards=cards)


def _agreements(stretch: Stretch, layouts: Iterable[Layout]) -> np.ndarray:
    """How many openings turn the player's card or deal as they did, and how many at their table."""
    ends = [_end(stretch.start, layout, variation) for variation, layout in enumerate(layouts)]
    alike = [table_of(end) for end in ends if end.down == stretch.end.down]
    return np.array([len(alike), alike.count(table_of(stretch.end))])


def _end(position: Position, layout: Layout, variation: int) -> Position:
    """Where an opening shows its first card. Until then it is legal however the cards lie."""
    for move in opening(layout, position.suits, variation):
        position, step = play(position, move)
        if step.reveals:
            break
    return position
