"""Every way that a race can end has a clear result on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.races import Race, give_up
from tests.browser.table import Table, call
from tests.support.service import Service

pytestmark = pytest.mark.browser


def test_nobody_joins(service, page, new_page):
    race = Race(page, new_page())
    an_hour_passes = f"""
from datetime import timedelta
from django.db.models import F
from server.challenges.models import Challenge
earlier = {{field: F(field) - timedelta(hours=1) for field in ("created_at", "due_at")}}
Challenge.objects.filter(id={race.id!r}).update(**earlier)
"""
    service.shell(an_hour_passes)
    race.expect("This race was cancelled", "It did not begin within an hour.")


def test_the_creator_leaves_and_then_everyone(page, new_page):
    race = Race(page, new_page())
    call(race.rival, "POST", f"{race.path}/join")
    expect(page.locator(".roster li")).to_have_count(2)
    page.get_by_role("button", name="Leave").click()
    expect(page.locator(".roster li")).to_have_text([f"{race.names[1]}hostHere"])
    call(race.rival, "POST", f"{race.path}/leave")
    race.expect("This race was cancelled", "Everyone left before it began.")


def test_the_host_starts_with_those_here_and_everyone_resigns(page, new_page):
    race = Race(page, new_page(), seats=5)
    call(race.rival, "POST", f"{race.path}/join")
    page.get_by_role("button", name="Start with those here").click()
    Table(page).ready()
    for each in (page, race.rival):
        give_up(each, race.ready(each))
    race.expect("No winner", "Nobody made a move.")


def test_a_tie(page, new_page):
    race = Race(page, new_page())
    for each, game in zip((page, race.rival), race.begin(), strict=True):
        give_up(each, game, lines.winning_line()[:10])
    race.expect("A tie", "are level: ")


def test_time_runs_out(page, new_page):
    race = Race(page, new_page(), time_limit=5)
    race.begin()
    race.expect("No winner", "Nobody made a move.")
    expect(page.get_by_text("Out of time")).to_have_count(2)


def test_the_server_is_killed_during_the_countdown_and_during_the_race(tmp_path, new_page):
    with Service(tmp_path) as service:
        page, rival = (new_page(base_url=service.url) for _ in range(2))
        race, line = Race(page, rival), lines.winning_line()
        race.ready(rival)
        assert race.ready(page)["starts_at"]
        service.kill()
        expect(page.locator(".offline:visible, .racing")).to_be_visible()
        service.start()
        table = Table(page).ready()
        table.play(line[:2])
        table.expect_in_step(2)

        service.kill()
        service.start()
        call(page, "POST", f"/games/{table.id}/moves", after=2, moves=line[2:])
        give_up(rival, race.ready(rival))
        race.expect("You win!", f"{len(line)} moves")
