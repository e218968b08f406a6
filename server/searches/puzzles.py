"""What the child can be asked about puzzles."""

from collections.abc import Sequence
from itertools import islice

from spider import Position, puzzles


def fresh(suits: int, seed: int, count: int) -> list[puzzles.Puzzle]:
    return list(islice(puzzles.generate(suits, seed), count))


def missed(start: Position, moves: Sequence[str]) -> list[tuple[int, puzzles.Puzzle]]:
    return puzzles.missed(start, moves)
