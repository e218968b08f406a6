"""Asks the search what a table is worth, in log-odds of winning."""

from typing import Final

from spider.player.planner import Planner
from spider.position import Position

#: The value of a table on which the search finds no way on.
STUCK: Final = -1000.0


class Appraiser(Planner):
    """Its style must hold no trials."""

    @property
    def positions(self) -> int:
        """How many its last search looked at."""
        return int(self._search["node_count"])

    def best(self, position: Position) -> float:
        """The value of the best line from a position's view."""
        if position.won:
            return -STUCK
        if not self.line(position):
            return STUCK
        return self._value(self._search["candidates"][0]["node"])

    def glance(self, ending: Position) -> float:
        """The value of a table as it lies: about to be dealt on, or with a card turning up."""
        self.line(ending)
        return self._value(0)

    def _value(self, node: int) -> float:
        return float(self._search["nodes"][node]["value"])
