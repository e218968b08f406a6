"""The positions of a played game as a graph, along which proofs about them spread."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from typing import Literal, TypeAlias

from spider.errors import IllegalMove
from spider.game import Game
from spider.notation import UNDO, Move, Shift
from spider.position import Position
from spider.rules import Step, play
from spider.solver.solution import Line

Outlook: TypeAlias = Literal["winnable", "lost", "unknown"]


class History:
    """Each distinct position is a numbered *spot*. Raises `IllegalMove` if the game has one.

    An undo is no way to win, so it links nothing; it only returns to an earlier spot.
    """

    def __init__(self, start: Position, moves: Iterable[Move | str]) -> None:
        self.positions: list[Position] = []
        self.outlooks: list[Outlook] = []
        self._spots: dict[Position, int] = {}
        self._exits: list[dict[int, Move]] = []
        self._entries: list[list[int]] = []
        #: For a winnable spot: moves to play, and the spot that they lead to unless they win.
        self._ways: dict[int, tuple[Line, int | None]] = {}
        #: The spot after each number of moves.
        self.visits = [self._spot(start)]
        game = Game(start)
        for move in moves:
            step = game.play(move)
            self.visits.append(self._spot(game.position))
            if step.move is not UNDO:
                self._link_both_ways(self.visits[-2], self.visits[-1], step)

    def unknown(self) -> list[int]:
        return [spot for spot, outlook in enumerate(self.outlooks) if outlook == "unknown"]

    def mark_winnable(self, spot: int, line: Line) -> None:
        """Note a win. Whatever leads to this spot is winnable too."""
        self._ways[spot] = line, None
        self.outlooks[spot] = "winnable"
        for earlier, later in self._walk(spot, self._entries.__getitem__, ()):
            self._ways[earlier] = (self._exits[earlier][later],), later
            self.outlooks[earlier] = "winnable"

    def mark_lost(self, spot: int) -> None:
        """Note a proof. Whatever this spot leads to is lost too."""
        for later in self.onward(spot, ()):
            self.outlooks[later] = "lost"

    def onward(self, spot: int, skipped: Container[int]) -> list[int]:
        """A spot, and the unknown ones that it leads to without passing a skipped one."""
        return [spot, *(found for found, _ in self._walk(spot, self._exits.__getitem__, skipped))]

    def backward(self, spot: int, skipped: Container[int]) -> list[int]:
        """A spot, and the unknown ones that lead to it without passing a skipped one."""
        return [spot, *(found for found, _ in self._walk(spot, self._entries.__getitem__, skipped))]

    def winning_line(self, spot: int) -> Line:
        line: list[Move] = []
        following: int | None = spot
        while following is not None:
            moves, following = self._ways[following]
            line += moves
        return tuple(line)

    def _walk(
        self, start: int, neighbours: Callable[[int], Iterable[int]], skipped: Container[int]
    ) -> Iterator[tuple[int, int]]:
        """Unknown spots, nearest first, each with the neighbour from which it was reached."""
        queue, met = [start], {start}
        for spot in queue:
            for found in neighbours(spot):
                if found not in met and found not in skipped and self.outlooks[found] == "unknown":
                    met.add(found)
                    queue.append(found)
                    yield found, spot

    def _spot(self, position: Position) -> int:
        spot = self._spots.setdefault(position, len(self.positions))
        if spot == len(self.positions):
            self.positions.append(position)
            self.outlooks.append("unknown")
            self._exits.append({})
            self._entries.append([])
        return spot

    def _link_both_ways(self, before: int, after: int, step: Step) -> None:
        """Link two spots by a step, and by the move back too if the rules allow it."""
        self._link(before, after, step.move)
        if isinstance(step.move, Shift):
            back = Shift(step.move.target, step.move.source, step.move.count)
            with suppress(IllegalMove):
                if play(self.positions[after], back)[0] == self.positions[before]:
                    self._link(after, before, back)

    def _link(self, before: int, after: int, move: Move) -> None:
        if after not in self._exits[before]:
            self._exits[before][after] = move
            self._entries[after].append(before)
