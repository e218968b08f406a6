"""What a deletion and a ban do to the rival's rating."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import TestCase

from server.accounts.services import accounts
from server.challenges.tasks import advance_challenges
from server.games.models import Game
from server.games.services import results
from server.games.tasks import expire_games
from tests.server.challenges.scenes import (
    begin,
    news,
    outplay,
    pair,
    path_of,
    resign,
    stock,
    turn_a_card,
)
from tests.support.api import PASSWORD, Caller
from tests.support.games import win

UNRATED, WON, LOST = None, (1579, 1, 0), (1421, 0, 1)


def record(caller):
    entries = caller.get(f"/players/{caller.name}/ratings")["entries"]
    return next(((e["rating"], e["wins"], e["losses"]) for e in entries), UNRATED)


def delete(caller):
    caller.delete("/me", password=PASSWORD)


def set_banned(caller, banned):
    with TestCase.captureOnCommitCallbacks(execute=True):
        accounts.set_banned(caller.player, banned)


@pytest.mark.parametrize("leaver_is", ["unmoved", "behind", "ahead"])
def test_deleting_an_account_in_mid_race_is_a_loss(clock, ann, bob, leaver_is):
    mine, theirs = begin(clock, pair(ann, bob), ann, bob)
    if leaver_is == "ahead":
        turn_a_card(bob, theirs)
    delete(bob)
    if leaver_is == "behind":
        win(ann, mine)
    resign(ann, mine)
    assert record(ann) == WON
    assert "deleted their account" in news(ann)[0]
    call_command("audit")


def test_the_gain_is_the_same_as_if_the_loser_had_stayed(clock, db):
    def gain(leaves):
        winner, loser, third = (Caller().register() for _ in range(3))
        outplay(clock, pair(loser, third), loser, third)
        mine, theirs = begin(clock, pair(winner, loser), winner, loser)
        if leaves:
            delete(loser)
        else:
            resign(loser, theirs)
        win(winner, mine)
        return record(winner)

    assert gain(leaves=True) == gain(leaves=False) > WON


def test_a_deleted_winners_race_can_still_be_voided_and_restored(clock, ann, bob):
    won, _ = outplay(clock, pair(ann, bob), ann, bob)
    delete(ann)
    assert record(bob) == LOST
    for voided, expected in ((True, UNRATED), (False, LOST)):
        results.set_voided(Game.objects.get(id=won["id"]), voided)
        assert record(bob) == expected
    assert [entry["player"] for entry in bob.get("/ladder/1")["entries"]] == ["bob"]


def test_deleting_an_account_does_not_give_up_a_paired_seat(clock, ann, bob):
    stock()
    path = path_of(ann.post("/pairing", suits=1, mode="async"))
    win(ann, ann.post(f"{path}/play"))
    bob.post("/pairing", suits=1, mode="async")
    delete(bob)
    clock.shift(timedelta(hours=25))
    expire_games()
    advance_challenges()
    assert record(ann) == WON


def test_a_ban_gives_back_the_losses_of_thirty_days_and_takes_no_gain(clock, ann, bob, cat):
    early, cheat = Caller().register(), cat
    outplay(clock, pair(cheat, early), cheat, early)
    clock.shift(timedelta(days=2))
    outplay(clock, pair(cheat, ann), cheat, ann)
    outplay(clock, pair(cheat, bob), bob, cheat)
    clock.shift(timedelta(days=29))
    before = [record(each) for each in (early, ann, bob)]
    set_banned(cheat, True)
    assert [record(each) for each in (early, ann, bob)] == [before[0], UNRATED, before[2]]
    assert news(ann)[0] == "Your rival was banned, so you have your rating points back."
    set_banned(cheat, False)
    assert record(ann)[1:] == (0, 1)
    call_command("audit")
