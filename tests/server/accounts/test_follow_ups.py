"""A change to a player with a long history is made in short steps, and always to the end."""

import pytest
from django.core.management import call_command

from server.accounts.models import FollowUp, Player
from server.accounts.services import accounts, follow_ups
from server.accounts.tasks import follow_up_players
from server.games.models import Game, StoredMove
from server.games.selectors import moves
from server.games.selectors.moves import GAMES_AT_ONCE, in_batches
from tests.server.challenges.scenes import begin, column, make, outplay, pair, path_of, resign
from tests.support.api import PASSWORD, Caller
from tests.support.cookies import Browser
from tests.support.games import publish_daily, win


@pytest.fixture
def one_step_at_a_time(monkeypatch):
    monkeypatch.setattr(follow_ups, "SECONDS", -1)
    monkeypatch.setattr(moves, "GAMES_AT_ONCE", 2)


def sweeps_to_finish():
    for sweeps in range(100):
        if not FollowUp.objects.exists():
            call_command("audit")
            return sweeps
        follow_up_players()
    pytest.fail("the sweeps make no progress")


def listed(visitor, suits):
    return visitor.get(f"/daily/today/{suits}/leaderboard")["count"]


def test_a_deletion_locks_out_at_once_and_a_sweep_ends_it(clock, ann, bob, one_step_at_a_time):
    publish_daily()
    win(ann, ann.post("/daily/today/1/play", 201))
    past, running, lobby = pair(ann, bob), make(ann), make(ann)
    outplay(clock, past, ann, bob)
    begin(clock, running, ann, bob)
    for _ in range(5):
        carried = resign(ann, ann.move(ann.post("/games", 201, suits=1), "D"))
    link = path_of(ann.post("/challenges", 201, game=carried["id"]))
    browser = Browser()
    browser.send("POST", "/session", username="ann", password=PASSWORD)

    ann.delete("/me", password=PASSWORD)
    assert Game.objects.filter(player=ann.id).count() > 5
    ann.get("/me", 401)
    assert browser.me is None
    Caller().post("/tokens", 401, username="ann", password=PASSWORD)

    assert sweeps_to_finish() > 5
    assert not Player.objects.filter(id=ann.id).exists()
    assert (Game.objects.count(), listed(bob, 1)) == (4, 0)
    assert set(StoredMove.objects.values_list("game")) <= set(Game.objects.values_list("id"))
    assert [bob.get(path)["status"] for path in (lobby, link)] == ["cancelled"] * 2
    assert sorted(column(bob.get(running), "status")) == ["playing", "resigned"]
    assert bob.get(past)["winner"].startswith("Deleted ")


def test_a_new_standing_reaches_every_board(visitor, one_step_at_a_time):
    guest = Caller().as_guest()
    for suits in (1, 2):
        publish_daily(suits)
        win(guest, guest.post(f"/daily/today/{suits}/play", 201))
    changes = [
        (guest.register, 2),
        (lambda: accounts.set_banned(guest.player, True), 0),
        (lambda: accounts.set_banned(guest.player, False), 2),
    ]
    for change, wins in changes:
        change()
        assert listed(visitor, 1) + listed(visitor, 2) == 1
        sweeps_to_finish()
        assert listed(visitor, 1) + listed(visitor, 2) == wins


def test_a_batch_is_cut_by_games_and_by_moves():
    sizes = [10_000, 1, 9_999, 1, *[0] * (GAMES_AT_ONCE + 1)]
    batches = list(in_batches(enumerate(sizes)))
    assert list(map(len, batches)) == [1, 2, GAMES_AT_ONCE, 2]
