"""The coach's routes and records. `spider.coach` gives the same report with no server."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime

from spider.client.answers import Answer
from spider.client.connection import Connection, path_of
from spider.notation import Move


@dataclass(frozen=True)
class Choice(Answer):
    start: int
    end: int
    ending: str
    undone: bool
    best: float
    played: float
    cost: float
    luck: float
    difficulty: float


@dataclass(frozen=True)
class Lesson(Answer):
    move: int
    start: int
    end: int
    best: float
    played: float
    cost: float
    line: list[str]
    kind: str | None
    cards: list[str]
    gain: str | None
    reason: str


@dataclass(frozen=True)
class CoachReport(Answer):
    accuracy: float | None
    cost: float
    luck: float
    chances: list[float | None]
    choices: list[Choice]
    lessons: list[Lesson]
    mistakes: dict[str, int]


@dataclass(frozen=True)
class Coaching(Answer):
    """`status` is `none`, `waiting`, `running`, `done` or `failed`. Only `done` has a `report`."""

    game: str
    status: str
    progress: float
    report: CoachReport | None
    outdated: bool


@dataclass(frozen=True)
class LessonAttempt(Answer):
    """`verdict` is `better`, `same` or `worse`, or `open` while the line is good but not done."""

    verdict: str
    hint: list[str]


@dataclass(frozen=True)
class Stage(Answer):
    time_ms: int
    moves: int
    undone_ms: int


@dataclass(frozen=True)
class Timing(Answer):
    game: str
    player: str
    status: str
    elapsed_ms: int
    stages: list[Stage]


@dataclass(frozen=True)
class Pace(Answer):
    own: Timing
    rival: Timing | None
    rival_rank: int | None


@dataclass(frozen=True)
class AccuracyPoint(Answer):
    game: str
    suits: int
    begun_at: datetime
    accuracy: float
    mistakes: dict[str, int] | None


@dataclass(frozen=True)
class AccuracyTrend(Answer):
    entries: list[AccuracyPoint]


class CoachCalls(Connection):
    def coaching(self, game_id: str) -> Coaching:
        """How far the coach has got with a game. It does not ask for a report."""
        return Coaching.from_json(self.request("GET", path_of("games", game_id, "coach")))

    def coach(self, game_id: str) -> Generator[Coaching, None, None]:
        """Ask for a report on an ended game. Yields its progress, and last its result."""
        state = Coaching.from_json(self._ensure(path_of("games", game_id, "coach")).body)
        yield state
        if state.status in ("done", "failed"):
            return
        with closing(self.events(path_of("ws", "games", game_id, "coach"))) as messages:
            for message in messages:
                yield (state := Coaching.from_json(message.get("coach")))
                if state.status not in ("waiting", "running"):
                    return

    def try_lesson(self, game_id: str, lesson: int, moves: Iterable[Move | str]) -> LessonAttempt:
        """Judge other moves in place of the one that a lesson blames. Lessons count from 1."""
        body = {"lesson": lesson, "moves": [str(move) for move in moves]}
        path = path_of("games", game_id, "coach", "attempts")
        return LessonAttempt.from_json(self.request("POST", path, body))

    def pace(self, game_id: str) -> Pace:
        """Where the time went in an ended game, and in the best other game of its contest."""
        return Pace.from_json(self.request("GET", path_of("games", game_id, "pace")))

    def accuracy(self) -> list[AccuracyPoint]:
        """The player's latest coached games, oldest first."""
        return AccuracyTrend.from_json(self.request("GET", "/me/accuracy")).entries
