"""Reads many attempts for a table of results, without making a game and a player of each."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from server.games.models import Game
from server.games.models.eligibility import Use, counting_for
from server.games.selectors.standings import Merit, merit, numbered


class Line(NamedTuple):
    id: str
    contest_id: int
    player_id: str
    username: str
    bot: bool
    status: str
    clock_ms: int
    running_since: datetime | None
    move_count: int
    undo_count: int
    runs: int
    face_down: int
    held: bool
    #: Whether it counts for `Use.STANDINGS`, and for `Use.POINTS`.
    stands: bool
    scores: bool

    @property
    def merit(self) -> Merit:
        return merit(self.status, self.clock_ms, self.move_count, self.runs, self.face_down)


_COLUMNS = [f"player__{name}" if name in ("username", "bot") else name for name in Line._fields]


def lines_of(games: QuerySet[Game]) -> list[Line]:
    judged = games.annotate(stands=counting_for(Use.STANDINGS), scores=counting_for(Use.POINTS))
    return list(map(Line._make, judged.values_list(*_COLUMNS)))


def rank_lines(lines: Iterable[Line], order: str = "time") -> list[tuple[int, Line]]:
    """Best first. With `order` "moves", wins rank by moves before time."""

    def key(line: Line) -> Merit:
        lost, first, second = line.merit
        return (lost, first, second) if lost or order == "time" else (lost, second, first)

    return list(numbered(sorted((key(line), line) for line in lines)))
