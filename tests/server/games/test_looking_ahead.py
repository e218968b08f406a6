"""Where players begin at different times, a win that took back a deal ranks after the others."""

import csv
from itertools import product

import pytest

from server.games.models import Contest
from server.operations.services.audit import Audit
from tests.server.challenges.scenes import begin, column, make, resign, turn_a_card
from tests.server.clubs.scenes import found_club, go_to, season
from tests.server.tournaments.scenes import organise, start, totals
from tests.support.api import PASSWORD, Caller
from tests.support.games import look_ahead, publish_daily, win

DAILY = "/daily/today/1"


def win_in(clock, seconds, caller, game, *, looking=False):
    game = look_ahead(caller, game) if looking else game
    clock.shift(seconds)
    return win(caller, game)


def win_daily(clock, seconds, caller, **how):
    return win_in(clock, seconds, caller, caller.post(f"{DAILY}/play", 201), **how)


def places(entries):
    return [(entry["rank"], entry["player"], entry["demoted"]) for entry in entries]


def test_only_taking_back_a_deal_is_looking_ahead(clock, ann):
    publish_daily()
    game = ann.move(turn_a_card(ann, ann.post(f"{DAILY}/play", 201)), "U")
    game = ann.move(game, "D")
    assert (game["looked_ahead"], game["clean_first"]) == (False, True)
    game = ann.move(game, "U", "D")
    assert game["looked_ahead"]
    assert ann.get(f"/games/{game['id']}")["looked_ahead"]


def test_a_refused_list_looks_at_nothing_and_a_copy_keeps_the_look(ann):
    game = ann.post("/games", 201, suits=1, number=1)
    ann.move(game, "D", "U", "U", expect=422)
    assert not ann.get(f"/games/{game['id']}")["looked_ahead"]
    ann.move(game, "D", "U")
    copies = [ann.post("/games", 201, game=game["id"], after=after) for after in (1, 2)]
    assert [copy["looked_ahead"] for copy in copies] == [False, True]


def test_every_page_order_and_export_of_a_daily_agrees(clock, ann, bob, cat, visitor):
    publish_daily()
    dan, eve, fay = (Caller().register(name) for name in ("dan", "eve", "fay"))
    win_daily(clock, 60, ann, looking=True)
    win_daily(clock, 900, bob)
    win_daily(clock, 61, cat, looking=True)
    win_daily(clock, 61, dan, looking=True)
    padded = eve.post(f"{DAILY}/play", 201)
    for _ in range(3):
        padded = turn_a_card(eve, padded)
        while padded["move_count"] > 2 * padded["undo_count"]:
            padded = eve.move(padded, "U")
    assert not win_in(clock, 901, eve, padded)["looked_ahead"]
    resign(fay, look_ahead(fay, fay.post(f"{DAILY}/play", 201)))
    expected = {"bob": 1, "eve": 2, "ann": 3, "cat": 4, "dan": 4}

    for route, order in product(("leaderboard", "standings"), ("time", "moves")):
        path = f"{DAILY}/{route}?order={order}"
        one_by_one = [visitor.get(f"{path}&limit=1&offset={n}")["entries"][0] for n in range(5)]
        assert one_by_one == visitor.get(path)["entries"][:5]
        assert {entry["player"]: entry["rank"] for entry in one_by_one} == expected
        assert [entry["demoted"] for entry in one_by_one] == [False] * 2 + [True] * 3
        assert {p.name: p.get(path)["me"]["rank"] for p in (ann, bob, cat, dan, eve)} == expected
    last = fay.get(f"{DAILY}/standings")["me"]
    assert (last["rank"], last["looked_ahead"], last["demoted"]) == (6, True, False)
    file = visitor.send("GET", f"{DAILY}/leaderboard.csv").content.decode("utf-8-sig")
    rows = [(row["rank"], row["looked_ahead"]) for row in csv.DictReader(file.splitlines())]
    assert rows == [("1", "0"), ("2", "0"), ("3", "1"), ("4", "1"), ("4", "1")]
    assert list(Audit().faults()) == []


def test_a_club_scores_it_lower_even_after_the_account_has_gone(clock, ann, bob, cat):
    club = found_club(cat, ann, bob)
    publish_daily()
    win_daily(clock, 60, ann, looking=True)
    win_daily(clock, 900, bob)
    for order in ("time", "moves"):
        entries = cat.get(f"{club}{DAILY}?order={order}")["entries"]
        assert places(entries) == [(1, "bob", False), (2, "ann", True)]
    assert season(cat, club) == [(1, "bob", 2), (2, "ann", 1)]
    go_to(clock, 4, 2)
    ann.delete("/me", password=PASSWORD)
    assert season(cat, club)[0] == (1, "bob", 2)


def test_a_daily_from_before_the_rule_keeps_its_ranking(clock, ann, bob):
    publish_daily()
    Contest.objects.update(clean_first=False)
    win_daily(clock, 60, ann, looking=True)
    win_daily(clock, 900, bob)
    entries = ann.get(f"{DAILY}/leaderboard")["entries"]
    assert places(entries) == [(1, "ann", False), (2, "bob", False)]
    assert entries[0]["looked_ahead"]


@pytest.mark.parametrize(
    ("mode", "first", "second"), [("async", "bob", "ann"), ("race", "ann", "bob")]
)
def test_only_an_async_round_scores_it_lower(clock, ann, bob, cat, mode, first, second):
    path = organise(cat, ann, bob, mode=mode, rounds=1)
    hers, his = start(clock, path, cat, ann, bob)
    win_in(clock, 30, ann, hers, looking=True)
    win_in(clock, 30, bob, his)
    assert totals(cat, path) == [(1, first, 2), (2, second, 1)]
    assert cat.get(path)["rounds"][0]["clean_first"] == (mode == "async")


def test_a_race_goes_to_the_first_win(clock, ann, bob):
    path = make(ann)
    hers, his = begin(clock, path, ann, bob)
    win_in(clock, 30, ann, hers, looking=True)
    win_in(clock, 30, bob, his)
    assert (ann.get(path)["winner"], column(ann.get(path), "looked_ahead")) == (
        "ann",
        [True, False],
    )
