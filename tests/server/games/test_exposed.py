"""After a restore, what was still to be played on a sealed deal counts for nothing."""

from server.games.services.contests import expose_unfinished
from server.operations.services.audit import Audit
from tests.server.challenges.scenes import begin, column, pair, path_of, resign, stock
from tests.server.clubs.scenes import end_game, found_club, play_daily, season
from tests.server.tournaments.scenes import organise, start, totals
from tests.support.games import publish_daily, win

DAILY = "/daily/today/1"


def test_a_daily_keeps_only_the_results_that_had_ended(clock, ann, bob, cat):
    club = found_club(ann, bob, cat)
    publish_daily()
    play_daily(clock, ann, "turned")
    begun = bob.post(f"{DAILY}/play", 201)
    assert expose_unfinished() == 1
    later = [win(bob, begun), play_daily(clock, cat, "won")]
    assert [(game["status"], game["ranked"]) for game in later] == [("won", False)] * 2
    assert not ann.get(DAILY)["ranked"]
    assert [entry["player"] for entry in ann.get(f"{DAILY}/standings")["entries"]] == ["ann"]
    assert [entry["player"] for entry in ann.get(f"{club}{DAILY}")["entries"]] == ["ann"]
    assert season(ann, club) == [(1, "ann", 1)]
    assert list(Audit().faults()) == []


def test_a_round_scores_only_those_too_and_the_next_is_ranked(clock, ann, bob, cat):
    path = organise(cat, ann, bob)
    hers, his = start(clock, path, cat, ann, bob)
    end_game(clock, ann, hers, "dealt")
    expose_unfinished()
    end_game(clock, bob, his, "won")
    assert totals(cat, path) == [(1, "ann", 1), (2, "bob", 0)]
    clock.shift(10)
    assert bob.post(f"{path}/play")["ranked"]


def test_a_race_that_had_not_been_decided_is_not_rated(clock, ann, bob):
    path = pair(ann, bob)
    expose_unfinished()
    hers, his = begin(clock, path, ann, bob)
    win(ann, hers)
    resign(bob, his)
    race = ann.get(path)
    assert (race["ranked"], race["rated"], column(race, "rating")) == (False, False, [None, None])


def test_one_that_had_been_decided_stays_rated(clock, ann, bob):
    path = pair(ann, bob)
    hers, his = begin(clock, path, ann, bob)
    win(ann, hers)
    before = column(ann.get(path), "rating")
    expose_unfinished()
    resign(bob, his)
    assert None not in before
    assert (ann.get(path)["rated"], column(ann.get(path), "rating")) == (True, before)


def test_nobody_is_paired_with_a_result_on_such_a_deal(clock, ann, bob):
    stock()
    path = path_of(ann.post("/pairing", suits=1, mode="async"))
    win(ann, ann.post(f"{path}/play"))
    expose_unfinished()
    stock()
    assert path_of(bob.post("/pairing", suits=1, mode="async")) != path
