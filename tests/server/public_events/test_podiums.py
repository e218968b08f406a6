"""A podium waits for the screen, and is corrected when it changes."""

import pytest
from django.test import TestCase

from server.accounts.services import accounts
from server.deals.models import Deal, Shelf
from server.fairplay.services import cases
from server.games.models import Game
from server.games.services import results
from server.games.tasks import deliver_events
from server.tournaments.models import Tournament
from server.tournaments.services import organising
from server.tournaments.tasks import advance_tournaments
from tests.server.clubs.scenes import go_to, play_daily
from tests.server.fairplay.scenes import screen_all
from tests.server.tournaments.scenes import BREAK, organise, play_round, start
from tests.support.api import Caller
from tests.support.games import publish_daily, win


class Reader:
    """Follows the feed by its cursor, as a webhook does."""

    def __init__(self):
        self.cursor, self.events = Caller().get("/events?after=now")["cursor"], []

    def news(self):
        deliver_events()
        page = Caller().get(f"/events?after={self.cursor}")
        self.cursor = page["cursor"]
        self.events += page["entries"]
        return [
            (event["type"], [place["player"] for place in event["data"]["podium"]])
            for event in page["entries"]
        ]


@pytest.fixture
def feed(clock, db):
    return Reader()


def stored(game):
    return Game.objects.get(id=game["id"])


def test_a_champion_is_not_named_until_screened(settings, clock, feed, ann, bob):
    settings.FAIR_PLAY = True
    path = organise(ann, ann, bob, listed=True, rounds=1)
    start(clock, path, ann)
    solved, _ = play_round(clock, path, (ann, "won"), (bob, "dealt"))
    assert ann.get(path)["status"] == "finished"
    assert feed.news() == [("round.opened", [])]
    screen_all()
    assert feed.news() == [("round.closed", ["bob"]), ("tournament.finished", ["bob"])]
    cases.approve(stored(solved))
    both = ["ann", "bob"]
    assert feed.news() == [("round.corrected", both), ("tournament.corrected", both)]
    assert [event["data"]["corrects"] for event in feed.events[3:]] == [
        event["id"] for event in feed.events[1:3]
    ]
    assert feed.news() == []


def test_a_dailys_podium_waits_for_the_screen(settings, clock, feed, ann, bob):
    settings.FAIR_PLAY = True
    publish_daily()
    play_daily(clock, ann, "won")
    play_daily(clock, bob, "dealt")
    go_to(clock, 3, 11)
    assert feed.news() == [("daily.opened", [])]
    screen_all()
    assert feed.news() == [("daily.closed", ["bob"])]


def test_a_void_and_a_ban_are_corrected_only_if_they_change_the_podium(clock, feed, ann, bob, cat):
    publish_daily()
    last = Caller().register("dan")
    games = []
    for seconds, caller in enumerate((ann, bob, cat, last)):
        game = caller.post("/daily/today/1/play", 201)
        clock.shift(seconds)
        games.append(win(caller, game))
    go_to(clock, 3, 11)
    assert feed.news()[-1] == ("daily.closed", ["ann", "bob", "cat"])
    for voided in (True, False):
        results.set_voided(stored(games[3]), voided)
        assert feed.news() == []
    results.set_voided(stored(games[0]), True)
    assert feed.news() == [("daily.corrected", ["bob", "cat", "dan"])]
    for banned, podium in ((True, ["cat", "dan"]), (False, ["bob", "cat", "dan"])):
        with TestCase.captureOnCommitCallbacks(execute=True):
            accounts.set_banned(bob.player, banned)
        assert feed.news() == [("daily.corrected", podium)]


def test_an_organisers_strike_is_corrected(clock, feed, ann, bob, cat):
    path = organise(cat, ann, bob, listed=True)
    start(clock, path, cat)
    play_round(clock, path, (ann, "turned"), (bob, "dealt"))
    assert feed.news()[-1] == ("round.closed", ["ann", "bob"])
    cat.post(f"{path}/strike", player="ann", round=1, reason="Help")
    assert feed.news() == [("round.corrected", ["bob"])]


@pytest.mark.parametrize("mode", ["race", "async"])
def test_a_round_that_opened_is_closed_when_its_tournament_is_ended(clock, feed, ann, mode):
    path = organise(ann, ann, listed=True, mode=mode)
    start(clock, path, ann)
    ann.post(f"{path}/end")
    clock.shift(BREAK)
    kinds = [kind for kind, _ in feed.news()]
    assert kinds[:2] == ["round.opened", "round.closed"]


def test_an_abusive_name_leaves_the_feed_and_its_open_round_is_cancelled(clock, feed, ann):
    path = organise(ann, ann, listed=True, name="Rude")
    start(clock, path, ann, ann)
    assert feed.news() == [("round.opened", [])]
    organising.unlist(Tournament.objects.get())
    for _ in range(2):
        play_round(clock, path, (ann, "dealt"))
        clock.shift(BREAK)
    assert feed.news() == [("round.cancelled", [])]
    assert "Rude" not in str(ann.get("/events"))


@pytest.mark.parametrize("terms", [{"mode": "race"}, {"mode": "async", "window": 60}])
def test_a_tournament_that_nobody_entered_takes_no_deal_and_tells_nobody(clock, feed, ann, terms):
    path = organise(ann, listed=True, **terms)
    ann.post(f"{path}/start")
    for _ in range(8):
        clock.shift(600)
        advance_tournaments()
    assert (ann.get(path)["status"], feed.news()) == ("cancelled", [])
    assert Deal.objects.filter(shelf=Shelf.CONTEST).count() == 2
