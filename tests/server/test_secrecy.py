"""Nobody learns a hidden card of a sealed deal. The routes come from the schema and the URL
configuration, so a new one is covered as soon as it exists."""

import json
import logging
import re
from itertools import permutations

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

import spider
from server import urls
from server.analysis import searches
from server.analysis.tasks import rate_deals
from server.games.models import Game
from tests.support.api import Caller, schema
from tests.support.games import lists_of, publish_daily, win
from tests.support.live import hear
from tests.support.secrecy import leaks

VIEWERS = ["player", "rival", "resigned", "visitor"]
#: It shows an open deal, and it ends the viewer, respectively.
UNRELATED = {("get", "/api/v1/deals/{suits}/{number}"), ("delete", "/api/v1/me")}


class Scene:
    """A sealed daily with one player midway, one who has not moved, one resigned and one won."""

    def __init__(self):
        self.deal = publish_daily(2)
        self.callers = {name: Caller().register(name) for name in (*VIEWERS[:3], "winner")}
        self.games = {n: c.post("/daily/today/2/play", 201) for n, c in self.callers.items()}
        self.callers["visitor"] = Caller()
        self.played = []
        for moves in list(lists_of(self.deal.start(), self.deal.solution.split()))[:6]:
            self.games["player"] = self.callers["player"].move(self.games["player"], *moves)
            self.played += moves
        self.callers["resigned"].post(f"/games/{self.games['resigned']['id']}/resign")
        win(self.callers["winner"], self.games["winner"])

    def addresses(self, route):
        """The route with its parts filled in, once for each game."""
        values = {"date": "today", "suits": 2, "username": "player", "rival": "rival"}
        route = re.sub(r"<\w+:(\w+)>", r"{\1}", route)
        return {route.format(id=game["id"], **values) for game in self.games.values()}

    def leaks(self, viewer, text):
        view = self.games[viewer]["position"] if viewer in self.games else None
        return leaks(text, self.deal, view=view, own_moves=self.played * (viewer == "player"))


@pytest.fixture
def scene(db, monkeypatch):
    monkeypatch.setattr(searches, "DAILY_PAR_SECONDS", 0.05)
    built = Scene()
    rate_deals()
    return built


@pytest.mark.parametrize("viewer", VIEWERS)
def test_no_route_tells(scene, viewer, caplog):
    caplog.set_level(logging.DEBUG)
    caller, answered = scene.callers[viewer], 0
    routes = [(m, route) for route, methods in schema()["paths"].items() for m in methods]
    # Reads before writes, and again after them.
    for wanted in ("get", "post", "delete", "get"):
        for method, route in routes:
            if method != wanted or (method, route) in UNRELATED:
                continue
            for address in scene.addresses(route.removeprefix("/api/v1")):
                response = caller.send(method.upper(), address, {})
                answered += response.status_code < 300
                assert scene.leaks(viewer, response.content.decode()) == [], (method, address)
    assert answered > 8
    assert scene.leaks("visitor", caplog.text) == []


@pytest.mark.parametrize("viewer", VIEWERS[:3])
def test_no_game_can_be_made_from_a_sealed_one(scene, viewer):
    for game in scene.games.values():
        scene.callers[viewer].post("/games", 403, game=game["id"], after=1)


@pytest.mark.parametrize("viewer", VIEWERS)
def test_no_socket_tells(live, scene, viewer):
    opened = 0
    for route in urls.sockets[:-1]:
        for address in scene.addresses(f"/{route.pattern}"):
            try:
                with live.socket(address, scene.callers[viewer]) as socket:
                    heard = [hear(socket)]
                    if heard[0]["type"] == "game":
                        socket.send(json.dumps({"after": 0, "moves": ["D", "D"]}))
                        heard.append(hear(socket))
            except InvalidStatus:
                continue
            opened += 1
            assert [scene.leaks(viewer, message) for message in heard] == [[]] * len(heard), address
    assert opened >= (1 if viewer == "visitor" else 2)


@pytest.mark.parametrize("viewer", VIEWERS)
def test_no_page_tells(scene, viewer):
    client = Client()
    if viewer != "visitor":
        client.force_login(scene.callers[viewer].player)
    for route in ("/", "/daily", "/daily/today/2", "/daily/archive", "/games/{id}/replay"):
        for address in scene.addresses(route):
            assert leaks(client.get(address).content.decode(), scene.deal) == [], address


def test_a_refusal_after_a_reveal_is_the_same_whatever_follows(scene):
    rival, game = scene.callers["rival"], scene.games["rival"]
    turning = next(lists_of(scene.deal.start(), scene.deal.solution.split()))
    followers = ["U", "D", "nonsense", *(f"{a}-{b}" for a, b in permutations(range(6), 2))]
    for moves in (["D"], turning):
        answers = [rival.move(game, *moves, move, expect=422) for move in followers]
        assert all(answer == answers[0] for answer in answers)
        error = answers[0]["error"]
        assert (error["code"], error["index"]) == ("past_reveal", len(moves))
    assert Game.objects.get(id=game["id"]).move_count == 0


def test_the_check_itself_finds_each_kind_of_leak(scene):
    start = scene.deal.start()
    view = start.view().to_json()
    assert leaks(view, scene.deal, view=view) == []
    twin = {**view, "stock": [start.columns[0][-1]]}
    for told in (start.to_json(), twin, scene.deal.secret, scene.deal.solution):
        assert leaks(told, scene.deal, view=view)
    assert spider.commitment(2, scene.deal.secret) == scene.games["rival"]["deal"]["commitment"]
