"""The operator's queue, and players' reports."""

import re

import pytest

from server.accounts.services import accounts
from server.core.limits import RATES
from server.fairplay.selectors import review_queue
from server.fairplay.tasks import screen_games
from tests.server.challenges.scenes import resign
from tests.server.fairplay.scenes import enter, listed, now
from tests.server.operations.test_admin import act
from tests.support.api import Caller
from tests.support.games import win
from tests.support.secrecy import leaks

QUEUE = "/admin/fairplay/matter/"
MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def held(daily_deal, ann):
    game = win(ann, enter(ann))
    screen_games()
    return game["id"]


def test_the_queue_shows_signs_reports_and_history_but_no_card(operator, daily_deal, held, bob):
    bob.post(f"/games/{held}/report", 204, reason=MARKUP)
    queue, page = (operator.get(path).text for path in (QUEUE, f"{QUEUE}{held}/change/"))
    assert all(
        "the solver" in text and "Reports from players: 1." in text for text in (queue, page)
    )
    assert re.findall(r'name="action" value="(\w+)"', page) == ["approve", "void", "ban"]
    assert "has begun 1 ranked game." in page
    assert (MARKUP in page, "&lt;script&gt;alert" in page) == (False, True)
    of_game = operator.get(f"/admin/games/game/{held}/change/").text
    assert "the solver" in of_game
    assert leaks(queue + page + of_game, daily_deal) == []
    assert operator.get(f"{QUEUE}?case__game__table__contains=AS").status_code == 400


def test_each_decision_in_bulk(operator, daily_deal, visitor):
    players = [Caller().register(f"player{number}") for number in range(6)]
    games = [win(player, enter(player)) for player in players]
    while review_queue().count() < len(games):
        screen_games()
    ids = [game["id"] for game in games]
    assert "Approved: 2." in act(operator, QUEUE, "approve", *ids[:2]).text
    assert "Voided: 2." in act(operator, QUEUE, "void", *ids[2:4]).text
    assert "Banned: 2." in act(operator, QUEUE, "ban", *ids[4:]).text
    assert (sorted(listed(visitor)), review_queue().count()) == (["player0", "player1"], 0)
    assert now(players[2], games[2])["voided"]
    players[4].get("/me", 401)
    accounts.set_banned(players[4].player, False)
    assert review_queue().get().id == ids[4]


def test_a_report_only_queues_a_result_and_a_second_one_queues_it_again(
    settings, operator, daily_deal, ann, bob
):
    settings.FAIR_PLAY = False
    game = win(ann, enter(ann))
    report = f"/games/{game['id']}/report"
    bob.post(report, 204, reason="too good")
    assert (listed(ann), now(ann, game)["held"], review_queue().count()) == (["ann"], False, 1)
    assert b"too good" in bob.send("GET", "/me/export").content
    assert b"too good" not in ann.send("GET", "/me/export").content
    act(operator, QUEUE, "approve", game["id"])
    assert review_queue().count() == 0
    bob.post(report, 204, reason="and the same browser")
    page = operator.get(f"{QUEUE}{review_queue().get().id}/change/").text
    assert ("too good" in page, "and the same browser" in page) == (True, True)
    act(operator, QUEUE, "void", game["id"])
    assert "already struck" in bob.post(report, 409)["error"]["message"]


def test_who_may_report_what(clock, db, settings, daily_deal, ann, bob, visitor):
    game, practice = enter(ann), resign(ann, ann.post("/games", 201, suits=1))
    report = f"/games/{game['id']}/report"
    bob.post(report, 404)
    bob.post(f"/games/{practice['id']}/report", 404)
    resign(ann, game)
    visitor.post(report, 401)
    for caller in (ann, Caller().as_guest()):
        caller.post(report, 403)
    bob.post(report, 400, reason="x" * 501)
    assert review_queue().count() == 0
    settings.RATE_LIMITS = True
    for _ in range(RATES["reports"].requests):
        bob.post(report, 204)
    bob.post(report, 429)
