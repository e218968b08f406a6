"""Nothing about a challenge tells a hidden card, a rival's move or the secret before it ends."""

import json
import logging

import pytest
from django.test import Client

from server.challenges.models import Challenge
from tests.server.challenges.scenes import begin, make, turn_a_card
from tests.support.api import schema
from tests.support.games import win
from tests.support.live import hear
from tests.support.secrecy import leaks


def everything_told(live, path, caller):
    """Every read in the schema that concerns the challenge, and its sockets and pages."""
    values = {"id": path.rpartition("/")[2], "suits": 2, "username": "ann", "rival": "bob"}
    topics = ("/challenges", "/me/inbox", "/ladder", "/players", "/me/export")
    told = []
    for route, methods in schema()["paths"].items():
        if "get" in methods and any(topic in route for topic in topics):
            address = route.removeprefix("/api/v1").format(**values)
            told.append(caller.send("GET", address).content.decode())
    for socket_path in (f"/ws{path}", "/ws/me")[: 2 if caller.token else 1]:
        with live.socket(socket_path, caller) as socket:
            told.append(json.dumps(hear(socket)))
    pages = Client()
    if caller.token:
        pages.force_login(caller.player)
    told += [pages.get(page).content.decode() for page in (path, f"{path}/watch", "/race")]
    assert len(told) > 12
    return [text for text in told if not text.startswith("<?xml")]


def test_no_card_is_told_during_the_countdown(live, clock, ann, bob):
    path = make(ann, suits=2)
    told = [caller.post(f"{path}/play", 202) for caller in (ann, bob)]
    clock.shift(2.999)
    told += [ann.post(f"{path}/play", 202), *everything_told(live, path, ann)]
    assert leaks(told, Challenge.objects.get().contest.deal) == []


@pytest.mark.parametrize("mode", ["race", "async"])
def test_nothing_of_a_rivals_game_is_told_while_anyone_can_play(
    live, clock, caplog, ann, bob, cat, visitor, mode
):
    caplog.set_level(logging.INFO)
    path, callers = make(ann, mode, suits=2, seats=3), (ann, bob, cat)
    if mode == "race":
        games = begin(clock, path, *callers)
    else:
        games = [caller.post(f"{path}/play") for caller in callers]
    win(ann, games[0])
    turn_a_card(bob, games[1])
    deal = Challenge.objects.get().contest.deal
    for caller, view in ((cat, games[2]["position"]), (visitor, None)):
        for text in everything_told(live, path, caller):
            assert leaks(text, deal, view=view) == []
        caller.get(f"/games/{games[0]['id']}/replay", 403)
    assert not any(deal.secret in text for text in everything_told(live, path, ann))
    ann.post("/games", 403, game=games[0]["id"])
    assert leaks(caplog.text, deal) == []
    clock.move_to(Challenge.objects.get().closes_at)
    assert leaks(everything_told(live, path, visitor), deal) == [deal.secret]
