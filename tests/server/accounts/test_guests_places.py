"""A guest who logs in keeps their places in races and tournaments, and leaves no ghost."""

import pytest

from server.fairplay.models import Sitting
from server.games.models import Game
from server.operations.services.audit import Audit
from tests.server.challenges.scenes import begin, column, make
from tests.server.tournaments.scenes import BREAK, organise, play_round, start, totals
from tests.support.api import PASSWORD, Caller
from tests.support.games import publish_daily


@pytest.fixture
def guest(db):
    return Caller().as_guest()


def log_in(guest, name):
    guest.post("/tokens", 201, username=name, password=PASSWORD)


def test_points_and_the_game_under_way_come_along(clock, ann, bob, guest):
    path = organise(ann, ann, guest)
    start(clock, path, ann)
    play_round(clock, path, (ann, "dealt"), (guest, "dealt"))
    clock.shift(BREAK)
    game = guest.post(f"{path}/play")
    Sitting.objects.create(contest=Game.objects.get(id=game["id"]).contest, player=guest.player)
    log_in(guest, "bob")
    assert totals(ann, path) == [(1, "ann", 1.5), (1, "bob", 1.5)]
    assert bob.move(bob.post(f"{path}/play"), "D")["id"] == game["id"]
    guest.get(f"/games/{game['id']}", 404)
    assert Sitting.objects.get().player == bob.player
    assert list(Audit().faults()) == []


@pytest.mark.parametrize("account", ["entered", "removed", "bot"])
def test_no_ghost_is_left_when_the_place_cannot_pass(ann, bob, guest, account):
    path = organise(ann, bob, guest)
    if account != "entered":
        ann.post(f"{path}/remove", player="bob")
    log_in(guest, Caller().register(bot=True).name if account == "bot" else "bob")
    assert totals(ann, path) == ([(1, "bob", 0)] if account == "entered" else [])


def test_an_account_that_has_entered_cannot_adopt_a_guests_attempt(clock, ann, bob, guest):
    path = organise(ann, bob, guest, mode="async")
    [guests] = start(clock, path, ann, guest)
    log_in(guest, "bob")
    assert bob.post(f"{path}/play")["id"] != guests["id"]
    assert sorted(column(ann.get(path)["rounds"][0], "status")) == ["playing", "resigned"]


def test_seats_come_along_and_a_daily_stays_behind(clock, ann, bob, guest):
    racing, invited, doubled = make(ann), make(ann, seats=3, opponent="bob"), make(bob, seats=3)
    _, game = begin(clock, racing, ann, guest)
    for path in (invited, doubled):
        guest.post(f"{path}/join")
    publish_daily(1)
    guest.post("/daily/today/1/play", 201)
    log_in(guest, "bob")
    assert bob.post(f"{racing}/play")["id"] == game["id"]
    lobby = ann.get(invited)
    assert (column(lobby, "player"), lobby["invited"]) == (["ann", "bob"], [])
    assert column(ann.get(doubled), "player") == ["bob"]
    assert bob.get("/daily/today/1")["my_game"] is None
