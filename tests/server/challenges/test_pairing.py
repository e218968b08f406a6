from server.challenges.models import Challenge
from tests.server.challenges.scenes import begin, column, pair, path_of, resign, stock
from tests.support.api import Caller


def test_two_who_ask_get_the_same_race_until_their_game_ends(clock, ann, bob):
    path = pair(ann, bob)
    race = ann.post("/pairing", suits=1)
    assert (path_of(race), race["rated"], race["origin"]) == (path, True, "pairing")
    assert column(race, "player") == ["ann", "bob"]
    mine, _ = begin(clock, path, ann, bob)
    assert path_of(ann.post("/pairing", suits=2)) == path
    resign(ann, mine)
    assert ann.post("/pairing", 202, suits=1)["waiting_for"] == "rival"


def test_only_the_same_suits_and_the_same_league_meet(ann, bob):
    stock()
    first, second = (Caller().register(bot=True) for _ in range(2))
    ann.post("/pairing", 202, suits=1)
    ann.post("/pairing", 202, suits=1)
    bob.post("/pairing", 202, suits=2)
    first.post("/pairing", 202, suits=1)
    assert column(second.post("/pairing", suits=1), "player") == [first.name, second.name]


def test_nobody_is_paired_with_one_who_has_gone(clock, ann, bob, cat):
    stock()
    ann.post("/pairing", 202, suits=1)
    clock.shift(7)
    bob.post("/pairing", 202, suits=1)
    bob.delete("/pairing")
    cat.post("/pairing", 202, suits=1)
    assert not Challenge.objects.exists()


def test_an_empty_pool_keeps_both_waiting_and_says_why(clock, ann, bob, cat):
    ann.post("/pairing", 202, suits=1)
    clock.shift(1)
    assert bob.post("/pairing", 202, suits=1)["waiting_for"] == "deal"
    stock()
    assert column(cat.post("/pairing", suits=1), "player") == ["ann", "cat"]


def test_a_rival_who_does_not_turn_up_costs_30_seconds(clock, ann, bob):
    path = pair(ann, bob)
    ann.post(f"{path}/play", 202)
    clock.shift(30)
    ann.post("/pairing", 202, suits=1)
    assert ann.get(path)["cancellation"] == "not_begun"


def test_withdrawing_cancels_a_race_only_before_its_start(clock, ann, bob):
    path = pair(ann, bob)
    ann.delete("/pairing")
    assert bob.get(path)["status"] == "cancelled"
    path = pair(ann, bob)
    begin(clock, path, ann, bob)
    ann.delete("/pairing")
    assert column(bob.get(path), "status") == ["playing", "playing"]
