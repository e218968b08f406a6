"""A challenge has its winner as soon as nobody can beat or tie them."""

from server.accounts.services import accounts
from server.challenges.tasks import advance_challenges
from server.games.models import Game
from server.games.services import results
from tests.server.challenges.scenes import (
    begin,
    column,
    make,
    news,
    pair,
    path_of,
    ratings,
    resign,
    stock,
    turn_a_card,
)
from tests.support.games import win


def won_race(clock, ann, bob):
    """Paired. Ann has won, and Bob is still playing."""
    path = pair(ann, bob)
    mine, theirs = begin(clock, path, ann, bob)
    clock.shift(60)
    return path, win(ann, mine), theirs


def test_the_first_win_gives_a_result_a_rating_and_a_rematch_at_once(clock, ann, bob, visitor):
    path, mine, theirs = won_race(clock, ann, bob)
    race = visitor.get(path)
    assert (race["status"], race["winner"], race["decided"]) == ("running", None, "ann")
    assert (ratings(race), race["deal"]["secret"]) == ([1579, 1421], None)
    assert news(ann) == ["You won against bob. Your rating went to 1579 (+79)."]
    assert news(bob) == ["ann won. Your rating went to 1421 (-79)."]
    assert visitor.get("/players/ann/versus/bob")["wins"] == 1
    visitor.get(f"/games/{mine['id']}/replay", 403)
    stock()
    assert ann.post(f"{path}/rematch", 201)["rated"] is False

    ann.post(f"{path}/seen", 204)
    clock.shift(1)
    win(bob, theirs)
    end = visitor.get(path)
    assert (end["winner"], end["decided"], ratings(end)) == ("ann", "ann", [1579, 1421])
    assert news(ann) == []


def test_a_lead_without_a_win_decides_nothing_while_a_rival_plays(clock, ann, bob):
    path = pair(ann, bob)
    mine, _ = begin(clock, path, ann, bob)
    resign(ann, turn_a_card(ann, mine))
    assert (ann.get(path)["decided"], ratings(ann.get(path))) == (None, [None, None])
    ann.post(f"{path}/rematch", 409)


def test_a_win_at_the_same_moment_makes_it_a_tie_after_all(clock, ann, bob):
    path, _, theirs = won_race(clock, ann, bob)
    win(bob, theirs)
    assert (ann.get(path)["decided"], ratings(ann.get(path))) == (None, [1500, 1500])
    assert [(e["wins"], e["draws"], e["losses"]) for e in ann.get("/ladder/1")["entries"]] == [
        (0, 1, 0)
    ] * 2
    assert news(ann) == ["ann and bob tied. Your rating went to 1500 (+0)."]


def test_voiding_and_restoring_the_win_work_it_out_again(clock, ann, bob):
    path, mine, _ = won_race(clock, ann, bob)
    for voided, expected in ((True, (None, [None])), (False, ("ann", [1579, 1421]))):
        results.set_voided(Game.objects.get(id=mine["id"]), voided)
        assert (bob.get(path)["decided"], ratings(bob.get(path))) == expected


def test_a_held_win_decides_but_gains_nothing(clock, ann, bob):
    path, mine, _ = won_race(clock, ann, bob)
    results.hold(Game.objects.get(id=mine["id"]))
    assert (bob.get(path)["decided"], ratings(bob.get(path))) == ("ann", [None, None])
    assert news(bob) == ["ann won, subject to review."]


def test_a_ban_of_the_loser_takes_nothing_from_the_winner(clock, ann, bob):
    path, *_ = won_race(clock, ann, bob)
    accounts.set_banned(bob.player, True)
    assert ratings(ann.get(path)) == [1579]


def test_async_is_decided_when_the_last_clock_passes_the_winners_time(clock, ann, bob, cat):
    path = make(ann, "async", seats=3)
    mine = ann.post(f"{path}/play")
    clock.shift(100)
    win(ann, mine)
    resign(bob, bob.post(f"{path}/play"))
    assert ann.get(path)["decided"] is None  # a seat is free
    cat.post(f"{path}/join")
    assert ann.get(path)["decided"] is None  # a game can still be begun
    cat.post(f"{path}/play")
    ann.post(f"{path}/seen", 204)
    clock.shift(100)
    assert ann.get(path)["decided"] is None  # it could still be tied
    clock.shift(0.001)
    advance_challenges()
    assert news(ann) == ["You won against bob and cat."]
    assert column(ann.get(path), "status").count("playing") == 1


def test_pairing_lets_both_go_once_it_is_decided(clock, ann, bob):
    _, _, theirs = won_race(clock, ann, bob)
    bob.post("/pairing", 202, suits=1)
    assert bob.get(f"/games/{theirs['id']}")["status"] == "playing"


def test_fresh_resigns_the_abandoned_race_and_never_one_that_is_not_yet_known(clock, ann, bob, cat):
    path = pair(ann, bob)
    mine, _ = begin(clock, path, ann, bob)
    assert path_of(ann.post("/pairing", suits=1)) == path
    ann.post("/pairing", 202, suits=1, fresh=True)
    assert ann.get(f"/games/{mine['id']}")["status"] == "resigned"
    stock()
    second = cat.post("/pairing", suits=1)["id"]
    assert ann.post("/pairing", suits=1, fresh=True)["id"] == second
    ann.post("/pairing", 202, suits=1, fresh=True)
    assert cat.get(f"/challenges/{second}")["status"] == "cancelled"
