"""Nobody learns a hidden card of a sealed deal.

The routes come from the schema and the URL configuration. Each must answer somebody with success,
so a new one fails these tests until `scenes.py` and `bodies` give it what it needs.
"""

import json
import logging
from itertools import permutations

from django.db import transaction
from django.templatetags.static import static
from django.test import Client
from django.urls import resolve
from websockets.exceptions import InvalidStatus

from server import urls
from server.accounts.models import Player
from server.accounts.services.resets import reset_link
from server.analysis.serializers import AskedPosition, PositionText
from server.analysis.services import jobs
from server.analysis.tasks import rate_deals
from server.challenges.payloads import challenges as challenge_payloads
from server.challenges.payloads import link_previews
from server.games.models import Game
from server.games.payloads import game_json
from server.games.selectors import progress
from server.pages import urls as page_urls
from server.tournaments.payloads import tournaments as tournament_payloads
from tests.server.challenges.scenes import lists_for, stock
from tests.server.secrecy import scenes
from tests.server.secrecy.access import access_bodies, every_way_in  # noqa: F401
from tests.support.api import PASSWORD, schema
from tests.support.live import hear
from tests.support.secrecy import leaks

#: These show a deal that the request itself names, and know nothing of contests.
UNRELATED = {
    "getDeal",
    "verify",
    "analyse",
    "readPosition",
    "getNextPuzzle",
    "getPuzzle",
    "getDailyPuzzle",
    "tryPuzzle",
}
#: These must refuse whatever is sealed, whoever asks.
ONLY_WHEN_OPEN = {
    *("getReplay", "getPar", "getReview", "requestReview", "getDailyPar", "practiseDaily"),
    *("getCoaching", "requestCoaching", "tryLesson", "getPace"),
    *("getGamePuzzles", "requestGamePuzzles"),
    *("createGame", "getHint", "requestOutlook", "pause", "deleteGame"),
    *("getDailySigns", "getChallengeSigns", "getRoundSigns"),
}
#: No scene on a sealed deal is that far on.
NOT_REACHED = {"finish"}
BOARD_BODIES = {"analyse": AskedPosition, "readPosition": PositionText}
PAGES = [
    *(f"/{page.pattern}" for page in page_urls.urlpatterns if "^" not in str(page.pattern)),
    *("/daily/{date}/{suits}", "/daily/{date}/{suits}/par", "/puzzles/daily/2031-03-10"),
    *(static("release/0.js"), static("words/ar/daily/daily.js")),
]


def operations():
    for route, methods in schema()["paths"].items():
        for method, operation in methods.items():
            yield operation["operationId"], method.upper(), route.removeprefix("/api/v1")


def bodies(name, scene, viewer):
    caller, on_each_game = scene.callers[viewer], [{"game": game} for game in scene.games]
    login = {"username": caller.name or "nobody", "password": PASSWORD}
    counts = Game.objects.filter(player=caller.id).values_list("move_count", flat=True)
    named = [{"player": each.name, "round": 1} for each in scene.callers.values() if each.name]
    return {
        "createClub": [{"name": "Club"}],
        "renameClub": [{"name": "Club"}],
        "joinClub": [{"code": scene.club.code}] if scene.club else [],
        "createTournament": [{"name": "Cup", "mode": "race", "suits": 1, "rounds": 1}],
        **dict.fromkeys(["removeMember", "setOwner", "removeEntrant", "removePlayer"], named),
        **dict.fromkeys(["strikeResult", "reinstateResult", "readmitEntrant"], named),
        "readmitMember": [{"player": each.username} for each in scene.removed],
        "signUp": [login | {"username": "newcomer"}],
        "logIn": [login],
        "logInForToken": [login],
        "deleteMe": [login],
        "chooseLanguage": [{"language": "de"}],
        "changePassword": [login | {"new_password": PASSWORD * 2}],
        "resetPassword": [
            {"code": reset_link(player).partition("#")[2], "new_password": PASSWORD * 2}
            for player in (Player.objects.filter(id=caller.id) if name == "resetPassword" else ())
        ],
        "verify": [{"suits": 1, "number": 1, "moves": []}],
        **{name: [shape.example] for name, shape in BOARD_BODIES.items()},
        "createGame": [*on_each_game, *(body | {"after": 1} for body in on_each_game)],
        "createChallenge": [*on_each_game, {"mode": "async", "suits": 1, "number": 1}],
        "submitMoves": [
            {"after": n, "moves": [*moves]} for n in counts for moves in ("D", "DD", "U")
        ],
        "pair": [{"suits": scenes.SUITS, "mode": mode} for mode in ("race", "async")],
        "tryLesson": [{"lesson": 1, "moves": ["D"]}],
        "setInvitationChoice": [{"senders": "known"}],
        "setSeats": [{"seats": 10}],
    }.get(name, access_bodies(name, caller) or [{}])


def call_every_route(scene, skipping=UNRELATED):
    """The routes that succeeded for some viewer, and those that leaked. Each call is undone."""
    succeeded, leaked = set(), {}
    for name, method, route in operations():
        for viewer, caller in scene.callers.items() if name not in skipping else ():
            each_body = bodies(name, scene, viewer)
            for address in scene.addresses(route, viewer):
                for body in each_body:
                    with transaction.atomic():
                        response = caller.send(method, address, body)
                        found = scene.leaks(viewer, response.content.decode())
                        if name == "endTournament" and scene.has_closed():
                            found = []
                        transaction.set_rollback(True)
                    succeeded |= {name} if response.status_code < 300 else set()
                    leaked |= {name: (viewer, found)} if found else {}
    return succeeded, leaked


def open_every_socket(live, scene):
    opened, leaked = set(), {}
    for route in (f"/{socket.pattern}" for socket in urls.sockets[:-1]):
        for viewer, caller in scene.callers.items():
            for address in scene.addresses(route, viewer):
                for message in messages(live, address, caller):
                    opened.add(route)
                    leaked |= {route: found} if (found := scene.leaks(viewer, message)) else {}
    return opened, leaked


def messages(live, address, caller):
    try:
        with live.socket(address, caller) as socket:
            heard = [hear(socket)]
            if heard[0]["type"] == "game":
                after = heard[0]["game"]["move_count"]
                socket.send(json.dumps({"after": after, "moves": ["D", "D"]}))
                heard.append(hear(socket))
            return heard
    except InvalidStatus:
        return []


def load_every_page(scene):
    loaded, leaked = set(), {}
    for viewer, caller in scene.callers.items():
        browser = Client()
        if caller.id:
            browser.force_login(caller.player)
        for address in (each for page in PAGES for each in scene.addresses(page, viewer)):
            page = browser.get(address, follow=address.endswith("/latest"))
            loaded |= {resolve(address).route} if page.status_code == 200 else set()
            found = leaks(page.content.decode(), scene.deal)
            leaked |= {resolve(address).route: found} if found else {}
    return loaded, leaked


def test_no_route_or_log_line_tells(db, clock, caplog, monkeypatch):
    monkeypatch.setattr(jobs, "DAILY_PAR_SECONDS", 0.05)
    when_open, _ = call_every_route(scenes.nothing_sealed(clock), skipping=())
    caplog.set_level(logging.DEBUG)
    when_sealed = set()
    for build in scenes.SEALED:
        caplog.clear()
        scene = build(clock)
        rate_deals()
        stock(scenes.SUITS)
        succeeded, leaked = call_every_route(scene)
        assert leaked == {}, build.__name__
        assert leaks(caplog.text, scene.deal) == []
        when_sealed |= succeeded
    everything = {name for name, _, _ in operations()}
    assert everything - when_sealed == UNRELATED | ONLY_WHEN_OPEN | NOT_REACHED
    assert everything - when_sealed - when_open == set()


def test_no_socket_tells(live, clock):
    when_open, _ = open_every_socket(live, scenes.nothing_sealed(clock))
    when_sealed = set()
    for build in scenes.SEALED:
        opened, leaked = open_every_socket(live, build(clock))
        assert leaked == {}, build.__name__
        when_sealed |= opened
    assert len(when_sealed | when_open) == len(urls.sockets) - 1
    assert when_open - when_sealed == {"/ws/games/<id:id>/review", "/ws/games/<id:id>/coach"}


def test_no_page_tells(db, clock):
    every_page = set()
    for build in scenes.SEALED:
        loaded, leaked = load_every_page(build(clock))
        assert leaked == {}, build.__name__
        every_page |= loaded
    assert len(every_page) == len(page_urls.urlpatterns)


def test_a_secret_planted_in_a_challenge_is_caught_everywhere(live, clock, monkeypatch):
    scene, honest = scenes.lobby(clock), challenge_payloads.deal_json
    monkeypatch.setattr(challenge_payloads, "deal_json", lambda d: honest(d) | {"secret": d.secret})
    monkeypatch.setattr(link_previews, "description", lambda challenge: challenge["deal"]["secret"])
    assert call_every_route(scene)[1].keys() == {
        *("getChallenge", "joinChallenge", "leaveChallenge", "declineChallenge", "playChallenge"),
        *("unready", "startRace", "setSeats", "removePlayer", "listChallenges", "exportMe"),
    }
    assert open_every_socket(live, scene)[1].keys() == {"/ws/challenges/<id:id>"}
    assert load_every_page(scene)[1].keys() == {"challenges/<id:id>", "challenges/<id:id>/watch"}


def test_a_secret_planted_in_a_tournament_is_caught_everywhere(live, clock, monkeypatch):
    scene, honest = scenes.round_to_come(clock), tournament_payloads.deal_json
    monkeypatch.setattr(
        tournament_payloads, "deal_json", lambda d: honest(d) | {"secret": d.secret}
    )
    assert call_every_route(scene)[1].keys() == {
        *("getTournament", "joinTournament", "leaveTournament", "playTournament", "exportMe"),
        *("startTournament", "scheduleTournament", "removeEntrant"),
        *("changeTournament", "readmitEntrant"),
    }
    assert open_every_socket(live, scene)[1].keys() == {"/ws/tournaments/<id:id>"}


def test_one_planted_card_and_a_rivals_move_are_caught(db, clock, monkeypatch):
    scene = scenes.race(clock)

    def with_one_more_card(game):
        shown = game_json(game)
        shown["position"]["stock"][:1] = game.position.stock[:1]
        return shown

    def with_moves(games):
        return [{"player": scene.deal.solution, "game": "", "runs_ms": []}]

    monkeypatch.setattr("server.games.payloads.game_json", with_one_more_card)
    monkeypatch.setattr(progress, "splits", with_moves)
    assert call_every_route(scene)[1].keys() == {"getSplits", "exportGames", "exportMe"}


def test_a_refusal_after_a_reveal_is_the_same_whatever_follows(db, clock):
    rival = scenes.daily(clock).callers["unmoved"]
    game = rival.post("/daily/today/2/play")
    followers = ["U", "D", "nonsense", *(f"{a}-{b}" for a, b in permutations(range(6), 2))]
    for moves in (["D"], lists_for(game)[0]):
        answers = [rival.move(game, *moves, move, expect=422) for move in followers]
        assert all(answer == answers[0] for answer in answers)
        error = answers[0]["error"]
        assert (error["code"], error["index"]) == ("past_reveal", len(moves))
    assert Game.objects.get(id=game["id"]).move_count == 0


def test_the_check_itself_finds_each_kind_of_leak(db):
    deal = stock(scenes.SUITS)
    start = deal.start()
    view = start.view().to_json()
    assert leaks(view, deal, view=view) == []
    twin = {**view, "stock": [start.columns[0][-1]]}
    for told in (start.to_json(), twin, deal.secret, deal.solution):
        assert leaks(told, deal, view=view)
