"""How hard a deal is for someone who cannot see its hidden cards."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Final

from spider.player.playing import Player, play_out
from spider.position import Position

LABELS: Final = ("very easy", "easy", "medium", "hard", "very hard")

#: For each suit count, the win rates that divide its deals into fifths.
_CUTS: Final = {
    1: (0.6, 0.7, 0.8, 0.9),
    2: (0.2, 0.4, 0.6, 0.8),
    4: (0.02, 0.05, 0.1, 0.2),
}
_GAMES: Final = 60


@dataclass(frozen=True, slots=True)
class Difficulty:
    """`grade` runs from 1 (very easy) to 5 (very hard), among deals of the same suit count."""

    win_rate: float
    grade: int
    label: str


def difficulty(position: Position) -> Difficulty:
    """Grade a fully known position by how often varied players win it without peeking."""
    rate = sum(play_out(position, Player("club", seed)).won for seed in range(_GAMES)) / _GAMES
    grade = len(LABELS) - bisect_right(_CUTS[position.suits], rate)
    return Difficulty(rate, grade, LABELS[grade - 1])
