"""Publishing and closing, with a moved clock."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from django.db import connection

import spider
from server.daily.models import Daily
from server.daily.tasks import publish_dailies
from server.deals.models import Deal, Shelf
from server.games.models import Game
from server.games.tasks import expire_games
from tests.support.api import code
from tests.support.games import publish_daily, shelve, win
from tests.support.live import hear

CLOSING = datetime(2031, 3, 11, 1, tzinfo=UTC)


def local(*parts, zone):
    """As UTC, since a zoned destination would also change the process's own time zone."""
    return datetime(*parts, tzinfo=ZoneInfo(zone)).astimezone(UTC)


def test_today_waits_for_a_proven_deal_and_other_days_do_not_exist(clock, visitor):
    shelve(Shelf.CONTEST)
    publish_dailies()
    assert code(visitor.get("/daily/today/1", 503)) == "not_ready"
    for day in ("2031-03-09", "2031-03-11", "2031-02-30", "0000-01-01", "9999-12-31"):
        visitor.get(f"/daily/{day}/1", 404)
    deal = publish_daily()
    daily = visitor.get("/daily/today/1")
    assert daily == visitor.get("/daily/2031-03-10/1")
    assert (daily["closes_at"], daily["winnable"]) == ("2031-03-11T01:00:00Z", True)
    assert daily["deal"]["commitment"] == spider.commitment(1, deal.secret)


@pytest.mark.django_db(transaction=True)
def test_publishing_again_or_at_once_gives_one_daily_and_wastes_no_deal():
    together = Barrier(4)

    def publish(_):
        together.wait()
        publish_dailies()
        connection.close()

    for _ in range(5):
        shelve(Shelf.DAILY)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(publish, range(4)))
    first = Daily.objects.get().contest.deal
    publish_dailies()
    assert Daily.objects.get().contest.deal == first
    assert Deal.objects.filter(shelf=Shelf.DAILY, unsealed_at=None).count() == 4


def test_after_a_week_off_there_is_todays_daily_and_none_for_the_gap(clock, visitor):
    publish_daily()
    clock.shift(timedelta(days=7))
    publish_daily()
    days = [(daily["date"], daily["closed"]) for daily in visitor.get("/daily")["entries"]]
    assert days == [("2031-03-17", False), ("2031-03-10", True)]


def test_a_game_over_midnight_counts_for_its_own_day(clock, settings, ann, bob):
    settings.TIME_ZONE = "Pacific/Auckland"
    clock.move_to(local(2031, 6, 1, 23, 59, zone="Pacific/Auckland"))
    publish_daily()
    game = ann.post("/daily/today/1/play", 201)
    clock.shift(120)
    publish_daily()
    assert ann.post("/daily/2031-06-01/1/play")["id"] == game["id"]
    assert win(ann, game)["elapsed_ms"] == 120_000
    assert ann.get("/daily/2031-06-01/1/leaderboard")["me"]["rank"] == 1
    today = ann.get("/daily/today/1")
    assert (today["date"], today["my_game"]) == ("2031-06-02", None)
    assert ann.get("/daily/today/1/leaderboard")["count"] == 0
    assert ann.post("/daily/today/1/play", 201)["deal"] != game["deal"]
    assert code(bob.post("/daily/2031-06-01/1/play", 409)) == "closed"


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", date(2031, 3, 30), 23),
        ("Europe/Berlin", date(2031, 10, 26), 25),
        ("America/Havana", date(2031, 3, 9), 23),  # midnight itself is skipped
        ("America/Havana", date(2031, 11, 2), 25),  # midnight comes twice
    ],
)
def test_short_and_long_days_each_get_one_deal(db, clock, settings, zone, day, hours):
    settings.TIME_ZONE = zone
    for _ in range(5):
        shelve(Shelf.DAILY)
    clock.move_to(local(day.year, day.month, day.day, 12, zone=zone) - timedelta(days=1))
    for _ in range(96):
        publish_dailies()
        clock.shift(1800)
    before, odd, after = Daily.objects.order_by("date")
    assert odd.date == day
    assert odd.contest.closes_at - before.contest.closes_at == timedelta(hours=hours)
    assert after.contest.closes_at - odd.contest.closes_at == timedelta(hours=24)


def test_closing_reveals_the_secret_and_keeps_the_board(clock, ann, visitor):
    deal = publish_daily()
    won = win(ann, ann.post("/daily/today/1/play", 201))
    clock.move_to(CLOSING - timedelta(milliseconds=1))
    assert visitor.get("/daily/2031-03-10/1")["deal"]["secret"] is None
    visitor.get(f"/games/{won['id']}/replay", 403)
    ann.post("/daily/2031-03-10/1/practice", 403)
    clock.move_to(CLOSING)
    assert visitor.get("/daily/2031-03-10/1")["deal"]["secret"] == deal.secret
    (entry,) = visitor.get("/daily/2031-03-10/1/leaderboard")["entries"]
    moves = visitor.get(f"/games/{entry['game']}/replay")["moves"]
    assert spider.verify(spider.deal(1, deal.secret), moves).won
    practice = ann.post("/daily/2031-03-10/1/practice", 201)
    assert ann.move(practice, *moves)["ranked"] is False
    assert visitor.get("/daily/2031-03-10/1/leaderboard")["count"] == 1


@pytest.mark.parametrize("job", [expire_games, lambda: None])
def test_the_deadline_holds_with_or_without_a_job(clock, ann, bob, job):
    publish_daily()
    nearly = win(ann, ann.post("/daily/today/1/play", 201), leaving=1)
    bob.post("/daily/today/1/play", 201)
    clock.move_to(CLOSING + timedelta(hours=5))
    job()
    assert code(ann.post(f"/games/{nearly['id']}/finish", 409)) == "not_certain"
    late = ann.move(nearly, "U", expect=409)["game"]
    assert (late["status"], late["elapsed_ms"]) == ("expired", 13 * 3600_000)
    assert set(Game.objects.values_list("status", "ended_at")) == {("expired", CLOSING)}


def test_an_expiry_is_pushed(live, clock, ann):
    publish_daily()
    game = ann.post("/daily/today/1/play", 201)
    with live.socket(f"/ws/games/{game['id']}", ann) as socket:
        hear(socket)
        clock.move_to(CLOSING)
        expire_games()
        assert hear(socket)["game"]["status"] == "expired"


def test_a_streak_lasts_until_a_day_is_missed(clock, ann):
    def streak():
        one, two, _, overall = ann.get("/me/streaks")["streaks"]
        assert (two["best"], overall["current"]) == (0, one["current"])
        return one["current"], one["best"]

    for _ in range(2):
        publish_daily()
        win(ann, ann.post("/daily/today/1/play", 201))
        clock.shift(86400)
    assert streak() == (2, 2)
    clock.shift(86400)
    assert streak() == (0, 2)
    publish_daily()
    win(ann, ann.post("/daily/today/1/play", 201))
    assert streak() == (1, 2)
    days = ann.get("/daily?suits=1")["entries"]
    assert [day["my_game"]["streak"] for day in days] == [1, 2, 1]


def test_yesterday_stands_wherever_today_does(live, clock, ann, client):
    publish_daily()
    game = ann.post("/daily/today/1/play", 201)
    ann.get("/daily/yesterday/1", 404)
    clock.shift(12.5 * 3600)
    assert ann.get("/daily/yesterday/1") == ann.get("/daily/2031-03-10/1")
    assert ann.post("/daily/yesterday/1/play")["id"] == game["id"]
    assert client.get("/daily/yesterday/1").status_code == 200
    with live.socket("/ws/daily/yesterday/1") as socket:
        assert hear(socket)["count"] == 0
