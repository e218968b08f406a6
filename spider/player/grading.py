"""How hard a deal is for someone who cannot see its hidden cards."""

from dataclasses import dataclass
from typing import Final

from spider.grades import LABELS, grade_for
from spider.player.playing import Player, play_out
from spider.player.styles import PANEL
from spider.position import Position

GAMES: Final = 60


@dataclass(frozen=True, slots=True)
class Difficulty:
    """`grade` runs from 1 (very easy) to 5 (very hard), by fifths of `win_rate`."""

    win_rate: float
    grade: int
    label: str


def difficulty(position: Position) -> Difficulty:
    """Grade a fully known position by how often varied players win it without peeking."""
    rate = panel_win_rate(position, range(GAMES))
    grade = grade_for(rate)
    return Difficulty(rate, grade, LABELS[grade - 1])


def panel_win_rate(position: Position, seeds: range) -> float:
    """The share of games won by the panel's styles, taking turns, with one game for each seed."""
    players = (Player(PANEL[seed % len(PANEL)], seed) for seed in seeds)
    return sum(play_out(position, player).won for player in players) / len(seeds)
