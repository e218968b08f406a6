"""Reads many attempts for a table of results, without making a game and a player of each."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from server.accounts.selectors import public_name
from server.games.models import Game, Status
from server.games.models.eligibility import Use, counting_for
from server.games.selectors.standings import Merit, merit_of, numbered


class AttemptRow(NamedTuple):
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
    looked_ahead: bool
    demoted: bool
    ranked: bool
    held: bool
    #: Whether it counts for `Use.STANDINGS`, and for `Use.POINTS`.
    stands: bool
    scores: bool

    @property
    def merit(self) -> Merit:
        return merit_of(self)


_COLUMNS = ["player__bot" if name == "bot" else name for name in AttemptRow._fields]


def rows_of(games: QuerySet[Game]) -> list[AttemptRow]:
    judged = games.annotate(
        username=public_name(), stands=counting_for(Use.STANDINGS), scores=counting_for(Use.POINTS)
    )
    return list(map(AttemptRow._make, judged.values_list(*_COLUMNS)))


def rank_rows(rows: Iterable[AttemptRow], order: str = "time") -> list[tuple[int, AttemptRow]]:
    """Best first. With `order` "moves", wins rank by moves before time."""

    def key(row: AttemptRow) -> Merit:
        group, first, second = row.merit
        by_moves = order == "moves" and row.status == Status.WON
        return (group, second, first) if by_moves else (group, first, second)

    return list(numbered(sorted((key(row), row) for row in rows)))
