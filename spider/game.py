"""A game: a position with its past, so that moves can be undone and counted."""

from collections.abc import Iterable

from spider import rules
from spider.finish import can_finish
from spider.notation import DEAL, UNDO, Move, parse_move
from spider.position import Position


class Game:
    """A game played on from any position.

    >>> import spider
    >>> game = spider.Game(spider.deal(suits=2, seed=1))
    >>> game.play_all(["D", "U"])
    >>> game.move_count, game.score, game.position == game.start
    (2, 498, True)
    """

    def __init__(self, start: Position) -> None:
        self.start = start
        self.position = start
        #: Every move, deal and undo so far, each with its count written out.
        self.moves: list[Move] = []
        #: The steps that an undo can take back, the latest last.
        self.steps: list[rules.Step] = []
        #: Whether a deal from the stock has been taken back.
        self.looked_ahead = False

    def play(self, move: Move | str) -> rules.Step:
        """Make a move, deal or undo. A refused one raises `IllegalMove` and changes nothing."""
        move = parse_move(move)
        if move is UNDO and self.steps and not self.won:
            undone, step = self.steps.pop(), rules.Step(UNDO)
            self.position = rules.take_back(self.position, undone)
            self.looked_ahead |= undone.move is DEAL
        else:
            self.position, step = rules.play(self.position, move)
            self.steps.append(step)
        self.moves.append(step.move)
        return step

    def play_all(self, moves: Iterable[Move | str]) -> None:
        """Play moves in order. Those before a refused one stay played."""
        for move in moves:
            self.play(move)

    def legal_moves(self) -> list[Move]:
        """Every move and deal that can be played now; undo is not listed."""
        return rules.legal_moves(self.position)

    def view(self) -> Position:
        return self.position.view()

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def move_count(self) -> int:
        return len(self.moves)

    @property
    def undo_count(self) -> int:
        return (len(self.moves) - len(self.steps)) // 2

    @property
    def score(self) -> int:
        return rules.score(self.position, self.move_count)

    @property
    def can_finish(self) -> bool:
        return can_finish(self.position)
