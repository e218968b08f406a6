"""The built-in player, hints and difficulty grades. No search here sees a hidden card."""

from spider.player.grading import Difficulty, difficulty
from spider.player.hints import Hint, hint
from spider.player.playing import Player, play_out, warm_up
from spider.player.styles import STRENGTHS

__all__ = [
    "STRENGTHS",
    "Difficulty",
    "Hint",
    "Player",
    "difficulty",
    "hint",
    "play_out",
    "warm_up",
]
