"""A request that creates something can be sent again, if it carries a key."""

import re

import pytest

from server.challenges.models import Challenge
from server.clubs.models import Club
from server.core.limits import RATES
from server.games.models import Game
from server.tournaments.models import Tournament
from spider.client import transport
from tests.server.challenges.scenes import stock
from tests.server.clubs.scenes import admit
from tests.support.api import code, schema
from tests.support.games import publish_daily
from tests.support.threads import at_once


def keyed(caller, key, path, **body):
    response = caller.send("POST", path, body, {"Idempotency-Key": key})
    assert response.status_code == 201, response.content
    return response.json()["id"]


@pytest.mark.parametrize(
    ("path", "body", "model"),
    [
        ("/games", {"suits": 2}, Game),
        ("/daily/2031-03-10/1/practice", {}, Game),
        ("/challenges", {"mode": "race", "suits": 1, "number": 1}, Challenge),
        ("/clubs", {"name": "Club"}, Club),
        ("/tournaments", {"name": "Cup", "mode": "race", "suits": 1, "rounds": 1}, Tournament),
    ],
)
def test_one_key_makes_one_thing_for_each_player(clock, ann, bob, path, body, model):
    publish_daily()
    clock.shift(86400)
    first = keyed(ann, "a", path, **body)
    assert keyed(ann, "a", path, **dict(reversed(body.items()))) == first
    others = {keyed(ann, "b", path, **body), keyed(bob, "a", path, **body)}
    others |= {ann.post(path, 201, **body)["id"] for _ in range(2)}
    assert len(others - {first}) == model.objects.count() - 1 == 4


def test_a_repeat_needs_no_second_deal_and_shows_the_game_as_it_stands(ann):
    stock()
    assert len({keyed(ann, "a", "/challenges", mode="async", suits=1) for _ in range(2)}) == 1
    ann.move(ann.get(f"/games/{keyed(ann, 'a', '/games', suits=1)}"), "D")
    again = ann.send("POST", "/games", {"suits": 1}, {"Idempotency-Key": "a"})
    assert again.json()["move_count"] == 1


def test_a_key_with_another_body_is_another_request(ann):
    assert keyed(ann, "a", "/games", suits=1) != keyed(ann, "a", "/games", suits=2)


def test_a_key_that_made_a_club_which_one_has_left_is_refused(ann, bob):
    club = f"/clubs/{keyed(ann, 'a', '/clubs', name='Club')}"
    admit(club, ann, bob)
    ann.post(f"{club}/leave", 204)
    again = ann.send("POST", "/clubs", {"name": "Club"}, {"Idempotency-Key": "a"})
    assert (again.status_code, code(again.json()), Club.objects.count()) == (409, "key_used", 1)


def test_the_python_client_sends_a_key_wherever_one_is_taken():
    for route, methods in schema()["paths"].items():
        names = [each["name"] for each in methods.get("post", {}).get("parameters", [])]
        path = re.sub(r"{\w+}", "1", route.removeprefix("/api/v1"))
        assert bool(transport._KEYED.fullmatch(path)) == ("Idempotency-Key" in names), route


def test_a_refused_tournament_spends_no_allowance(clock, settings, ann):
    settings.RATE_LIMITS = True
    terms = {"name": "Cup", "mode": "race", "suits": 1, "rounds": 30}
    for _ in range(RATES["rounds"].requests // 30 + 1):
        ann.post("/tournaments", 400, **terms, starts_at="2001-01-01T00:00:00Z")
    ann.post("/tournaments", 201, **terms)


def test_a_key_has_a_limit(ann):
    refused = ann.send("POST", "/games", {"suits": 1}, {"Idempotency-Key": "k" * 256})
    assert (refused.status_code, Game.objects.count()) == (400, 0)


def test_repeats_at_the_same_moment_make_one(transactional_db, ann):
    stock(), stock()
    games = at_once(*[lambda: keyed(ann, "a", "/games", suits=1)] * 4)
    races = at_once(*[lambda: keyed(ann, "a", "/challenges", mode="race", suits=1)] * 2)
    assert (len(set(games)), len(set(races))) == (1, 1)
    assert (Game.objects.count(), Challenge.objects.count()) == (1, 1)
