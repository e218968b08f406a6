"""A first attempt under another name cannot be hidden, by deleting it or by undoing it."""

import pytest
from django.test import Client

from server.fairplay.models import Case, Milestone, Sitting
from server.fairplay.services import browsers, forgetting
from server.games.models import Game
from server.games.tasks import expire_games
from spider.screen.foresight import foresight
from spider.screen.history import read_history
from tests.server.challenges.scenes import resign
from tests.server.fairplay.scenes import (
    DAILY,
    enter,
    honest_win,
    listed,
    play,
    screen_all,
    signs,
)
from tests.support.api import PASSWORD, Caller
from tests.support.games import publish_daily, short_line
from tests.support.secrecy import leaks


def enter_in(browser, caller):
    browser.force_login(caller.player)
    return browser.post(f"/api/v1{DAILY}/play", {}, "application/json").json()


@pytest.mark.parametrize("scout_is", ["playing", "unscreened", "screened"])
def test_a_deleted_scouts_line_is_still_a_copy(clock, db, ann, scout_is):
    scout, deal = Caller().as_guest(), publish_daily()
    line = honest_win(deal.start())
    rehearsal = play(scout, enter(scout), line[:-1])
    if scout_is != "playing":
        resign(scout, rehearsal)
    if scout_is == "screened":
        screen_all()
    scout.delete("/me")
    assert not Game.objects.exists()
    clock.shift(60)
    copy = play(ann, enter(ann), line)
    screen_all()
    assert (signs(copy), listed(ann)) == ({"copied"}, [])
    kept = str([*Case.objects.values(), *Milestone.objects.values(), *Sitting.objects.values()])
    assert (scout.id in kept, scout.name in kept, leaks(kept, deal)) == (False, False, [])


def test_a_rehearsal_that_was_undone_is_still_the_source(clock, db, ann, bob):
    line = honest_win(publish_daily().start())
    resign(bob, play(bob, enter(bob), [*line[:-1], *"U" * (len(line) - 1)]))
    clock.shift(60)
    copy = play(ann, enter(ann), line)
    screen_all()
    assert signs(copy) == {"copied"}


@pytest.mark.parametrize("scout_deletes", [True, False])
def test_a_second_attempt_in_one_browser_is_held_for_modest_foresight(
    clock, db, ann, bob, scout_deletes
):
    start, scout, shared = publish_daily().start(), Caller().as_guest(), Client()
    solved = short_line(start)
    openings = (solved[:length] for length in range(4, len(solved), 4))
    lucky = next(
        moves
        for moves in openings
        if foresight(read_history(start, moves)) >= browsers.MODEST_FORESIGHT
    )
    scout.move(enter_in(shared, scout), "D")
    if scout_deletes:
        scout.delete("/me")
    clock.shift(60)
    second = resign(ann, play(ann, enter_in(shared, ann), lucky))
    clock.shift(60)
    elsewhere = resign(bob, play(bob, enter_in(Client(), bob), lucky))
    screen_all()
    assert (signs(second) & {"browser", "foresight"}) == {"browser"}
    assert "browser" not in signs(elsewhere)
    assert ann.get(f"/games/{second['id']}")["held"]


def test_traces_stay_until_the_contest_has_been_screened(clock, db, ann, bob):
    line = honest_win(publish_daily().start())
    play(bob, enter_in(Client(), bob), line)
    bob.delete("/me", password=PASSWORD)
    clock.shift(60)
    copy = play(ann, enter(ann), line)
    for _ in range(2):
        clock.shift(3 * 86_400)
        expire_games()
    forgetting.forget_closed_contests(seconds=10)
    screen_all()
    assert (signs(copy), Sitting.objects.count()) == ({"copied"}, 1)
    forgetting.forget_closed_contests(seconds=10)
    assert (Milestone.objects.count(), Sitting.objects.count()) == (0, 0)
