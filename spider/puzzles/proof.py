"""What the search has shown about one goal in one position."""

from dataclasses import dataclass

from spider.notation import Shift
from spider.position import Position


@dataclass(frozen=True, slots=True)
class Proof:
    view: Position
    goal: str
    #: One of the shortest lines: that which leaves the tidiest table.
    line: list[Shift]
    #: The first moves. Of those that lead to the same table, only one is listed.
    openings: list[Shift]
    #: The first moves that begin one of the shortest lines.
    keeping: list[Shift]
    #: How many tables lie within par moves.
    searched: int

    @property
    def par(self) -> int:
        return len(self.line)
