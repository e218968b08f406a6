"""Replays a move list and says what it comes to."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from spider.errors import IllegalMove
from spider.game import Game
from spider.notation import Move
from spider.position import Position


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move was refused. `index` counts from 0."""

    code: str
    message: str
    index: int


@dataclass(frozen=True, slots=True)
class Verdict:
    """With an `error`, the other fields describe the game before the refused move."""

    position: Position
    move_count: int
    score: int
    error: Refusal | None

    @property
    def valid(self) -> bool:
        return self.error is None

    @property
    def won(self) -> bool:
        return self.position.won

    def to_json(self) -> dict[str, object]:
        return {
            "valid": self.valid,
            "won": self.won,
            "move_count": self.move_count,
            "score": self.score,
            "position": self.position.to_json(),
            "error": asdict(self.error) if self.error else None,
        }


def verify(start: Position, moves: Iterable[Move | str]) -> Verdict:
    """Play `moves` from `start`, stopping at the first that is refused."""
    game, refusal = Game(start), None
    try:
        game.play_all(moves)
    except IllegalMove as error:
        refusal = Refusal(error.code, error.message, game.move_count)
    return Verdict(game.position, game.move_count, game.score, refusal)
