"""Who ranks where: on a leaderboard, and in a challenge."""

from collections.abc import Iterable, Iterator
from typing import Final

from server.accounts.models import Player
from server.games import entries
from server.games.models import Contest, Game, Status

#: The fields that wins are ranked by, for each `order`.
ORDERS: Final = {"time": ("clock_ms", "move_count"), "moves": ("move_count", "clock_ms")}

Ranked = tuple[int, Game]


class Leaderboard:
    """The listed wins of one league. Equal results share a rank."""

    def __init__(self, contest: Contest, league: str, order: str = "time") -> None:
        self._contest, self._league, self._fields = contest, league, ORDERS[order]

    def count(self) -> int:
        return entries.count(self._contest, self._league)

    def page(self, limit: int, offset: int = 0) -> list[Ranked]:
        games = entries.page(self._contest, self._league, self._fields, limit, offset)
        first_rank = self._rank(games[0]) if games and offset else 1
        return list(_numbered(((self._key(g), g) for g in games), offset, first_rank))

    def everyone(self) -> Iterator[Ranked]:
        games = entries.stream(self._contest, self._league, self._fields)
        return _numbered((self._key(game), game) for game in games)

    def place_of(self, player: Player) -> Ranked | None:
        # The league is checked here: in the query, it tempts SQLite to walk the whole board.
        game = entries.of_player(self._contest, player)
        return (self._rank(game), game) if game and game.league == self._league else None

    def _key(self, game: Game) -> tuple[int, ...]:
        return tuple(getattr(game, field) for field in self._fields)

    def _rank(self, game: Game) -> int:
        return 1 + entries.count_ahead(self._contest, self._league, self._fields, self._key(game))


def standings(games: Iterable[Game]) -> list[Ranked]:
    """A challenge's games: wins by time then moves; the others by most runs, then fewest cards
    face down. Equal results share a rank."""
    keyed = [(_standing(game), game) for game in games]
    return list(_numbered(sorted(keyed, key=lambda pair: (pair[0], pair[1].id))))


def _standing(game: Game) -> tuple[int, ...]:
    if game.status == Status.WON:
        return 0, game.clock_ms, game.move_count
    return 1, -game.runs, game.face_down


def _numbered(
    keyed: Iterable[tuple[tuple[int, ...], Game]], offset: int = 0, first_rank: int = 1
) -> Iterator[Ranked]:
    rank, last_key = first_rank, None
    for place, (key, game) in enumerate(keyed, offset + 1):
        if last_key not in (None, key):
            rank = place
        last_key = key
        yield rank, game
