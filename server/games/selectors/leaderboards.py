"""Reads a leaderboard: the wins that `services.boards` has listed, from an index of their own."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from server.accounts.models import Player
from server.core.statements import Table, fetch
from server.games.models import Band, Board, Contest, Game
from server.games.models.boards import band_start
from server.games.selectors.standings import numbered

#: The fields that wins are ranked by, for each `order`. `demoted` goes before both.
ORDERS: Final = {"time": ("clock_ms", "move_count"), "moves": ("move_count", "clock_ms")}

_STREAMED_AT_ONCE = 1_000

_GAME, _PLAYER, _BOARD, _BAND = Table(Game), Table(Player), Table(Board), Table(Band)


class Win(NamedTuple):
    """A line of a leaderboard. Making a game and a player of each would cost a third of a page."""

    id: str
    player_id: str
    league: str | None
    clock_ms: int
    move_count: int
    undo_count: int
    #: SQLite gives these two as 0 or 1.
    looked_ahead: int
    demoted: int
    username: str


Ranked = tuple[int, Win]

_OF_CONTEST = f"""
    SELECT {_GAME.name}.{", ".join(Win._fields)} FROM {_GAME.name}
    JOIN {_PLAYER.name} ON {_PLAYER.name}.id = player_id
    WHERE contest_id = %s
"""
_ON_BOARD = "contest_id = %s AND league = %s"
_COUNT = f"SELECT COUNT(*) FROM {_GAME.name} WHERE {_ON_BOARD}"
_IN_BANDS_BEFORE = f"""
    SELECT COALESCE(SUM({_BAND.name}.wins), 0) FROM {_BAND.name}
    JOIN {_BOARD.name} ON {_BOARD.name}.id = board_id
    WHERE {_ON_BOARD} AND field = %s AND (demoted, start) < (%s, %s)
"""


class Leaderboard:
    """The listed wins of one league. Equal results share a rank."""

    def __init__(self, contest: Contest, league: str, order: str = "time") -> None:
        self._board, self._fields = (contest.id, league), ORDERS[order]
        self._order = f"demoted, {', '.join(self._fields)}, {_GAME.name}.id"

    def count(self) -> int:
        wins: int = fetch(f"SELECT wins FROM {_BOARD.name} WHERE {_ON_BOARD}", *self._board)[0][0]
        return wins

    def page(self, limit: int, offset: int = 0) -> list[Ranked]:
        sql = f"{_OF_CONTEST} AND league = %s ORDER BY {self._order} LIMIT %s OFFSET %s"
        wins = _wins(sql, *self._board, limit, offset)
        first_rank = self._rank(wins[0]) if wins and offset else 1
        return list(numbered(((self._key(win), win) for win in wins), offset, first_rank))

    def everyone(self) -> Iterator[Ranked]:
        """Read a batch at a time, with no cursor open in between."""
        return numbered((self._key(win), win) for win in self._stream())

    def place_of(self, player: Player) -> Ranked | None:
        # The league is checked here: in the query, it tempts SQLite to walk the whole board.
        contest_id, league = self._board
        wins = _wins(f"{_OF_CONTEST} AND player_id = %s", contest_id, player.id)
        return (self._rank(wins[0]), wins[0]) if wins and wins[0].league == league else None

    def _stream(self) -> Iterator[Win]:
        later = f"({self._order}) > (%s, %s, %s, %s)"
        sql = f"{_OF_CONTEST} AND league = %s AND {later} ORDER BY {self._order} LIMIT %s"
        last: tuple[object, ...] = (False, -1, -1, "")
        while wins := _wins(sql, *self._board, *last, _STREAMED_AT_ONCE):
            yield from wins
            last = (*self._key(wins[-1]), wins[-1].id)

    def _key(self, win: Win) -> tuple[int, ...]:
        return bool(win.demoted), *(getattr(win, field) for field in self._fields)

    def _rank(self, win: Win) -> int:
        """The earlier bands, then its own band, then its ties: each is a range of an index."""
        (first, second), (demoted, by_first, by_second) = self._fields, self._key(win)
        start = band_start(first, by_first)
        ahead: int = fetch(
            f"""SELECT ({_IN_BANDS_BEFORE})
            + ({_COUNT} AND demoted = %s AND {first} >= %s AND {first} < %s)
            + ({_COUNT} AND demoted = %s AND {first} = %s AND {second} < %s)""",
            *(*self._board, first, demoted, start),
            *(*self._board, demoted, start, by_first),
            *(*self._board, demoted, by_first, by_second),
        )[0][0]
        return 1 + ahead


def _wins(sql: str, *parameters: object) -> list[Win]:
    return list(map(Win._make, fetch(sql, *parameters)))
