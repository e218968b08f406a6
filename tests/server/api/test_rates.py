import json

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from server.api import rates
from server.core import limits
from tests.support.api import PASSWORD, Caller, code
from tests.support.live import hear


@pytest.fixture
def allow(settings, monkeypatch, clock):
    """Turns limits on, with one of them lowered."""
    settings.RATE_LIMITS = True
    rates._local.clear()

    def lower(name, requests):
        monkeypatch.setitem(limits.RATES, name, limits.RATES[name]._replace(requests=requests))

    return lower


@pytest.mark.parametrize(
    ("name", "method", "path", "body"),
    [
        ("signup", "POST", "/accounts", {}),
        ("guests", "POST", "/guests", {}),
        ("login", "POST", "/tokens", {}),
        ("password", "POST", "/tokens", {"username": "ANN", "password": "wrong"}),
        ("password", "DELETE", "/me", {"password": "wrong"}),
        ("tokens", "POST", "/me/tokens", {}),
        ("games", "POST", "/games", {"suits": 1}),
        ("moves", "POST", "/games/{id}/moves", {"after": 0, "moves": ["D"]}),
        ("hints", "GET", "/games/{id}/hint", {}),
        ("verify", "POST", "/verify", {}),
        ("exports", "GET", "/me/games.ndjson", {}),
    ],
)
def test_a_limit_lifts_exactly_when_retry_after_says(ann, allow, clock, name, method, path, body):
    path = path.format(id=ann.post("/games", 201, suits=1)["id"])
    rates._local.clear()
    allow(name, 2)
    clock.shift(17.5)
    *allowed, refused = (ann.send(method, path, body) for _ in range(3))
    assert [response.status_code == 429 for response in (*allowed, refused)] == [False, False, True]
    clock.shift(int(refused["Retry-After"]) - 1)
    assert ann.send(method, path, body).status_code == 429
    clock.shift(1)
    assert ann.send(method, path, body).status_code != 429


def test_solving_is_limited(ann, allow):
    allow("solving", 1)
    for _ in range(2):  # asking again about the same number costs nothing
        ann.post("/games", 503, suits=1, number=1, winnable=True)
    ann.post("/games", 429, suits=1, number=2, winnable=True)
    ann.post(f"/games/{ann.post('/games', 201, suits=1)['id']}/outlook", 429)


def test_a_class_of_fifty_behind_one_address_gets_in(db, allow):
    for _ in range(50):
        pupil = Caller().as_guest().register()
        pupil.post("/tokens", 201, username=pupil.name, password=PASSWORD)


def test_players_and_addresses_are_counted_apart(ann, bob, allow):
    allow("games", 1), allow("guests", 1)
    ann.post("/games", 201, suits=1), ann.post("/games", 429, suits=1)
    bob.post("/games", 201, suits=1)
    addresses = ["127.0.0.2", "127.0.0.3", "::ffff:127.0.0.3", "2001:db8::1", "2001:db8::2"]
    statuses = [
        Client(REMOTE_ADDR=address).generic("POST", "/api/v1/guests").status_code
        for address in addresses
    ]
    assert statuses == [201, 201, 429, 201, 429]


def test_sockets_and_their_moves_are_limited(live, ann, allow):
    allow("sockets", 1), allow("moves", 1)
    with live.socket("/ws/daily/today/1"):
        pass  # it uses up the address's sockets, and leaves the player's
    game = ann.move(ann.post("/games", 201, suits=1), "D")
    with live.socket(f"/ws/games/{game['id']}", ann) as socket:
        hear(socket)
        socket.send(json.dumps({"after": 1, "moves": ["D"]}))
        answer = hear(socket)
        assert (code(answer), answer["error"]["retry_after"]) == ("rate_limited", 60)
        with pytest.raises(InvalidStatus, match="429") as refusal:
            live.socket("/ws/daily/today/1")
    assert refusal.value.response.headers["Retry-After"] == "60"


def test_replaying_is_charged_by_the_move_but_a_short_list_never_is(ann, allow):
    allow("replayed", 350)
    moves = ["D", "U"] * 50
    game = ann.move(ann.post("/games", 201, suits=1, number=1), *moves)
    ann.post("/games", 201, game=game["id"], after=100)
    ann.post("/verify", suits=1, number=1, moves=moves)
    ann.move(game, *moves, expect=429)
    ann.post("/games", 429, game=game["id"], after=100)
    ann.post("/verify", 429, suits=1, number=1, moves=moves)
    ann.move(game, *moves[: limits.SHORT_LIST])


def test_one_player_cannot_drain_the_shelf_of_winnable_deals(ann, allow):
    allow("winnable", 1)
    for status in (503, 429):
        ann.post("/games", status, suits=1, winnable=True)
    ann.post("/games", 201, suits=1)
