"""The routes and records of the analysis board."""

import time
from dataclasses import dataclass
from typing import Final

from spider.client.answers import Answer
from spider.client.connection import Connection, given
from spider.client.records import Game, Hint
from spider.position import Position

_POLL_SECONDS: Final = 0.25


@dataclass(frozen=True)
class Analysis(Answer):
    """`verdict` is `winnable`, `lost` or `unknown`. It and `line` are None if a card is unknown."""

    status: str
    hint: Hint | None
    chance: float | None
    verdict: str | None
    line: list[str] | None


@dataclass(frozen=True)
class Question(Answer):
    """Read the text again with one of `answers` as the argument that `field` names."""

    field: str
    answers: list[str]


@dataclass(frozen=True)
class Reading(Answer):
    """A position with its plain text, or else a question."""

    position: Position | None
    text: str | None
    question: Question | None


class AnalysisCalls(Connection):
    def analyse(self, position: Position, *, seconds: float = 120) -> Analysis:
        """Waits for the answer. After `seconds` it gives what there is, whose `status` says so."""
        stop_at = time.monotonic() + seconds
        while True:
            reply = self._ensure("/analysis", {"position": position.to_json()})
            analysis = Analysis.from_json(reply.body)
            if analysis.status == "done" or time.monotonic() >= stop_at:
                return analysis
            time.sleep(_POLL_SECONDS)

    def read_position(
        self,
        text: str,
        *,
        suits: int | None = None,
        lines: str | None = None,
        stock_order: str | None = None,
        face_down: str | None = None,
    ) -> Reading:
        body = given(
            text=text, suits=suits, lines=lines, stock_order=stock_order, face_down=face_down
        )
        return Reading.from_json(self._ensure("/analysis/readings", body).body)

    def play_position(self, position: Position) -> Game:
        """A practice game that begins there. Every card must be known, and it sets no record."""
        return Game.from_json(self.request("POST", "/games", {"position": position.to_json()}))
