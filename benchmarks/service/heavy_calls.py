"""The costly calls that `bystander` repeats, each with the data that makes it costly.

Import it after Django is set up.
"""

import json
import secrets
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from django.conf import settings
from django.test import Client
from django.utils import timezone
from websockets.sync.client import connect

from benchmarks.service import population
from benchmarks.service.filler import NUMBER, SUITS, filler
from benchmarks.service.servers import socket_url
from benchmarks.service.wire import Wire
from server.accounts.models import Player
from server.daily.selectors import daily_of
from server.games.models import Game
from server.games.services.starting import start_practice

LONGEST = 10_000
PASSWORD = "ten-columns-five-deals"


class HeavyCall(NamedTuple):
    #: Makes the call, and returns its status.
    make: Callable[[Wire], int]
    headers: dict[str, str]


def _call(method: str, path: str, body: object = None, player: Player | None = None) -> HeavyCall:
    raw = None if body is None else json.dumps(body).encode()
    return _as(player, lambda wire: wire.call(method, path, raw))


def _as(player: Player | None, make: Callable[[Wire], int]) -> HeavyCall:
    """With a new token, and so with a player's rate limits; a visitor has their address's."""
    return HeavyCall(make, population.credentials(player) if player else {})


def _new_player() -> Player:
    return population.players(1)[0]


@cache
def _game_of(moves: int) -> Game:
    return population.long_game(_new_player(), moves)


def _with_long_game(method: str, path: str, **body: object) -> HeavyCall:
    player = _new_player()
    [game] = population.copies(_game_of(LONGEST), [player])
    named = body | {"game": game.id} if body else None
    return _call(method, path.format(id=game.id), named, player)


def _new_veteran() -> Player:
    player = _new_player()
    population.copies(_game_of(100), [player] * 10_000)
    return player


_veteran = cache(_new_veteran)


@cache
def _long_challenge() -> tuple[str, str]:
    """Fifty games of 10,000 moves. Gives its path and a player's name."""
    players = population.players(50)
    games = population.copies(_game_of(LONGEST), players)
    Game.objects.filter(player__in=players).update(runs=1)  # or splits would pass them over
    return f"challenges/{population.full_challenge(games).id}", players[0].username


@cache
def _socialite() -> Player:
    """They have played 200 challenges of fifty."""
    players = population.players(50)
    games = population.copies(_game_of(100), players)
    for _ in range(200):
        population.full_challenge(games)
    return players[0]


@cache
def _large_board() -> str:
    population.fill_board(daily_of(timezone.localdate(), 1).contest, 100_000)
    return "daily/today/1/leaderboard"


def _archive() -> HeavyCall:
    player = _new_player()
    for days_ago in range(1, 2_001):
        population.past_daily(days_ago, SUITS, player)
    return _call("GET", "daily?limit=200", player=player)


def _sign_up(wire: Wire) -> int:
    return wire.call("POST", "accounts", {"username": secrets.token_hex(8), "password": PASSWORD})


def _log_in() -> HeavyCall:
    player = _new_player()
    player.set_password(PASSWORD)
    player.save()
    return _call("POST", "tokens", {"username": player.username, "password": PASSWORD})


def _long_lists(wire: Wire, *, over_socket: bool) -> int:
    if (status := wire.call("POST", "games", {"suits": SUITS, "number": NUMBER})) != 201:
        return status
    path, moves = f"games/{wire.answer['id']}", filler(1000)
    lists = [{"after": after, "moves": moves} for after in (0, 1000, 1000)]  # the last is a retry
    if not over_socket:
        return max(wire.call("POST", f"{path}/moves", each) for each in lists)
    address = socket_url(wire.url, f"/ws/{path}")
    with connect(address, additional_headers=wire.headers, proxy=None, open_timeout=60) as socket:
        answers = [socket.recv()]
        for each in lists:
            socket.send(json.dumps(each))
            answers.append(socket.recv())
    return 429 if any("error" in json.loads(answer) for answer in answers) else 200


def _hint() -> HeavyCall:
    game = start_practice(player := _new_player(), _game_of(100).deal)
    return _call("GET", f"games/{game.id}/hint", player=player)


def _resign_after_a_move(wire: Wire) -> int:
    if (status := wire.call("POST", "games", {"suits": 4})) != 201:
        return status
    path = f"games/{wire.answer['id']}"
    wire.call("POST", f"{path}/moves", {"after": 0, "moves": ["D"]})
    return wire.call("POST", f"{path}/resign")


def _race_the_computer(wire: Wire) -> int:
    terms = {"suits": 4, "number": NUMBER, "computer": "expert", "time_limit": 20}
    if (status := wire.call("POST", "challenges", terms)) != 201:
        return status
    return wire.call("POST", f"challenges/{wire.answer['id']}/play")


def _delete_veteran() -> HeavyCall:
    player = _new_veteran()
    Player.objects.filter(id=player.id).update(guest=True)
    return _call("DELETE", "me", player=player)


def _admin(query: str) -> HeavyCall:
    _many_games()
    operator, browser = Player.objects.create_superuser(secrets.token_hex(8)), Client()
    browser.force_login(operator)
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}
    return HeavyCall(lambda wire: wire.call("GET", f"/admin/games/game/{query}"), cookie)


@cache
def _many_games() -> None:
    """Two million."""
    games = population.copies(_game_of(100), population.players(1_000) * 20, with_moves=False)
    population.multiply(games, 100)


@cache
def _large_standings() -> str:
    daily = population.past_daily(3_000, suits=4)
    population.fill_also_rans(daily.contest, 100_000)
    return f"daily/{daily.date}/4/standings"


def _search() -> HeavyCall:
    _large_standings()  # for its players, whose names all begin alike
    return _call("GET", "players?q=p&limit=200&offset=99800")


def _verification() -> HeavyCall:
    return _call("POST", "verify", {"suits": SUITS, "number": NUMBER, "moves": filler(LONGEST)})


#: Each sets its data up when it is called. The deletion is last, since its work outlasts the call.
HEAVY_CALLS: dict[str, Callable[[], HeavyCall]] = {
    "export": partial(_with_long_game, "GET", "me/export"),
    "play-on": partial(_with_long_game, "POST", "games", after=LONGEST - 1),
    "sign-up": partial(_as, None, _sign_up),
    "ghost": lambda: _call("GET", "{}/ghost/{}".format(*_long_challenge())),
    "verify": _verification,
    "log-in": _log_in,
    "long-lists": lambda: _as(_new_player(), partial(_long_lists, over_socket=False)),
    "socket-lists": lambda: _as(_new_player(), partial(_long_lists, over_socket=True)),
    "replay": partial(_with_long_game, "GET", "games/{id}/replay"),
    "steps": partial(_with_long_game, "GET", "games/{id}/steps"),
    "splits": lambda: _call("GET", f"{_long_challenge()[0]}/splits"),
    "qr-code": lambda: _call("GET", f"{_long_challenge()[0]}/qr.svg"),
    "hint": _hint,
    "export-games": lambda: _call("GET", "me/export", player=_veteran()),
    "stats": lambda: _call("GET", "me/stats", player=_veteran()),
    "history": lambda: _call("GET", "me/games?limit=200&offset=9800", player=_veteran()),
    "challenges": lambda: _call("GET", "me/challenges?limit=200", player=_socialite()),
    "inbox": lambda: _call("GET", "me/inbox", player=_socialite()),
    "archive": _archive,
    "last-page": lambda: _call("GET", f"{_large_board()}?limit=200&offset=99800"),
    "last-places": lambda: _call("GET", f"{_large_standings()}?limit=200&offset=99800"),
    "profile": lambda: _call("GET", f"players/{_veteran().username}"),
    "search": _search,
    "board-csv": lambda: _call("GET", f"{_large_board()}.csv"),
    "admin": partial(_admin, ""),
    "admin-search": partial(_admin, "?q=nobody&held__exact=0"),
    "schema": partial(_call, "GET", "schema"),
    "static": lambda: _call(
        "GET", f"{settings.STATIC_URL}drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    ),
    "resignations": lambda: _as(_new_player(), _resign_after_a_move),
    "computer": lambda: _as(_new_player(), _race_the_computer),
    "delete": _delete_veteran,
}
