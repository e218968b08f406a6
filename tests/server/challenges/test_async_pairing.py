"""Pairing across time."""

from datetime import timedelta

import pytest

from server.accounts.services import accounts
from server.challenges.models import Challenge, terms
from server.challenges.tasks import advance_challenges
from tests.server.challenges.scenes import (
    column,
    news,
    path_of,
    ratings,
    resign,
    stock,
    turn_a_card,
)
from tests.support.api import Caller, code
from tests.support.games import win


def ask(caller, suits=1):
    stock(suits)
    return caller.post("/pairing", suits=suits, mode="async")


def leave_a_result(caller, suits=1):
    path = path_of(ask(caller, suits))
    resign(caller, turn_a_card(caller, caller.post(f"{path}/play")))
    return path


def queue(caller):
    return next(
        (q["race"], q["results"]) for q in caller.get("/pairing")["entries"] if q["suits"] == 1
    )


def test_the_next_to_ask_races_the_ghost_and_both_are_rated(clock, ann, bob):
    first = ask(ann)
    path = path_of(first)
    assert (first["mode"], first["rated"], first["seats"], first["time_limit"]) == (
        "async",
        True,
        2,
        1800,
    )
    assert path_of(ask(ann)) == path
    resign(ann, turn_a_card(ann, ann.post(f"{path}/play")))
    clock.shift(timedelta(days=6, hours=23))
    second = ask(bob)
    assert (path_of(second), path_of(ask(bob))) == (path, path)
    assert (second["closes_at"], second["deal"]["secret"]) == ("2031-03-18T11:30:00Z", None)
    assert bob.get(f"{path}/ghost/ann")["moments"][-1]["face_down"] < 44
    assert news(bob, "your_turn") == ["It is your turn against ann."]
    win(bob, bob.post(f"{path}/play"))
    assert news(ann) == ["bob won. Your rating went to 1421 (-79)."]
    assert (ann.get(path)["winner"], ann.get(path)["forfeit"]) == ("bob", None)


def test_only_an_ended_game_of_the_same_suits_and_league_is_given_oldest_first(
    clock, ann, bob, cat
):
    playing = path_of(ask(ann))
    ann.post(f"{playing}/play")
    leave_a_result(Caller().register(bot=True))
    leave_a_result(ann, suits=2)
    older, newer = leave_a_result(ann), leave_a_result(ann)
    assert len({playing, older, newer}) == 3
    assert (path_of(ask(bob)), path_of(ask(cat))) == (older, newer)
    assert column(ask(Caller().register()), "status") == ["waiting"]
    clock.shift(1800)
    assert path_of(ask(Caller().register())) == playing


def test_the_second_seat_is_neither_chosen_nor_given_up(ann, bob, cat):
    path = leave_a_result(ann)
    for route in ("join", "play"):
        assert code(cat.post(f"{path}/{route}", 409)) == "full"
    ann.post(f"{path}/close", 403)
    ask(bob)
    bob.post(f"{path}/leave", 409)
    bob.post(f"{path}/decline", 404)
    bob.delete("/pairing")
    assert column(bob.get(path), "player") == ["ann", "bob"]


@pytest.mark.parametrize("by_job", [True, False])
def test_not_beginning_in_24_hours_is_a_rated_loss(clock, ann, bob, by_job):
    path = leave_a_result(ann)
    ask(bob)
    clock.shift(timedelta(hours=24, seconds=-1))
    assert ann.get(path)["forfeit"] is None
    clock.shift(1)
    if by_job:
        advance_challenges()
        assert Challenge.objects.get().phase == "finished"
    end = ann.get(path)
    assert (end["forfeit"], end["winner"], end["decided"], ratings(end)) == (
        "bob",
        None,
        None,
        [1579, 1421],
    )
    assert news(bob) == ["You did not begin in time. Your rating went to 1421 (-79)."]
    assert code(bob.post(f"{path}/play", 409)) == "closed"


def test_beginning_at_the_last_moment_leaves_the_whole_time_and_walking_away_loses(clock, ann, bob):
    path = leave_a_result(ann)
    ask(bob)
    clock.shift(timedelta(hours=24, seconds=-1))
    bob.post(f"{path}/play")
    clock.shift(1799)
    assert ann.get(path)["status"] == "running"
    clock.shift(1)
    assert (ann.get(path)["winner"], ratings(ann.get(path))) == ("ann", [1579, 1421])


def test_a_result_that_nobody_takes_is_not_rated(clock, ann, bob):
    path = leave_a_result(ann)
    clock.shift(timedelta(days=7))
    assert path_of(ask(bob)) != path
    assert (ann.get(path)["forfeit"], news(ann)) == (None, ["It ended with no winner."])


def test_two_players_meet_three_times_a_day_whoever_goes_first(clock, ann, bob):
    for first, second in ((ann, bob), (bob, ann), (ann, bob)):
        assert leave_a_result(first) == leave_a_result(second)
    waiting = leave_a_result(ann)
    assert leave_a_result(bob) != waiting
    clock.shift(timedelta(days=1))
    assert path_of(ask(bob)) == waiting


def test_a_result_waits_for_another_rival_if_its_first_is_banned(ann, bob, cat):
    path = leave_a_result(ann)
    ask(bob)
    accounts.set_banned(bob.player, True)
    assert column(ask(cat), "player") == ["ann", "cat"]
    assert cat.get(path)["status"] == "running"


def test_a_guest_and_an_empty_pool_are_refused(ann):
    Caller().as_guest().post("/pairing", 403, suits=1, mode="async")
    ann.post("/pairing", 503, suits=1, mode="async")
    assert not Challenge.objects.exists()


def test_one_player_cannot_leave_results_without_end(settings, monkeypatch, ann):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(terms, "MAX_UNPAIRED", 2)
    leave_a_result(ann), leave_a_result(ann), stock()
    assert (
        "waiting for a rival"
        in ann.post("/pairing", 429, suits=1, mode="async")["error"]["message"]
    )


def test_the_queues_count_only_whom_the_caller_could_meet(clock, ann, bob, visitor):
    leave_a_result(ann)
    assert queue(bob) == (0, 1)
    ann.post("/pairing", 202, suits=1)
    assert [queue(c) for c in (visitor, bob, ann, Caller().register(bot=True))] == [
        (1, 1),
        (1, 1),
        (0, 0),
        (0, 0),
    ]
    clock.shift(7)
    assert queue(bob) == (0, 1)


def test_a_first_game_begun_at_the_last_moment_still_meets_a_rival(clock, ann, bob):
    path = path_of(ask(ann))
    clock.shift(timedelta(days=7, minutes=-10))
    ann.post(f"{path}/play")
    clock.shift(1800)
    assert path_of(ask(bob)) == path
