"""Puzzles: positions from real play, each with one goal and a proven par.

Importing this does not load the compiler. The functions that search load it when they are called.
"""

from spider.puzzles.goals import GOALS, RefusedLine, judge
from spider.puzzles.mining import generate, warm_up
from spider.puzzles.misses import missed
from spider.puzzles.puzzle import Puzzle
from spider.puzzles.themes import THEMES

__all__ = ["GOALS", "THEMES", "Puzzle", "RefusedLine", "generate", "judge", "missed", "warm_up"]
