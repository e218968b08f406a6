"""A position: where every card lies at one moment of a game."""

from dataclasses import dataclass
from typing import TypedDict

from spider.cards import HIDDEN, NEXT_IN_RUN, RUNS_TO_WIN, Card


class PositionJson(TypedDict):
    suits: int
    columns: list[list[Card]]
    down: list[int]
    stock: list[Card]
    runs: list[str]


@dataclass(frozen=True, slots=True)
class Position:
    """Immutable and hashable. The constructor trusts its input; `read_position` checks it.

    `columns` lists the buried card first, `down` counts each column's face-down cards, `stock` is
    in dealing order and `runs` lists the suits lifted off. A *view* is a position whose face-down
    and stock cards are `HIDDEN`.
    """

    suits: int
    columns: tuple[tuple[Card, ...], ...]
    down: tuple[int, ...]
    stock: tuple[Card, ...]
    runs: tuple[str, ...] = ()

    @property
    def won(self) -> bool:
        return len(self.runs) == RUNS_TO_WIN

    @property
    def face_down(self) -> int:
        """How many cards in the columns are face down."""
        return sum(self.down)

    @property
    def fully_known(self) -> bool:
        """Whether no card is written `HIDDEN`."""
        return HIDDEN not in self.stock and not any(HIDDEN in cards for cards in self.columns)

    def run_length(self, column: int) -> int:
        """How many cards on top of a column can be picked up together."""
        cards, floor = self.columns[column], self.down[column]
        if not cards or cards[-1] == HIDDEN:
            return 0
        start = len(cards) - 1
        while start > floor and NEXT_IN_RUN.get(cards[start - 1]) == cards[start]:
            start -= 1
        return len(cards) - start

    def view(self) -> "Position":
        """What a player sees."""
        columns = tuple(
            (HIDDEN,) * down + cards[down:]
            for cards, down in zip(self.columns, self.down, strict=True)
        )
        return Position(self.suits, columns, self.down, (HIDDEN,) * len(self.stock), self.runs)

    def to_json(self) -> PositionJson:
        return {
            "suits": self.suits,
            "columns": [list(cards) for cards in self.columns],
            "down": list(self.down),
            "stock": list(self.stock),
            "runs": list(self.runs),
        }
