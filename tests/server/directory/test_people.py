"""Public profiles, and the search for a player."""

import json

import pytest

from server.accounts.services import accounts
from server.challenges.services import computer
from tests.server.challenges.scenes import make, outplay, pair, path_of, resign, stock
from tests.support.api import Caller
from tests.support.games import publish_daily, win


def contests(caller, name="ann"):
    return [each["contest"]["url"] for each in caller.get(f"/players/{name}")["contests"]]


def test_a_profile_has_ratings_with_their_history_streaks_and_contests(clock, ann, bob, visitor):
    outplay(clock, first := pair(ann, bob), ann, bob)
    outplay(clock, second := pair(ann, bob), bob, ann)
    clock.shift(1)
    publish_daily()
    win(ann, ann.post("/daily/today/1/play", 201))
    profile = visitor.get("/players/ANN")
    (line,) = profile["ratings"]
    assert [point["rating"] for point in line["history"]] == [1579, line["rating"]]
    assert (profile["username"], profile["streaks"][0]["current"]) == ("ann", 1)
    assert [(c["contest"]["url"], c["replay"], c["place"]) for c in profile["contests"]] == [
        ("/daily/2031-03-10/1", False, None),
        (second, True, 2),
        (first, True, 1),
    ]


def test_practice_stays_private_even_when_a_link_carried_it(ann, bob, visitor):
    game = resign(ann, ann.move(ann.post("/games", 201, suits=1, number=1), "D"))
    path = path_of(ann.post("/challenges", 201, game=game["id"], opponent="bob"))
    resign(bob, bob.post(f"{path}/play"))
    assert game["id"] not in json.dumps(visitor.get("/players/ann"))
    assert (contests(visitor), contests(visitor, "bob")) == ([], [path])


def test_no_listed_challenge_leads_to_a_seat(clock, ann, bob, visitor):
    link = make(ann, "async")
    resign(ann, ann.post(f"{link}/play"))
    outplay(clock, race := make(ann), ann, bob)
    assert contests(visitor) == [race]
    stock(), stock()
    outplay(clock, second := path_of(ann.post(f"{race}/rematch", 201)), ann, bob)
    third = path_of(ann.post(f"{second}/rematch", 201))
    assert contests(visitor) == []
    ann.post(f"{third}/leave")
    assert contests(visitor) == [second, race]


def test_a_room_with_free_seats_is_listed_only_an_hour_after_its_race(clock, ann, bob, visitor):
    path = make(ann, seats=5)
    bob.post(f"{path}/join")
    ann.post(f"{path}/start")
    clock.shift(3)
    for caller in (ann, bob):
        resign(caller, caller.post(f"{path}/play"))
    assert contests(visitor) == []
    clock.shift(3600)
    assert contests(visitor) == [path]


def test_the_banned_and_the_unknown_have_no_profile(ann, visitor):
    accounts.set_banned(ann.player, True)
    for name in ("ann", "nobody"):
        visitor.get(f"/players/{name}", 404)


@pytest.mark.parametrize(
    ("q", "found"),
    [
        ("AN", ["an_a", "ann", "Anna", "bann"]),
        ("an_", ["an_a"]),
        ("%25", []),
        ("%C3%89M", ["émile"]),
        ("g", []),
        ("c", []),
    ],
)
def test_names_are_found_by_any_part(ann, visitor, q, found):
    for name in ("Anna", "an_a", "émile", "bann"):
        Caller().register(name)
    accounts.set_banned(Caller().register("anne").player, True)
    Caller().as_guest(), computer.seat("club")
    names = [each["username"] for each in visitor.get(f"/players?q={q}")["entries"]]
    assert sorted(names, key=str.lower) == found


@pytest.mark.parametrize("query", ["", "?q=", "?q=%00", "?q=" + "a" * 61])
def test_a_search_needs_a_name(visitor, query):
    assert "q" in visitor.get(f"/players{query}", 400)["error"]["fields"]
