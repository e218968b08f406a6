"""How hard a deal is for someone who cannot see its hidden cards."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Final

from spider.player.playing import Player, play_out
from spider.player.styles import PANEL
from spider.position import Position

LABELS: Final = ("very easy", "easy", "medium", "hard", "very hard")

#: For each suit count, the win rates that divide its deals into fifths, rounded from those
#: that `benchmarks/difficulty.py` prints.
_CUTS: Final = {
    1: (0.74, 0.81, 0.84, 0.88),
    2: (0.26, 0.51, 0.64, 0.71),
    4: (0.04, 0.09, 0.19, 0.32),
}
GAMES: Final = 60


@dataclass(frozen=True, slots=True)
class Difficulty:
    """`grade` runs from 1 (very easy) to 5 (very hard), among deals of the same suit count."""

    win_rate: float
    grade: int
    label: str


def difficulty(position: Position) -> Difficulty:
    """Grade a fully known position by how often varied players win it without peeking."""
    rate = panel_win_rate(position, range(GAMES))
    grade = grade_for(rate, position.suits)
    return Difficulty(rate, grade, LABELS[grade - 1])


def panel_win_rate(position: Position, seeds: range) -> float:
    """The share of games won by the panel's styles, taking turns, with one game for each seed."""
    players = (Player(PANEL[seed % len(PANEL)], seed) for seed in seeds)
    return sum(play_out(position, player).won for player in players) / len(seeds)


def grade_for(win_rate: float, suits: int) -> int:
    return len(LABELS) - bisect_right(_CUTS[suits], win_rate)
