"""Costly requests and slow clients, against the real ASGI application."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from websockets.exceptions import InvalidStatus

import spider
from server.core import lanes, limits
from server.games.services import exporting
from server.web.routing import lane_of
from tests.support.api import code
from tests.support.live import hear
from tests.support.service import until

GAME = "/api/v1/games/0123456789abcdef"
LONG = {"suits": 1, "number": 1, "moves": ["D", "U"] * 200}


def http(live, caller):
    url = f"{live.url}/api/v1"
    return httpx.Client(base_url=url, headers=caller.headers, trust_env=False, timeout=60)


def wire_to(live):
    return socket.create_connection(("127.0.0.1", int(live.url.rpartition(":")[2])), timeout=60)


def asking(wire, caller, path):
    head = f"GET /api/v1{path} HTTP/1.1\r\nHost: localhost\r\n"
    wire.sendall(f"{head}Authorization: Bearer {caller.token}\r\n\r\n".encode())
    return wire


def waiting_in(lane):
    return sum(len(queue) for at in list(lane._queues.values()) for queue in list(at.values()))


@pytest.fixture
def stuck(live, visitor, monkeypatch):
    """`with stuck(n)` has one long verification at work, and the other n - 1 behind it."""

    @contextmanager
    def jam(calls):
        begun, free, verify = threading.Event(), threading.Event(), spider.verify

        def verify_slowly(*arguments):
            begun.set()
            assert free.wait(60)
            return verify(*arguments)

        monkeypatch.setattr(spider, "verify", verify_slowly)
        with http(live, visitor) as client, ThreadPoolExecutor(calls) as threads:
            answers = [threads.submit(client.post, "/verify", json=LONG) for _ in range(calls)]
            try:
                until(lambda: begun.is_set() and waiting_in(lanes.HEAVY) == calls - 1)
                yield
            finally:
                free.set()
            assert [answer.result().status_code for answer in answers] == [200] * calls

    return jam


@pytest.mark.parametrize(
    ("method", "path", "body", "lane"),
    [
        ("POST", f"{GAME}/moves", b'{"after": 0, "moves": ["D"]}', lanes.MOVES),
        ("POST", f"{GAME}/moves", json.dumps(LONG).encode(), lanes.HEAVY),
        ("POST", f"{GAME}/resign", b"", lanes.MOVES),
        ("POST", "/api/v1/games", b'{"suits": 1}', lanes.ORDINARY),
        ("POST", "/api/v1/games", b'{"game": "x", "\\u0061fter": 9999}', lanes.HEAVY),
        ("POST", "/api/v1/games", b"[", lanes.ORDINARY),
        ("POST", "/api/v1/accounts", b" " * 2000, lanes.PASSWORDS),
        ("POST", "/admin/login/", b"", lanes.PASSWORDS),
        ("GET", "/api/v1/me", b"", lanes.ORDINARY),
        ("DELETE", "/api/v1/me", b"", lanes.PASSWORDS),
        ("HEAD", "/api/v1/me/export", b"", lanes.HEAVY),
        ("DISPATCH", "/api/v1/me", b"", lanes.ORDINARY),
        ("GET", "/healthz", b"", lanes.HEALTH),
        ("GET", "/nowhere", b"", lanes.ORDINARY),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_request_waits_in_its_lane(method, path, body, lane):
    assert lane_of(method, path, body) is lane


def test_play_goes_on_while_sixteen_heavy_calls_are_stuck(live, ann, stuck):
    with stuck(16), http(live, ann) as client:
        game = client.post("/games", json={"suits": 1}).json()
        moved = client.post(f"/games/{game['id']}/moves", json={"after": 0, "moves": ["D"]})
        assert moved.json()["move_count"] == 1
        with live.socket(f"/ws/games/{game['id']}", ann) as own:
            hear(own)
            own.send(json.dumps({"after": 1, "moves": ["D"]}))
            assert hear(own)["game"]["move_count"] == 2


def test_a_long_list_on_a_socket_waits_with_the_heavy_calls(live, ann, stuck):
    game = ann.post("/games", 201, suits=1)
    with live.socket(f"/ws/games/{game['id']}", ann) as own:
        hear(own)
        with stuck(1):
            own.send(json.dumps({"after": 0, "moves": LONG["moves"]}))
            until(lambda: waiting_in(lanes.HEAVY))
        assert hear(own)["game"]["move_count"] == 400


def test_a_refusal_from_the_queue_has_the_contracts_form(live, ann, stuck, monkeypatch):
    with stuck(1), http(live, ann) as client:
        monkeypatch.setattr(limits, "MAX_WAIT_SECONDS", 0)
        busy = client.get("/me/stats")
    assert (busy.status_code, code(busy.json())) == (503, "not_ready")
    assert busy.json()["error"]["nothing_changed"] is True
    assert (busy.headers["Retry-After"], busy.headers["Access-Control-Allow-Origin"]) == ("1", "*")


def test_a_heavy_call_whose_client_has_left_is_never_made(live, ann, stuck, monkeypatch):
    made = []
    monkeypatch.setattr("server.games.views.records", lambda player: made.append(player) or {})
    with stuck(1), http(live, ann) as client:
        with asking(wire_to(live), ann, "/me/stats"):
            until(lambda: waiting_in(lanes.HEAVY))
        client.get("/me")  # by whose answer the server has seen the other connection close
    with http(live, ann) as client:
        client.get("/me/stats")
    assert len(made) == 1


@pytest.fixture
def endless_export(monkeypatch):
    """Set once the server has let go of the export."""
    dropped = threading.Event()

    def games(player):
        try:
            while True:
                yield {"filler": "x" * 100_000}
        finally:
            dropped.set()

    monkeypatch.setattr(exporting, "exported_games", games)
    return dropped


def test_an_export_ends_when_its_client_leaves(live, ann, endless_export):
    with asking(wire_to(live), ann, "/me/games.ndjson") as wire:
        assert wire.recv(12) == b"HTTP/1.1 200"
    assert endless_export.wait(60)


def test_clients_that_never_read_their_exports_hold_nobody_up(live, ann, endless_export):
    with ExitStack() as wires, http(live, ann) as client:
        for _ in range(lanes.THREADS + 1):
            wire = wires.enter_context(asking(wire_to(live), ann, "/me/games.ndjson"))
            assert wire.recv(12) == b"HTTP/1.1 200"
        assert client.get("/me/stats").status_code == 200
        assert not endless_export.is_set()


def test_an_export_that_fails_midway_is_seen_to_be_cut_short(live, ann, monkeypatch):
    def games(player):
        yield {"filler": "x" * 100_000}
        raise OSError

    monkeypatch.setattr(exporting, "exported_games", games)
    with http(live, ann) as client, pytest.raises(httpx.TransportError):
        client.get("/me/games.ndjson")


def test_an_export_arrives_whole_in_pieces(live, ann):
    for _ in range(3):
        game = ann.post("/games", 201, suits=1)
        for _ in range(6):
            game = ann.move(game, *"DU" * 500)
    with http(live, ann) as client:
        exported = client.get("/me/export")
        assert client.head("/me/export").status_code == 200
    assert exported.json() == ann.get("/me/export") | {"games": exported.json()["games"]}
    assert [game["moves"] for game in exported.json()["games"]] == [["D", "U"] * 3000] * 3


def test_a_player_and_an_address_each_have_only_so_many_sockets(live, ann, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "MAX_SOCKETS_A_PLAYER", 1)
    monkeypatch.setattr(limits, "MAX_SOCKETS_AN_ADDRESS", 1)

    def handshake(path, caller):
        try:
            with live.socket(path, caller):
                return 101
        except InvalidStatus as refusal:
            return refusal.response.status_code

    with live.socket("/ws/daily/today/1") as board:
        hear(board)
        assert handshake("/ws/daily/today/2", None) == 429
        with live.socket("/ws/me", ann) as inbox:
            hear(inbox)
            assert handshake("/ws/me", ann) == 429
    until(lambda: handshake("/ws/me", ann) == handshake("/ws/daily/today/2", None) == 101)
