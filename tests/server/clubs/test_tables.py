from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.accounts.services import accounts
from server.games.models import Game
from server.games.selectors.points import points_for
from server.games.services import results
from tests.server.clubs.scenes import admit, found_club, go_to, play_daily, season, table
from tests.support.api import PASSWORD, Caller
from tests.support.games import publish_daily
from tests.support.live import hear

MARCH = [(1, "ann", 4.5), (2, "bob", 3.5), (3, "cat", 1)]


@pytest.fixture
def march(clock, ann, bob, cat):
    """A club with two dailies played, of which the second is still open."""
    path = found_club(ann, bob, cat)
    publish_daily()
    for caller, how in ((ann, "won"), (bob, "turned"), (cat, "dealt")):
        play_daily(clock, caller, how)
    go_to(clock, 3, 11)
    publish_daily()
    for caller, how in ((ann, "dealt"), (bob, "dealt"), (cat, "unmoved")):
        play_daily(clock, caller, how)
    return path


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2), st.integers(0, 2))))
def test_points_are_as_the_rule_reads(merits):
    expected = [
        1 + sum(other > own for other in merits) + (merits.count(own) - 1) / 2 for own in merits
    ]
    assert list(points_for(dict(enumerate(merits))).values()) == expected


def test_the_daily_ranks_the_members_alone_and_says_who_has_yet_to_play(clock, ann, bob, cat):
    dan, bot, outsider = Caller().register("dan"), Caller().register(bot=True), Caller().register()
    path = found_club(ann, bob, cat, dan, bot)
    publish_daily()
    for caller, how in ((outsider, "won"), (ann, "dealt"), (bob, "won"), (bot, "dealt")):
        play_daily(clock, caller, how)
    cat.post("/daily/today/1/play", 201)
    page = ann.get(f"{path}/daily/today/1?limit=1")
    assert [(entry["rank"], entry["player"]) for entry in page["entries"]] == [(1, "bob")]
    assert (page["count"], page["wins"], page["me"]["rank"]) == (2, 1, 2)
    assert (page["playing"], page["waiting"]) == (["cat"], ["dan"])
    assert ann.get(page["next"].partition("/api/v1")[2])["entries"] == [page["me"]]
    assert ann.get(f"{path}/daily/today/1?league=bots")["entries"][0]["player"] == bot.name
    assert season(ann, path, query="?league=bots") == [(1, bot.name, 1)]
    go_to(clock, 3, 11)
    assert ann.get(f"{path}/daily/yesterday/1")["date"] == "2031-03-10"


def test_a_season_adds_up_closed_dailies_and_todays_ended_attempts(march, clock, ann):
    late = Caller().register("dan")
    admit(march, ann, late)
    game = late.move(late.post("/daily/today/1/play", 201), "D")
    assert season(ann, march) == MARCH
    late.post(f"/games/{game['id']}/resign")
    with_dan = [(1, "ann", 5), (2, "bob", 4), (3, "dan", 2), (4, "cat", 1)]
    assert season(ann, march) == with_dan
    go_to(clock, 3, 13)
    assert season(ann, march) == with_dan
    assert season(ann, march, "2031-02") == []
    ann.get(f"{march}/seasons/2031-04/1", 404)
    ann.get(f"{march}/seasons/2031-13/1", 404)


def test_a_running_season_follows_the_members(march, ann, bob):
    assert season(ann, march) == MARCH
    bob.post(f"{march}/leave", 204)
    assert season(ann, march) == [(1, "ann", 3), (2, "cat", 1)]
    admit(march, ann, bob)
    assert season(ann, march) == MARCH


@pytest.mark.parametrize("read_before", [False, True])
def test_a_finished_season_stays_when_members_come_and_go(march, clock, ann, bob, cat, read_before):
    newcomer = Caller().register("dan")
    play_daily(clock, newcomer, "won")
    go_to(clock, 4, 2)
    if read_before:
        assert season(cat, march) == MARCH
    admit(march, cat, newcomer)
    ann.post(f"{march}/remove", player="bob")
    ann.post(f"{march}/leave", 204)
    assert season(newcomer, march) == MARCH
    admit(march, cat, ann)
    assert season(ann, march) == MARCH
    [past] = ann.get(f"{march}/seasons?suits=1")["entries"]
    assert (past["month"], past["finished"], table(past["champions"])) == (
        "2031-03",
        True,
        MARCH[:1],
    )


def test_a_game_begun_on_the_last_day_counts_for_that_month(clock, ann):
    path = found_club(ann)
    go_to(clock, 3, 31, 23)
    publish_daily()
    game = ann.move(ann.post("/daily/today/1/play", 201), "D")
    go_to(clock, 4, 1, 0)
    assert not ann.get(f"{path}/seasons/2031-03/1")["finished"]
    ann.post(f"/games/{game['id']}/resign")
    assert (season(ann, path), season(ann, path, "2031-04")) == ([(1, "ann", 1)], [])


def test_a_month_ends_in_the_servers_time_zone(march, clock, ann, bob, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    clock.move_to(datetime(2031, 3, 31, 15, 30, tzinfo=UTC))
    bob.post(f"{march}/leave", 204)
    assert season(ann, march) == MARCH


def test_held_voided_and_banned_results_count_for_nothing_even_later(march, clock, ann, cat):
    go_to(clock, 4, 2)
    win, without_win = (
        Game.objects.get(status="won"),
        [(1, "bob", 3.5), (2, "ann", 1.5), (3, "cat", 1)],
    )
    for strike, restore, struck in (
        (lambda: results.hold(win), lambda: results.approve(win), without_win),
        (
            lambda: results.set_voided(win, True),
            lambda: results.set_voided(win, False),
            without_win,
        ),
        (
            lambda: accounts.set_banned(ann.player, True),
            lambda: accounts.set_banned(ann.player, False),
            [(1, "bob", 3), (2, "cat", 1)],
        ),
    ):
        assert season(cat, march) == MARCH
        strike()
        assert season(cat, march) == struck
        restore()


def test_a_deleted_champion_keeps_their_place_without_their_name(march, clock, ann, bob):
    go_to(clock, 4, 2)
    assert season(bob, march) == MARCH
    ann.delete("/me", password=PASSWORD)
    (rank, name, points), *others = season(bob, march)
    assert (rank, name.split()[0], points, others) == (1, "Deleted", 4.5, MARCH[1:])
    assert [member["player"] for member in bob.get(march)["members"]] == ["bob", "cat"]


def test_a_season_is_a_file_too(march, ann):
    lines = ann.send("GET", f"{march}/seasons/2031-03/1/table.csv").content.decode().split()
    assert lines == ["\ufeffrank,player,points,days", "1,ann,4.5,2", "2,bob,3.5,2", "3,cat,1.0,1"]


def test_the_socket_follows_results_for_members_only(live, clock, ann, bob, cat):
    path = found_club(ann, bob)
    publish_daily()
    address = f"/ws{path}/daily/today/1"
    for outsider in (cat, None):
        with pytest.raises(InvalidStatus):
            live.socket(address, outsider)
    with live.socket(address, ann) as anns, live.socket(address, bob) as bobs:
        assert hear(anns)["waiting"] == hear(bobs)["waiting"] == ["ann", "bob"]
        ann.post(f"{path}/remove", player="bob")
        play_daily(clock, ann, "dealt")
        assert hear(anns, lambda table: table["count"])["waiting"] == []
        with pytest.raises(ConnectionClosed):
            hear(bobs)
