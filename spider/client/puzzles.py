"""The routes and records of puzzles."""

import datetime
import time
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from spider.client.answers import Answer
from spider.client.connection import Connection, given, path_of
from spider.client.records import PuzzleRecord
from spider.notation import Move
from spider.position import Position

_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class PuzzleResult(Answer):
    unaided: bool
    move_count: int | None


@dataclass(frozen=True)
class Puzzle(Answer):
    """`goal` is `turn`, `empty` or `run`. `mine` is None until the caller has tried it."""

    id: str
    position: Position
    goal: str
    par: int
    themes: list[str]
    rating: int | None
    date: datetime.date | None
    game: str | None
    move: int | None
    mine: PuzzleResult | None


@dataclass(frozen=True)
class PuzzleAttempt(Answer):
    """`rating` is the caller's. `change` is None if this attempt was not rated."""

    solved: bool
    move_count: int
    par: int
    line: list[str]
    rating: int
    change: int | None
    mine: PuzzleResult


@dataclass(frozen=True)
class GamePuzzles(Answer):
    """`status` is `none`, `waiting`, `done` or `failed`."""

    game: str
    status: str
    puzzles: list[Puzzle]


class PuzzleCalls(Connection):
    def next_puzzle(self, suits: int | None = None, theme: str | None = None) -> Puzzle:
        """An untried one near the player's rating. It stays the same until they try it."""
        query = urlencode(given(suits=suits, theme=theme))
        return Puzzle.from_json(self.request("GET", f"/puzzles/next?{query}"))

    def puzzle(self, puzzle_id: str) -> Puzzle:
        return Puzzle.from_json(self.request("GET", path_of("puzzles", puzzle_id)))

    def daily_puzzle(self, day: datetime.date | str = "today") -> Puzzle:
        return Puzzle.from_json(self.request("GET", path_of("puzzles", "daily", day)))

    def try_puzzle(self, puzzle_id: str, moves: Iterable[Move | str] = ()) -> PuzzleAttempt:
        """With no moves it gives up. Only a first attempt is rated."""
        body = {"moves": [str(move) for move in moves]}
        reply = self._ensure(path_of("puzzles", puzzle_id, "attempts"), body)
        return PuzzleAttempt.from_json(reply.body)

    def puzzle_record(self) -> PuzzleRecord:
        return PuzzleRecord.from_json(self.request("GET", "/me/puzzles"))

    def game_puzzles(self, game_id: str) -> GamePuzzles:
        """Where the player of an ended game missed a goal. It waits for the search."""
        path = path_of("games", game_id, "puzzles")
        found = GamePuzzles.from_json(self._ensure(path).body)
        while found.status == "waiting":
            time.sleep(_POLL_SECONDS)
            found = GamePuzzles.from_json(self.request("GET", path))
        return found
