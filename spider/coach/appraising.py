"""Asks the built-in player's search what a table is worth. Nothing else here knows its insides."""

from typing import Final

from spider.player.planner import Planner
from spider.player.styles import Style
from spider.position import Position

#: The log-odds of a table on which the search finds no way on.
STUCK: Final = -1000.0


class Appraiser(Planner):
    """A search that holds no trials. Values are in log-odds."""

    def __init__(self, nodes: int, patience: int) -> None:
        super().__init__(Style(nodes=nodes, patience=patience, guided=True))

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
