"""Deleting an account, a ban, and "export my data"."""

import pytest
from django.test import TestCase

import spider
from server.accounts.services import accounts
from server.challenges.models import Plan, Rating
from server.challenges.tasks import move_computers
from server.deals.models import Deal, Shelf
from server.games.models import Game
from server.games.services import results
from tests.server.challenges.scenes import (
    begin,
    column,
    make,
    outplay,
    pair,
    path_of,
    resign,
    turn_a_card,
)
from tests.support.api import PASSWORD, Caller, code
from tests.support.games import shelve


def delete(caller):
    caller.delete("/me", password=PASSWORD)


def ban(caller):
    with TestCase.captureOnCommitCallbacks(execute=True):
        accounts.set_banned(caller.player, True)


going = pytest.mark.parametrize("go", [delete, ban])


@going
def test_their_lobbies_and_invitations_go_with_them(clock, ann, bob, go):
    own, addressed, counting = make(bob), make(ann, "async", opponent="bob"), make(ann)
    ann.post(f"{counting}/play", 202)
    bob.post(f"{counting}/play", 202)
    go(bob)
    clock.shift(5)
    assert [ann.get(path)["status"] for path in (own, addressed)] == ["cancelled"] * 2
    lobby = ann.get(counting)
    assert (lobby["status"], lobby["starts_at"], column(lobby, "player")) == ("open", None, ["ann"])


@going
@pytest.mark.parametrize("already_ended", [True, False])
def test_they_hold_up_no_race(clock, ann, bob, go, already_ended):
    path = pair(ann, bob)
    mine, theirs = begin(clock, path, ann, bob)
    turn_a_card(bob, theirs)
    if already_ended:
        resign(ann, mine)
    go(bob)
    assert (ann.get(path)["deal"]["secret"] is not None) == already_ended
    resign(ann, mine)
    end = ann.get(path)
    assert (end["status"], "bob" in column(end, "player")) == ("finished", False)
    assert [entry["player"] for entry in ann.get("/ladder/1")["entries"]] == ["ann"] * (
        go is delete
    )


@going
def test_their_rivals_keep_their_ratings(clock, ann, bob, go):
    outplay(clock, pair(ann, bob), ann, bob)
    go(bob)
    assert [(e["player"], e["rating"]) for e in ann.get("/ladder/1")["entries"]] == [("ann", 1579)]


@going
def test_nobody_is_paired_with_them(ann, bob, go):
    bob.post("/pairing", 202, suits=1)
    go(bob)
    assert ann.post("/pairing", 202, suits=1)["waiting_for"] == "rival"


@going
def test_the_computer_does_not_play_on_without_them(clock, ann, visitor, go):
    """On this deal, and with this id as its seed, it needs 19 moves to turn a card up."""
    secret = "b1f25f9ed3a41fa65503b7a50cd9de633bf8cd0242ef3ed8df9ec9dbfa7c6db4"
    sealed = {"secret": secret, "commitment": spider.commitment(1, secret)}
    Deal.objects.create(id=29, suits=1, shelf=Shelf.CONTEST, **sealed)
    path = path_of(ann.post("/challenges", 201, suits=1, computer="club"))
    begin(clock, path, ann)
    go(ann)
    for _ in range(20):
        clock.shift(10)
        move_computers()
    assert visitor.get(path)["status"] in ("finished", "cancelled")
    assert not Plan.objects.exists()
    assert Game.objects.get(player__bot=True).move_count == 0


@pytest.mark.parametrize("winner_goes", [True, False])
def test_deleting_an_account_changes_no_result(clock, ann, bob, visitor, winner_goes):
    path = pair(ann, bob)
    outplay(clock, path, ann, bob)
    before, (leaver, stayer) = visitor.get(path), (ann, bob) if winner_goes else (bob, ann)
    delete(leaver)
    after = visitor.get(path)
    assert column(after, "game") == column(before, "game")
    assert after["winner"] == column(after, "player")[0]
    assert leaver.id not in str(after)
    assert leaver.name not in column(after, "player")
    for game_id in column(after, "game"):
        visitor.get(f"/games/{game_id}/replay")
    results.set_voided(stayer.player.games.get(), True)
    assert not Rating.objects.filter(player=leaver.id).exists()


def test_deleting_an_account_frees_no_seat_whose_cards_were_seen(ann, visitor):
    path, scout = make(ann, "async"), Caller().as_guest()
    scout.move(scout.post(f"{path}/play"), "D")
    scout.delete("/me")
    assert code(visitor.as_guest().post(f"{path}/play", 409)) == "full"
    assert resign(ann, ann.post(f"{path}/play"))["deal"]["secret"]
    shelve(Shelf.CONTEST)
    assert ann.post(f"{path}/rematch", 201)["invited"] == []


def test_a_link_outlives_its_sender_for_those_playing_it(ann, bob):
    carried = resign(ann, ann.post("/games", 201, suits=1, number=1))
    path = path_of(ann.post("/challenges", 201, game=carried["id"]))
    theirs = bob.post(f"{path}/play")
    delete(ann)
    bob.move(theirs, "D")
    assert (bob.get(path)["status"], column(bob.get(path), "player")) == ("open", ["bob"])


def test_the_export_has_their_challenges_and_ratings(clock, ann, bob):
    path = pair(ann, bob)
    outplay(clock, path, ann, bob)
    exported = bob.get("/me/export")
    assert exported["challenges"] == [bob.get(path)]
    assert [rating["losses"] for rating in exported["ratings"]] == [1]
