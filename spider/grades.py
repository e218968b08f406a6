"""What a deal's win rate is called. The words mean the same at every suit count."""

from bisect import bisect_right
from typing import Final

from spider.words import say

LABELS: Final = (say("very easy"), say("easy"), say("medium"), say("hard"), say("very hard"))
_CUTS: Final = (0.2, 0.4, 0.6, 0.8)


def grade_for(win_rate: float) -> int:
    """From 1, for a deal that is won four times in five or more, to 5, for under one in five."""
    return len(LABELS) - bisect_right(_CUTS, win_rate)
