"""The total that one account may store."""

import pytest
from django.utils import timezone

from server.core import limits
from server.core.errors import ApiError
from server.deals.models import Deal
from server.games.models import Game, StoredMove
from server.games.selectors.games import own_game
from server.games.services import playing
from tests.server.challenges.scenes import make, resign
from tests.support.api import Caller, code
from tests.support.games import publish_daily, win
from tests.support.threads import at_once


@pytest.fixture(autouse=True)
def small_totals(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MOVES_A_GUEST", 300)
    monkeypatch.setattr(limits, "MAX_MOVES_AN_ACCOUNT", 500)


def practise(caller, expect=201):
    return caller.post("/games", expect, suits=1)


def test_a_full_guest_loses_nothing_and_gets_room_by_signing_up(db):
    guest = Caller().as_guest()
    game = guest.move(practise(guest), *"DU" * 150)
    refusal = guest.move(game, "D", expect=413)["error"]
    assert "300 moves that it may store. Sign up" in refusal["message"]
    practise(guest, 413)
    guest.post("/games", 413, game=resign(guest, game)["id"], after=1)
    guest.post("/challenges", 413, mode="async", suits=1, number=1)
    assert (Game.objects.count(), StoredMove.objects.count(), Deal.objects.count()) == (1, 300, 1)
    practise(guest.register())


def test_a_socket_is_held_to_the_total_too(ann):
    game = own_game(ann.player, ann.move(practise(ann), *"DU" * 250)["id"])
    with pytest.raises(ApiError, match="too_large"):
        playing.play_on(game, 500, ["D"], timezone.now(), None)
    assert (Game.objects.get().move_count, StoredMove.objects.count()) == (500, 500)


def test_deleting_a_practice_game_makes_room(ann, bob):
    first, *_ = (practise(ann) for _ in range(5))
    practise(ann, 413)
    bob.delete(f"/games/{first['id']}", 404)
    ann.delete(f"/games/{first['id']}")
    ann.get(f"/games/{first['id']}", 404)
    practise(ann)
    practise(ann, 413)


def test_a_game_that_others_have_a_stake_in_cannot_be_deleted(ann):
    carried, ranked = resign(ann, practise(ann)), ann.post(f"{make(ann, 'async')}/play")
    ann.post("/challenges", 201, game=carried["id"])
    for game in (carried, ranked):
        assert code(ann.delete(f"/games/{game['id']}", 409)) == "in_contest"


def test_a_full_account_can_still_play_the_daily(ann):
    publish_daily()
    ann.move(practise(ann), *"DU" * 250)
    assert win(ann, ann.post("/daily/today/1/play", 201))["status"] == "won"


def test_requests_at_one_moment_do_not_pass_the_total(transactional_db, ann):
    answers = at_once(*[lambda: ann.send("POST", "/games", {"suits": 1})] * 8)
    assert sorted(answer.status_code for answer in answers) == [201] * 5 + [413] * 3
