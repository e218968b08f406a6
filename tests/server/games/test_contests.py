"""The life that every contest shares, on a contest that is nothing but its row."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from server.accounts.services import accounts
from server.core.errors import ApiError
from server.games.models import Contest, Event, Game, League
from server.games.models.eligibility import BARRED_BY, Objection, Use, counts_for, objections
from server.games.selectors.standings import standings, winning_game
from server.games.services import contests, results
from server.games.tasks import expire_games
from tests.server.challenges.scenes import begin, make, resign, stock, turn_a_card
from tests.support.api import Caller, code
from tests.support.games import publish_daily, win

HOUR = timedelta(hours=1)


def new_contest(**terms):
    deal = stock()
    deal.shelf = None
    deal.save()
    contest = Contest(kind="daily", topic="round", deal=deal)
    for name, value in ({"closes_at": timezone.now() + HOUR} | terms).items():
        setattr(contest, name, value)
    return contests.create(contest, "day", 1)


def enter(contest, caller):
    game, _ = contests.enter(contest, caller.player, timezone.now())
    return caller.get(f"/games/{game.id}")


def refusal_of(contest, caller):
    with pytest.raises(ApiError) as refusal:
        enter(contest, caller)
    return refusal.value.error["code"]


def names(ranked):
    return [(rank, game.player.username) for rank, game in ranked]


def closings():
    return Event.objects.filter(kind=Event.Kind.CONTEST_CLOSED).count()


def test_it_closes_at_its_time_once_and_unseals_its_deal(clock, ann, bob, visitor):
    contest = new_contest()
    won, left = win(ann, enter(contest, ann)), enter(contest, bob)
    clock.shift(HOUR - timedelta(milliseconds=1))
    expire_games()
    assert code(visitor.get(f"/games/{won['id']}/replay", 403)) == "sealed"
    clock.shift(60)
    expire_games()
    assert Game.objects.get(id=left["id"]).status == "expired"
    assert Contest.objects.get().closed_at == contest.closes_at
    assert contests.close(contest, timezone.now())  # from an object that is out of date
    assert closings() == 1
    assert visitor.get(f"/games/{won['id']}/replay")["deal"]["secret"] == contest.deal.secret
    assert winning_game(standings(contest)).id == won["id"]
    call_command("audit")


def test_with_a_capacity_the_last_move_closes_it_and_shows_the_secret(clock, ann, bob):
    contest = new_contest(capacity=2)
    assert resign(ann, enter(contest, ann))["deal"]["secret"] is None
    last = enter(contest, bob)
    assert refusal_of(contest, Caller().register()) == "full"
    assert win(bob, last)["deal"]["secret"] == contest.deal.secret
    assert closings() == 1


def test_entry_is_once_and_ends_before_play_does(clock, ann, bob):
    contest = new_contest(entry_closes_at=timezone.now() + HOUR / 2, time_limit=2400)
    first = enter(contest, ann)
    assert first["deadline"] == "2031-03-10T12:40:00Z"
    clock.shift(HOUR / 2)
    assert enter(contest, ann)["id"] == first["id"]
    assert refusal_of(contest, bob) == "closed"
    resign(ann, first)
    assert closings() == 0


def test_a_scheduled_one_starts_all_its_clocks_together(clock, ann, bob):
    contest = new_contest(closes_at=None, time_limit=60)
    assert refusal_of(contest, ann) == "closed"
    contests.schedule(contest, timezone.now())
    clock.shift(2)
    [game] = contests.open_for(contest, [ann.player])
    assert ann.get(f"/games/{game.id}")["elapsed_ms"] == 2000
    assert refusal_of(contest, bob) == "closed"


def test_a_cancelled_one_stays_sealed_for_good(clock, ann):
    contest = new_contest()
    contests.cancel(contest)
    clock.shift(2 * HOUR)
    expire_games()
    assert contests.close(contest, timezone.now())
    assert (contest.status, contest.deal.sealed, closings()) == ("cancelled", True, 0)


def test_a_large_one_closes_in_batches_and_is_sealed_until_the_last(clock, db, monkeypatch):
    monkeypatch.setattr(contests, "EXPIRED_AT_ONCE", 2)
    contest = new_contest()
    for _ in range(5):
        enter(contest, Caller().as_guest())
    assert not contests.close(contest, timezone.now())  # early, as an organiser might
    assert (Game.objects.filter(status="expired").count(), contest.deal.sealed) == (2, True)
    assert refusal_of(contest, Caller().as_guest()) == "closed"
    expire_games()
    contest.refresh_from_db()
    assert (Game.objects.filter(status="expired").count(), contest.deal.sealed) == (5, False)
    call_command("audit")


def test_a_clock_that_steps_forward_and_back_does_not_reopen_a_daily(clock, ann, bob, visitor):
    deal = publish_daily()
    game = ann.post("/daily/today/1/play", 201)
    clock.shift(timedelta(days=2))
    assert visitor.get("/daily/2031-03-10/1")["deal"]["secret"] == deal.secret
    clock.shift(timedelta(days=-2))
    daily = visitor.get("/daily/today/1")
    assert (daily["closed"], daily["deal"]["secret"]) == (True, deal.secret)
    assert code(bob.post("/daily/today/1/play", 409)) == "closed"
    assert code(ann.move(game, "D", expect=409)) == "game_over"


@pytest.mark.parametrize("mode", ["race", "async"])
def test_nor_a_challenge(clock, ann, bob, visitor, mode):
    path = make(ann, mode)
    game = begin(clock, path, ann, bob)[0] if mode == "race" else ann.post(f"{path}/play")
    clock.shift(timedelta(days=8))
    assert ann.get(f"/games/{game['id']}")["deal"]["secret"]
    clock.shift(timedelta(days=-8))
    assert visitor.get(path)["status"] == "finished"
    assert code(Caller().register().post(f"{path}/play", 409)) == "closed"
    assert code(ann.move(game, "D", expect=409)) == "game_over"


def test_standings_are_among_any_set_of_players(clock, ann, bob):
    contest, robot, cat = (
        new_contest(),
        Caller().register("robot", bot=True),
        Caller().register("cat"),
    )
    win(robot, enter(contest, robot))
    turn_a_card(ann, enter(contest, ann))
    for caller in (bob, cat):
        enter(contest, caller)
    assert sorted(names(standings(contest))) == [(1, "robot"), (2, "ann"), (3, "bob"), (3, "cat")]
    assert names(standings(contest, league=League.PEOPLE))[0] == (1, "ann")
    assert names(standings(contest, league=League.BOTS)) == [(1, "robot")]
    assert names(standings(contest, players=[cat.player, ann.player])) == [(1, "ann"), (2, "cat")]
    assert standings(contest, players=[]) == []


def test_each_use_bars_the_same_results_in_sql_as_in_python(clock, db):
    contest = new_contest()
    callers = {objection: Caller().register() for objection in Objection}
    callers[Objection.GUEST] = Caller().as_guest()
    ids = {key: win(caller, enter(contest, caller))["id"] for key, caller in callers.items()}
    contests.close(contest, timezone.now())  # whether a result counts can change after this
    accounts.set_banned(callers[Objection.BANNED].player, True)
    results.set_voided(Game.objects.get(id=ids[Objection.VOIDED]), True)
    Game.objects.filter(id=ids[Objection.HELD]).update(held=True)
    Game.objects.filter(id=ids[Objection.ASSISTED]).update(assisted=True)
    Game.objects.filter(id=ids[Objection.UNRANKED]).update(ranked=False)
    games = {key: Game.objects.get(id=game_id) for key, game_id in ids.items()}
    assert all(objections(game.player, game) == {key} for key, game in games.items())
    for use in Use:
        expected = {game for key, game in games.items() if key not in BARRED_BY[use]}
        assert {game for _, game in standings(contest, use)} == expected
        assert {game for game in games.values() if counts_for(use, game.player, game)} == expected
