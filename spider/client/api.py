"""The API's routes, a method each. The larger features have modules of their own."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from datetime import date
from typing import Literal, TypeAlias, TypeVar
from urllib.parse import urlencode

from spider.client import records
from spider.client.analysis import AnalysisCalls
from spider.client.challenges import ChallengeCalls
from spider.client.clubs import ClubCalls
from spider.client.coaching import CoachCalls
from spider.client.connection import given, path_of
from spider.client.puzzles import PuzzleCalls
from spider.client.records import Game, Leaderboard
from spider.client.tournaments import TournamentCalls
from spider.notation import Move
from spider.position import Position

Day: TypeAlias = date | str
League: TypeAlias = Literal["people", "bots"]
Order: TypeAlias = Literal["time", "moves"]
Page = TypeVar("Page", Leaderboard, records.Standings)


class Client(AnalysisCalls, ChallengeCalls, ClubCalls, CoachCalls, PuzzleCalls, TournamentCalls):
    """A connection to one server, as one player or as a visitor.

    `timeout` bounds each wait on the network. `patience` is how many seconds a call may spend on
    trying again: after 429, and after 503 or a lost connection if that is safe. Calls raise
    `ClientError`.
    """

    # Accounts. After signing up or in, the client is that player.

    def register(
        self, username: str, password: str, *, bot: bool = False, invite: str | None = None
    ) -> records.Login:
        body = given(username=username, password=password, bot=bot, invite=invite)
        return self._become("/accounts", body)

    def log_in(self, username: str, password: str) -> records.Login:
        return self._become("/tokens", {"username": username, "password": password})

    def become_guest(self) -> records.Login:
        return self._become("/guests", {})

    def me(self) -> records.Player:
        return records.Player.from_json(self.request("GET", "/me"))

    # People

    def profile(self, username: str) -> records.Profile:
        return records.Profile.from_json(self.request("GET", path_of("players", username)))

    def find_players(self, beginning: str) -> Iterator[records.Player]:
        """The registered players whose names begin so, in any letter case."""
        for page in self._pages(records.PlayerPage, "/players", urlencode({"q": beginning})):
            yield from page.entries

    # Deals

    def deal(self, suits: int, number: int) -> Position:
        path = path_of("deals", suits, number)
        return records.OpenDeal.from_json(self.request("GET", path)).position

    def verify(self, start: Position, moves: Iterable[Move | str]) -> records.Verdict:
        body = {"position": start.to_json(), "moves": list(map(str, moves))}
        return records.Verdict.from_json(self._ensure("/verify", body).body)

    # Games

    def new_game(self, suits: int, number: int | None = None, *, winnable: bool = False) -> Game:
        body = given(suits=suits, number=number, winnable=winnable)
        return Game.from_json(self.request("POST", "/games", body))

    def game(self, id: str) -> Game:
        return Game.from_json(self.request("GET", path_of("games", id)))

    def move(self, game: Game, moves: Iterable[Move | str]) -> Game:
        """Play moves that follow on from `game`. The server stores all of them or none."""
        body = {"after": game.move_count, "moves": list(map(str, moves))}
        return Game.from_json(self._ensure(path_of("games", game.id, "moves"), body).body)

    def resign(self, id: str) -> Game:
        return Game.from_json(self._ensure(path_of("games", id, "resign")).body)

    def pause(self, id: str) -> Game:
        return Game.from_json(self._ensure(path_of("games", id, "pause")).body)

    def finish(self, id: str) -> Game:
        return Game.from_json(self.request("POST", path_of("games", id, "finish")))

    def hint(self, id: str) -> records.Hint:
        return records.Hint.from_json(self.request("GET", path_of("games", id, "hint")))

    def replay(self, id: str) -> records.Replay:
        return records.Replay.from_json(self.request("GET", path_of("games", id, "replay")))

    # Dailies

    def daily(self, suits: int, day: Day = "today") -> records.Daily:
        return records.Daily.from_json(self.request("GET", path_of("daily", day, suits)))

    def play_daily(self, suits: int, day: Day = "today") -> Game:
        """The player's one game of that daily. The first call starts its clock."""
        return Game.from_json(self._ensure(path_of("daily", day, suits, "play")).body)

    def leaderboard(
        self,
        suits: int,
        day: Day = "today",
        *,
        league: League = "people",
        order: Order = "time",
        limit: int = 50,
    ) -> Iterator[Leaderboard]:
        """Its pages, best first, each fetched when it is asked for. There is always one."""
        path = path_of("daily", day, suits, "leaderboard")
        return self._board(Leaderboard, path, league, order, limit)

    def standings(
        self,
        suits: int,
        day: Day = "today",
        *,
        league: League = "people",
        order: Order = "time",
        limit: int = 50,
    ) -> Iterator[records.Standings]:
        """As `leaderboard`, over every ended attempt in which a move was made."""
        path = path_of("daily", day, suits, "standings")
        return self._board(records.Standings, path, league, order, limit)

    def daily_signs(self, suits: int, day: Day) -> Iterator[records.FindingPage]:
        """The results of a closed daily that were held, and why."""
        return self._pages(records.FindingPage, path_of("daily", day, suits, "signs"), "")

    # Event streams. Each opens with the current state and reconnects by itself.

    def watch_game(self, id: str) -> Generator[Game, None, None]:
        for message in self._events_of("game", path_of("ws", "games", id)):
            yield Game.from_json(message.get("game"))

    def watch_leaderboard(
        self, suits: int, day: Day = "today", *, league: League = "people"
    ) -> Generator[Leaderboard, None, None]:
        # Asking for the date first keeps a reconnection after midnight on the same board.
        path = path_of("ws", "daily", self.daily(suits, day).date, suits)
        for message in self._events_of("leaderboard", f"{path}?league={league}"):
            yield Leaderboard.from_json(message)

    def _board(
        self, kind: type[Page], path: str, league: League, order: Order, limit: int
    ) -> Iterator[Page]:
        return self._pages(
            kind, path, urlencode({"league": league, "order": order, "limit": limit})
        )

    def _become(self, path: str, body: Mapping[str, object]) -> records.Login:
        login = records.Login.from_json(self.request("POST", path, body))
        self._transport.token = login.token
        return login
