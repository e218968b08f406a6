from datetime import timedelta

from django.contrib.sessions.models import Session

from server.accounts.models import Player
from server.celery import SWEEPS
from server.deals.models import Deal
from server.games.models import Game, Storage
from server.operations.services.cleanup import LATEST_KEPT
from server.operations.tasks import clean_up
from tests.support.api import Caller
from tests.support.cookies import Browser


def test_only_guests_who_have_stopped_playing_go(clock, ann):
    idle, gone, beginning, moving, ending = (Caller().as_guest() for _ in range(5))
    games = {
        guest: guest.move(guest.post("/games", 201, suits=1), "D")
        for guest in (gone, moving, ending)
    }
    gone.post("/challenges", 201, mode="async", suits=1, number=1)
    clock.shift(timedelta(days=89))
    clean_up()
    assert Player.objects.filter(guest=True).count() == 5
    beginning.post("/games", 201, suits=1)
    moving.move(games[moving], "D")
    ending.post(f"/games/{games[ending]['id']}/resign")
    clock.shift(timedelta(days=2))
    clean_up()
    kept = set(Player.objects.values_list("id", flat=True))
    assert kept == {ann.id, beginning.id, moving.id, ending.id}
    assert not Game.objects.filter(id=games[gone]["id"]).exists()
    idle.get("/me", 401)


def test_a_guests_abandoned_games_go_but_not_their_latest_or_their_results(clock, ann):
    def begin(caller):
        clock.shift(1)
        return caller.move(caller.post("/games", 201, suits=1), "D")["id"]

    guest = Caller().as_guest()
    ended, resumed, _abandoned, *kept = (begin(guest) for _ in range(LATEST_KEPT + 2))
    guest.post(f"/games/{ended}/resign")
    anns = [begin(ann) for _ in range(LATEST_KEPT + 1)]
    clock.shift(timedelta(days=29))
    guest.move(guest.get(f"/games/{resumed}"), "D")
    clean_up()
    assert guest.player.games.count() == LATEST_KEPT + 2
    clock.shift(timedelta(days=2))
    clean_up()
    assert set(Game.objects.values_list("id", flat=True)) == {ended, resumed, *kept, *anns}
    assert Deal.objects.count() == Game.objects.count()
    assert Storage.objects.get(player=guest.id).blocks == LATEST_KEPT + 1


def test_guests_can_be_kept_for_ever_but_not_expired_sessions(db, clock, settings):
    settings.GUEST_DAYS = 0
    Browser().send("POST", "/guests", session=True)
    clean_up()
    assert Session.objects.count() == 1
    clock.shift(timedelta(days=400))
    clean_up()
    assert (Player.objects.count(), Session.objects.count()) == (1, 0)


def test_it_is_on_the_schedule():
    assert clean_up.name in [sweep.task for sweep in SWEEPS]
