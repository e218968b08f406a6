"""Ways of playing. Effort is counted in positions looked at, so play never depends on the clock."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Style:
    """How hard a player looks, and what it likes. Likings are in log-odds of winning."""

    #: Positions looked at for one line.
    nodes: int
    #: Positions looked at before giving up, when no line has been found.
    patience: int
    #: How many of the best lines are tried against the cards that could come next.
    candidates: int = 1
    #: Positions looked at after each of those cards.
    sample_nodes: int = 0
    #: How many deals are drawn to try a line that ends in one.
    deal_samples: int = 0
    #: The dislike of each point of mess, beyond what the network makes of it.
    tidiness: float = 0.0
    #: The liking for turning a card rather than dealing.
    curiosity: float = 0.0
    #: The largest error, up or down, that the player's seed adds to its opinion of a line.
    whim: float = 0.0


STYLES: Final = {
    "beginner": Style(nodes=8, patience=2_000, tidiness=0.05, curiosity=1.0, whim=0.2),
    "club": Style(nodes=100, patience=10_000, tidiness=0.05, curiosity=1.0, whim=0.05),
    "expert": Style(nodes=5_000, patience=100_000, tidiness=0.05, curiosity=1.0),
}
STRENGTHS: Final = tuple(STYLES)

#: People expect a hint to turn a card whenever it can, and to leave no join in suit unmade.
HINT_STYLE: Final = Style(nodes=3_000, patience=20_000, tidiness=0.15, curiosity=100.0)
