"""Ways of playing. Effort is counted in positions looked at, so play never depends on the clock."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Style:
    """How hard a player looks, and what it likes. Likings are in log-odds of winning."""

    #: The search stops after this many positions in a row bring no better line.
    nodes: int
    #: The most positions looked at for one line; all of them before resigning.
    patience: int
    #: How many of the best lines are tried against the cards that could come next.
    candidates: int = 1
    #: Positions looked at after each of those cards.
    sample_nodes: int = 250
    #: How many deals are drawn, in each round of trials, to try a line that ends in one.
    deal_samples: int = 12
    #: The dislike of each point of mess, beyond what the network makes of it.
    tidiness: float = 0.0
    #: The dislike of each move in a line.
    haste: float = 0.002
    #: The liking for turning a card rather than dealing.
    curiosity: float = 0.0
    #: The largest error, up or down, that the player's seed adds to its opinion of a line.
    whim: float = 0.0
    #: The effort, as a share of `nodes`, of each pass that tries every move from the best line.
    polish: float = 0.0
    #: The share of its effort that the search makes once a line is nearly sure to win.
    sure_share: float = 1.0
    #: The share of a win's worth that each move costs. Unlike `haste`, it counts the moves that
    #: are still to come, and weighs more as a win grows certain.
    thrift: float = 0.0
    #: Positions looked at, for each move of the chosen line, in a search for a shorter way there.
    shortcut_nodes: int = 0
    #: The effort is multiplied by this for each deal to come. Long lines matter most near the end.
    early_share: float = 1.0
    #: Whether it tries positions in the order of `spider.player.guide`.
    guided: bool = False


STYLES: Final = {
    "beginner": Style(nodes=20, patience=2_000, tidiness=0.005, curiosity=0.5, whim=0.4),
    "club": Style(nodes=200, patience=5_000, tidiness=0.001, whim=0.15),
    "expert": Style(
        nodes=60_000,
        patience=180_000,
        candidates=8,
        sample_nodes=600,
        deal_samples=6,
        polish=0.3,
        sure_share=0.2,
        thrift=0.0003,
        shortcut_nodes=500,
        early_share=0.75,
        guided=True,
    ),
}
STRENGTHS: Final = tuple(STYLES)

#: The expert of the first release. Copies of it are still about, so the screen must know its games.
FIRST_EXPERT: Final = Style(
    nodes=10_000, patience=60_000, tidiness=0.001, candidates=6, sample_nodes=400
)

#: The players whose results grade a deal. Their whims are large, so that no two play alike.
PANEL: Final = (
    Style(nodes=10, patience=1_000, curiosity=0.5, whim=0.6),
    Style(nodes=100, patience=3_000, tidiness=0.01, whim=0.2),
    Style(nodes=300, patience=4_000, curiosity=0.2, whim=0.15),
    Style(nodes=500, patience=5_000, whim=0.1),
)
