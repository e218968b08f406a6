"""A puzzle, as it is kept and shown."""

import hashlib
import json
from dataclasses import dataclass
from typing import Final, TypedDict

from spider.position import Position, PositionJson

_ID_DIGITS: Final = 16


class PuzzleJson(TypedDict):
    id: str
    position: PositionJson
    goal: str
    par: int
    themes: list[str]
    line: list[str]
    difficulty: float


@dataclass(frozen=True)
class Puzzle:
    """`position` is a view, `line` is one of the shortest, and `difficulty` runs from 0 to 1."""

    position: Position
    goal: str
    par: int
    themes: tuple[str, ...]
    line: tuple[str, ...]
    difficulty: float

    @property
    def id(self) -> str:
        """Sixteen hex digits that follow from the position and the goal. Links depend on them."""
        view = self.position
        named = [self.goal, view.suits, view.columns, len(view.stock), sorted(view.runs)]
        return hashlib.sha256(json.dumps(named).encode()).hexdigest()[:_ID_DIGITS]

    def to_json(self) -> PuzzleJson:
        """All of it, with the answer."""
        return {
            "id": self.id,
            "position": self.position.to_json(),
            "goal": self.goal,
            "par": self.par,
            "themes": list(self.themes),
            "line": list(self.line),
            "difficulty": self.difficulty,
        }
