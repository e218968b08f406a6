import logging
import random
import runpy

import pytest
from django.test import Client

import server.settings
from server.core import queues
from server.fairplay.models import Case, Milestone, Screening, Sitting
from server.fairplay.selectors import review_queue
from server.fairplay.services import cases, queue, records, screening
from server.games.models import Event, Game
from server.operations.tasks import clean_up
from spider.player import Player, play_out
from spider.screen import screen
from tests.server.challenges.scenes import begin, column, pair, resign
from tests.server.fairplay.scenes import (
    DAILY,
    enter,
    honest_win,
    listed,
    now,
    play,
    screen_all,
    signs,
    start_of,
)
from tests.support.api import PASSWORD, Caller
from tests.support.games import publish_daily, short_line, win
from tests.support.secrecy import leaks


def test_a_solved_win_is_held_once_and_an_honest_one_stands(daily_deal, ann, bob, caplog):
    caplog.set_level(logging.DEBUG)
    solved, honest = win(ann, enter(ann)), play(bob, enter(bob), honest_win(daily_deal.start()))
    assert sorted(listed(ann)) == ["ann", "bob"]
    screen_all()
    assert (now(ann, solved)["held"], now(bob, honest)["held"], listed(ann)) == (
        True,
        False,
        ["bob"],
    )
    assert ("engine" in signs(solved), signs(honest)) == (True, set())
    found = Case.objects.get().signs
    screening.screen(Game.objects.get(id=solved["id"]))
    assert Case.objects.get().signs == found
    assert Event.objects.filter(kind=Event.Kind.RESULT_CHANGED).count() == 1
    assert leaks([caplog.text, found], daily_deal) == []


def test_a_lost_game_is_screened_but_not_a_bots_a_friendly_or_one_with_no_move(
    daily_deal, ann, bob
):
    bot = Caller().register(bot=True)
    lost, bots = resign(ann, win(ann, enter(ann), leaving=1)), win(bot, enter(bot))
    unmoved, practice = (
        resign(bob, enter(bob)),
        win(bob, bob.post("/games", 201, suits=1, number=1)),
    )
    screen_all()
    held = set(Game.objects.filter(held=True).values_list("id", flat=True))
    assert held == {lost["id"]}
    assert not any(map(signs, (bots, unmoved, practice)))


def test_with_the_setting_off_nothing_is_screened(settings, daily_deal, ann):
    settings.FAIR_PLAY = False
    win(ann, enter(ann))
    screen_all()
    assert (listed(ann), Screening.objects.count()) == (["ann"], 0)


def test_a_result_that_was_approved_before_its_screen_is_not_held_again(settings, daily_deal, ann):
    settings.MIN_MS_PER_MOVE = 60_000
    game = win(ann, enter(ann))
    assert (game["held"], signs(game), review_queue().count()) == (True, {"pace"}, 1)
    cases.approve(Game.objects.get(id=game["id"]))
    screen_all()
    assert ("engine" in signs(game), listed(ann)) == (True, ["ann"])


def test_a_screen_that_is_cut_off_is_taken_up_again_and_one_that_keeps_failing_is_queued(
    clock, db, ann, bob
):
    def die(game):
        raise KeyboardInterrupt

    publish_daily()
    for caller, deaths in ((ann, 1), (bob, queues.MAX_ATTEMPTS)):
        win(caller, enter(caller))
        for _ in range(deaths):
            with pytest.raises(KeyboardInterrupt):
                queue.work(die, seconds=1)
            clock.shift(queues.LEASE)
        screen_all()
    assert listed(ann) == ["bob"]
    assert review_queue().get(case__game__player=bob.id).case.flags == [queue.UNSCREENED]


def test_wins_go_ahead_of_other_games(daily_deal, ann, bob):
    lost, won, order = resign(ann, ann.move(enter(ann), "D")), win(bob, enter(bob)), []
    queue.work(lambda game: order.append(game.id), seconds=60)
    assert order == [won["id"], lost["id"]]


def test_a_held_winner_gives_the_rating_back_and_a_held_loser_keeps_the_loss(clock, ann, bob):
    path = pair(ann, bob)
    mine, theirs = begin(clock, path, ann, bob)
    win(ann, mine)
    resign(bob, theirs)
    assert bob.get("/ladder/1")["count"] == 2
    screen_all()
    end = bob.get(path)
    assert (end["winner"], end["winner_held"], column(end, "rating")) == ("ann", True, [None, None])
    assert bob.get("/me/inbox")["results"][0]["winner_held"]
    assert "subject to review" in Client().get(path).text

    path = pair(ann, bob)
    mine, theirs = begin(clock, path, ann, bob)
    resign(ann, win(ann, mine, leaving=1))
    play(bob, theirs, honest_win(start_of(theirs)))
    rated = column(bob.get(path), "rating")
    screen_all()
    end = bob.get(path)
    assert (end["winner_held"], column(end, "held")) == (False, [False, True])
    assert column(end, "rating") == rated == [{"before": 1500, "after": a} for a in (1579, 1421)]


@pytest.mark.parametrize("source_ends_first", [True, False])
def test_the_later_of_two_equal_lines_is_the_copy(clock, db, ann, source_ends_first):
    guest, line = Caller().as_guest(), honest_win(publish_daily().start())
    rehearsal = play(guest, enter(guest), line[:-1])
    clock.shift(60)
    if source_ends_first:
        resign(guest, rehearsal)
        screen_all()
    copy = play(ann, enter(ann), ["D", "U", *line])
    screen_all()
    resign(guest, rehearsal)
    screen_all()
    assert (signs(copy), signs(rehearsal), listed(ann)) == ({"copied"}, set(), [])


def test_a_line_from_ones_own_bot_is_a_copy(clock, db, ann):
    bot, line = Caller().register(bot=True), honest_win(publish_daily().start())
    play(bot, enter(bot), line)
    clock.shift(60)
    copy = play(ann, enter(ann), line)
    screen_all()
    assert signs(copy) == {"copied"}


def test_a_timers_pace_is_held_and_a_persons_is_not(clock, db, settings, ann, bob):
    settings.MIN_MS_PER_MOVE, start, dice = 150, publish_daily().start(), random.Random(1)
    timed = play(ann, enter(ann), honest_win(start), lambda: clock.shift(5))
    line = honest_win(start, 1000)
    human = play(bob, enter(bob), line, lambda: clock.shift(dice.lognormvariate(1.5, 0.6)))
    assert not timed["held"]
    screen_all()
    assert (signs(timed), "pace" in signs(human)) == ({"pace"}, False)


def test_foresight_adds_up_over_games_that_are_each_below_the_limit(clock, db, ann):
    alone = []
    for _ in range(20):
        clock.shift(86_400)
        start = publish_daily().start()
        line = [*"DDDDDUUUUU", *short_line(start)]
        game = play(ann, enter(ann), line)
        alone.append(screen(start, line))
        screen_all()
        if "record" in signs(game):
            break
    assert signs(game) >= {"record"}
    assert alone[0].foresight < Screening.objects.get(game=game["id"]).record


def test_a_record_counts_unfinished_and_unplayed_games_as_they_stand(clock, db, ann, monkeypatch):
    starts = [publish_daily(suits).start() for suits in (1, 2, 4)]
    games = []
    for start in starts:
        clock.shift(1)
        games.append(ann.post(f"/daily/today/{start.suits}/play", 201))
    lines = [short_line(starts[0])[:60], [], ["D"]]
    games = [play(ann, game, line) for game, line in zip(games, lines, strict=True)]
    resign(ann, games[2])
    monkeypatch.setattr(records, "CAUGHT_UP_AT_ONCE", 1)
    screen_all()
    assert Screening.objects.get(game=games[2]["id"]).record is None
    each = [screen(start, line).foresight for start, line in zip(starts, lines, strict=True)]
    assert records.record_of(ann.player) == pytest.approx(records.record_foresight(each))


def test_a_second_attempt_in_one_browser_is_flagged_but_one_from_its_address_is_not(
    daily_deal, bob
):
    def attempt(browser, route, **body):
        def post(path, **body):
            return browser.post(f"/api/v1{path}", body, "application/json").json()

        post(route, session=True, **body)
        game = post(f"{DAILY}/play")["id"]
        post(f"/games/{game}/moves", after=0, moves=["D"])
        post(f"/games/{game}/resign")
        browser.delete("/api/v1/session")
        return game

    shared = Client()
    attempt(shared, "/guests")
    second = attempt(shared, "/accounts", username="cat", password=PASSWORD)
    attempt(Client(), "/guests")
    resign(bob, bob.move(enter(bob), "D"))
    screen_all()
    case = review_queue().get().case
    assert (case.game_id, case.game.held, case.signs) == (second, False, [])
    assert "same browser" in case.flags[0]


def test_signs_are_public_only_once_the_contest_has_closed(clock, db, ann, bob, visitor):
    start, day = publish_daily().start(), f"/daily/{visitor.get(DAILY)['date']}/1"
    games = (play_out(start, Player("club", seed)) for seed in range(99))
    caught = next(game for game in games if game.won and screen(start, game.moves).suspect)
    game = play(ann, enter(ann), caught.moves)
    reported = resign(bob, bob.move(enter(bob), "D"))
    ann.post(f"/games/{reported['id']}/report", 204)
    screen_all()
    for caller in (ann, visitor):
        assert caller.get(f"{day}/signs", 403)["error"]["code"] == "sealed"
    assert "built-in" not in ann.send("GET", "/me/export").text
    clock.shift(86_400)
    [finding] = visitor.get(f"{day}/signs")["entries"]
    assert (finding["game"], finding["player"], finding["review"]) == (game["id"], "ann", "held")
    assert finding["signs"] == screen(start, caught.moves).to_json()["signs"]
    cases.approve(Game.objects.get(id=game["id"]))
    assert visitor.get(f"{day}/signs")["entries"][0]["review"] == "approved"


def test_what_is_kept_goes_with_the_contest_or_the_account(clock, db, ann, bob):
    publish_daily()
    game = win(ann, enter(ann))
    bob.post(f"/games/{game['id']}/report", 204)
    Sitting.objects.create(contest=Game.objects.get().contest, player=bob.player, browser="b")
    screen_all()
    clean_up()
    assert (Milestone.objects.count() > 40, Sitting.objects.count()) == (True, 1)
    clock.shift(3 * 86_400)
    now(ann, game)
    clean_up()
    assert (Milestone.objects.count(), Sitting.objects.count()) == (0, 0)
    for caller in (bob, ann):
        caller.delete("/me", password=PASSWORD)
    assert (Case.objects.count(), Screening.objects.count()) == (0, 0)


def test_guests_can_be_kept_out_of_dailies(settings, daily_deal):
    early, late = Caller().as_guest(), Caller().as_guest()
    enter(early)
    settings.DAILY_GUESTS = False
    refusal = late.post(f"{DAILY}/play", 403)["error"]
    assert (refusal["code"], "Sign up" in refusal["message"]) == ("forbidden", True)
    assert late.get(DAILY)["guests"] is False
    early.post(f"{DAILY}/play", 200)
    enter(late.register())


@pytest.mark.parametrize(
    ("least_ms", "fair_play", "screens"),
    [("", "", True), ("0", "", False), ("0", "on", True), ("150", "off", False)],
)
def test_the_screen_is_on_unless_pace_is_off(monkeypatch, least_ms, fair_play, screens):
    monkeypatch.setenv("SPIDER_MIN_MS_PER_MOVE", least_ms)
    monkeypatch.setenv("SPIDER_FAIR_PLAY", fair_play)
    assert runpy.run_path(server.settings.__file__)["FAIR_PLAY"] is screens
