"""A held, voided or banned player is told so, why, and whom to ask."""

import pytest

from server.games.tasks import expire_games
from tests.server.fairplay.scenes import enter, screen_all
from tests.server.fairplay.test_review import MARKUP, QUEUE
from tests.server.operations.test_admin import GAMES, PLAYERS, act
from tests.support.api import PASSWORD
from tests.support.cookies import Browser
from tests.support.games import publish_daily, win
from tests.support.secrecy import leaks

CONTACT = "help@example.org"


@pytest.fixture
def deal(clock, db, settings):
    settings.CONTACT = CONTACT
    return publish_daily()


def rulings(caller):
    return caller.get("/me/inbox")["rulings"]


def test_a_hold_is_told_at_once_and_its_signs_when_the_contest_closes(clock, deal, ann, bob):
    path = f"/games/{win(ann, enter(ann))['id']}/ruling"
    assert (rulings(ann), ann.get(path)["review"]) == ([], "approved")
    screen_all()
    [ruling] = rulings(ann)
    assert (ruling, ruling["review"], ruling["signs"]) == (ann.get(path), "held", None)
    assert CONTACT in ruling["news"]
    assert leaks(ruling, deal) == []
    bob.get(path, 404)
    bob.post(f"{path}/seen", 204)
    assert (rulings(ann), rulings(bob)) == ([ruling], [])
    ann.post(f"{path}/seen", 204)
    assert rulings(ann) == []
    clock.shift(86_400)
    expire_games()
    [named] = rulings(ann)
    assert "engine" in [sign["kind"] for sign in named["signs"]]
    assert ann.get("/me/export")["rulings"] == [named]


def test_an_approval_and_a_void_are_told(deal, operator, ann):
    game = win(ann, enter(ann))["id"]
    screen_all()
    ann.post(f"/games/{game}/ruling/seen", 204)
    act(operator, QUEUE, "approve", game)
    assert [ruling["review"] for ruling in rulings(ann)] == ["approved"]
    assert "at most 500" in act(operator, GAMES, "void", game, reason="x" * 501).text
    assert not ann.get(f"/games/{game}")["voided"]
    act(operator, GAMES, "void", game, reason=MARKUP)
    [ruling] = rulings(ann)
    assert (ruling["review"], MARKUP in ruling["news"]) == ("voided", True)
    assert CONTACT in ruling["news"]


def test_a_banned_players_browser_is_told_why(deal, operator, ann):
    browser = Browser()
    browser.send("POST", "/session", username="ann", password=PASSWORD)
    act(operator, PLAYERS, "ban", ann.id, reason="Two accounts")
    refusal = browser.send("GET", "/me")
    assert (refusal.status_code, refusal.json()) == (401, ann.get("/me", 401))
    assert all(words in refusal.json()["error"]["message"] for words in ("Two accounts", CONTACT))
    assert browser.send("GET", "/daily/today/1").status_code == 200
    assert "banned" not in Browser().send("GET", "/me").json()
