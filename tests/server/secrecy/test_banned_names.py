"""No route, socket or page gives a banned player's name to anybody else."""

import json

from django.test import Client

from server import urls
from server.accounts.services import accounts
from server.clubs.models import Club
from server.games.models import Game
from server.games.tasks import expire_games
from tests.server.challenges.scenes import begin, make, resign
from tests.server.clubs.scenes import found_club
from tests.server.secrecy import scenes
from tests.server.secrecy.test_secrecy import PAGES, messages, operations
from tests.server.tournaments.scenes import organise, start
from tests.spider.cli.command import run
from tests.support.api import Caller
from tests.support.games import publish_daily, win

NAME = "zzpestzz"


def places_that_name(live, scene):
    """Whatever can be read without giving the name first."""
    found = set()
    routes = [route for _, method, route in operations() if method == "GET"]
    for viewer, caller in scene.callers.items():
        browser = Client()
        readers = [
            (routes, lambda address, caller=caller: caller.send("GET", address).content.decode()),
            (
                PAGES if viewer == "visitor" else [],
                lambda address, b=browser: b.get(address).getvalue().decode(),
            ),
            (
                [f"/{socket.pattern}" for socket in urls.sockets[:-1]],
                lambda address, caller=caller: json.dumps(messages(live, address, caller)),
            ),
        ]
        for each_route, read in readers:
            for route in each_route:
                if any(NAME in read(address) for address in scene.addresses(route, viewer)):
                    found.add(route)
    return found


def test_a_banned_name_is_masked_everywhere_until_the_ban_is_lifted(
    live, clock, ann, bob, settings
):
    pest, suits = Caller().register(NAME), scenes.SUITS
    deal, day = publish_daily(suits), ann.get(f"/daily/today/{suits}")["date"]
    club = Club.objects.get(id=found_club(ann, pest).rpartition("/")[2])
    settings.MIN_MS_PER_MOVE = 60_000
    held = win(pest, pest.post(f"/daily/today/{suits}/play", 201))
    settings.MIN_MS_PER_MOVE = 0
    resign(ann, ann.move(ann.post(f"/daily/today/{suits}/play", 201), "D"))
    race, cup = (
        make(pest, suits=suits),
        organise(pest, pest, ann, suits=suits, rounds=1, listed=True),
    )
    for games in (
        lambda: begin(clock, race, pest, ann),
        lambda: start(clock, cup, pest, pest, ann),
    ):
        ahead, behind = games()
        resign(pest, pest.move(ahead, "D"))
        resign(ann, behind)
    ann.put(f"/me/blocks/{NAME}")
    make(ann, "async", opponent=NAME)
    clock.shift(2 * 86_400)
    expire_games()
    ids = {"challenge": race.rpartition("/")[2], "tournament": cup.rpartition("/")[2]}
    scene = scenes.Scene(deal, {"rival": ann, "other": bob}, day=day, club=club, **ids)
    scene.games = list(Game.objects.filter(player=pest.id).values_list("id", flat=True))
    assert held["id"] in scene.games
    del scene.callers["stranger"]

    accounts.set_banned(pest.player, True)
    assert places_that_name(live, scene) == set()
    masked = f"Banned {pest.id[:6]}"
    assert ann.get(race)["struck"][0]["player"] == masked
    assert ann.get(cup)["rounds"][0]["struck"][0]["player"] == masked
    for path in (race, cup, f"/daily/{day}/{suits}"):
        audit = run("audit", live.url + path)
        assert (audit.status, NAME in audit.out) == (0, False), audit
    accounts.set_banned(pest.player, False)
    assert places_that_name(live, scene) >= {
        *("/challenges/{id}", "/tournaments/{id}", "/games/{id}/replay", "/clubs/{id}"),
        *("/me/inbox", "/me/export", "/me/blocks", "/events", "/daily/{date}/{suits}/signs"),
        *("/ws/challenges/<id:id>", "/ws/tournaments/<id:id>", "/challenges/<id:id>"),
    }
