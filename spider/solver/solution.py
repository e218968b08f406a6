"""What the solver answers."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from spider.notation import Move

Status: TypeAlias = Literal["solved", "unsolvable", "unknown"]
Line: TypeAlias = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Solution:
    """`moves` is a winning line that the engine has replayed, or empty if there is none.

    `unsolvable` is proven; `unknown` means only that time ran out. `seconds` is the CPU time that
    the solving thread spent on this position, compiling aside.
    """

    status: Status
    moves: Line
    seconds: float

    @property
    def solved(self) -> bool:
        return self.status == "solved"

    def to_json(self) -> dict[str, object]:
        moves = [str(move) for move in self.moves]
        return {"status": self.status, "moves": moves, "seconds": round(self.seconds, 6)}
