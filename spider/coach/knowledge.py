"""Reads a game as its player saw it. This is the only part of the coach that is given every card.

All that it hands on are *known positions*. In those, a card that has never been shown is `HIDDEN`,
and a card that was shown and then covered again by an undo is written out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from spider.cards import HIDDEN
from spider.errors import BadInput
from spider.game import Game
from spider.notation import UNDO, Move
from spider.position import Position

MOST_DETOURS: Final = 40


@dataclass(frozen=True, slots=True)
class Spell:
    """A part of a game in which no card is turned up, dealt or covered again by an undo."""

    #: It covers the positions after `first` to `last` moves.
    first: int
    last: int
    #: The known position after the latest turned card or deal that had not been undone.
    base: Position
    #: The moves that lead from `base` to the spell's last position, without the undone ones.
    line: tuple[Move, ...]
    #: For `base`, and the position after each of those moves: the latest move count that had it.
    visits: tuple[int, ...]
    #: The last position, as it was known.
    table: Position
    #: The move that ended it by turning a card, dealing or winning. None for an undo or a stop.
    ending: Move | None
    #: Whether that move was taken back later.
    undone: bool

    @property
    def moves(self) -> tuple[Move, ...]:
        """Its `line`, and its `ending` if it has one."""
        return (*self.line, self.ending) if self.ending else self.line


def read_spells(start: Position, moves: Sequence[Move]) -> Iterator[Spell]:
    """The spells in order. Raises `IllegalMove`, or `BadInput` if `start` has a hidden card.

    A *detour* is a spell that neither follows nor ends in a move that was kept, and is not the
    last. Undo allows any number of them, so those after the first `MOST_DETOURS` are left out.
    """
    if not start.fully_known:
        raise BadInput("the coach replays the game, so it needs every card, but some are ??")
    game, memory, kept = Game(start), _Memory(start), _kept_moves(moves)
    # The positions that undo can go back through, and the depths at which a card came into sight.
    path, visits, bases = [start], [0], [0]
    line: list[Move] = []
    first = detours = 0

    def spell(last: int, ending: Move | None) -> Spell:
        base, table = memory.known(path[bases[-1]]), memory.known(path[-1])
        undone = ending is not None and last not in kept
        visited = tuple(visits[bases[-1] :])
        return Spell(first, last, base, tuple(line[bases[-1] :]), visited, table, ending, undone)

    for index, move in enumerate(moves):
        step = game.play(move)
        goes_back = step.move is UNDO and bases[-1] == len(line)
        goes_on = step.reveals or game.won
        if goes_back or goes_on:
            needed = index in kept or first == 0 or first - 1 in kept
            detours += not needed
            if needed or detours <= MOST_DETOURS:
                yield spell(index, step.move if goes_on else None)
            first = index + 1
        if step.move is UNDO:
            del line[-1], path[-1], visits[-1]
            visits[-1] = index + 1
        else:
            line.append(step.move)
            path.append(game.position)
            visits.append(index + 1)
        if goes_back:
            bases.pop()
        elif goes_on:
            bases.append(len(line))
            memory.see(game.position)
    yield spell(len(moves), None)


def _kept_moves(moves: Sequence[Move]) -> set[int]:
    """The places, from 0, of the moves and deals that were never undone."""
    kept: list[int] = []
    for index, move in enumerate(moves):
        if move is UNDO:
            del kept[-1:]
        else:
            kept.append(index)
    return set(kept)


class _Memory:
    """How far into each column, and into the stock, the player has ever seen."""

    def __init__(self, start: Position) -> None:
        self._unseen_down, self._unseen_stock = start.down, len(start.stock)

    def see(self, position: Position) -> None:
        self._unseen_down = tuple(map(min, self._unseen_down, position.down))
        self._unseen_stock = min(self._unseen_stock, len(position.stock))

    def known(self, position: Position) -> Position:
        columns = tuple(
            (HIDDEN,) * unseen + cards[unseen:]
            for cards, unseen in zip(position.columns, self._unseen_down, strict=True)
        )
        seen = len(position.stock) - self._unseen_stock
        stock = position.stock[:seen] + (HIDDEN,) * self._unseen_stock
        return replace(position, columns=columns, stock=stock)
